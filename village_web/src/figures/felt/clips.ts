import { type AnimationClip, type Interpolant, type Object3D, PropertyBinding } from "three";
import type { Activity } from "../../wire.gen";
import { boneIndex, CLIPS } from "./manifest";
import { copy, type Pose, restPose, SCALE, SHIFT, STRIDE, TURN } from "./pose";

const SLOTS: Record<string, number> = { position: SHIFT, quaternion: TURN, scale: SCALE };
/** Not zero, which would leave the bone's matrix without an inverse. */
const PUT_AWAY = 0.001;

/** One clip, ready to be read at any time. It fits every toy, wherever its joints lie. */
class Clip {
  private readonly base = restPose();
  private readonly tracks: { slot: number; curve: Interpolant }[] = [];

  constructor(source: AnimationClip, skeleton: Object3D, stows: string[]) {
    for (const track of source.tracks) {
      const { nodeName, propertyName } = PropertyBinding.parseTrackName(track.name);
      const rest = skeleton.getObjectByName(nodeName)?.position;
      const slot = SLOTS[propertyName];
      if (!rest || slot === undefined) throw new Error(`Unknown track ${track.name}`);
      if (slot === SHIFT) {
        track.values = track.values.map((value, index) => value - rest.getComponent(index % 3));
      }
      const curve = track.InterpolantFactoryMethodLinear();
      this.tracks.push({ slot: boneIndex(nodeName) * STRIDE + slot, curve });
    }
    for (const bone of stows) {
      const at = boneIndex(bone) * STRIDE + SCALE;
      this.base.fill(PUT_AWAY, at, at + 3);
    }
  }

  read(seconds: number, into: Pose): void {
    copy(into, this.base);
    for (const { slot, curve } of this.tracks) {
      const values = curve.evaluate(seconds);
      for (let index = 0; index < values.length; index++) into[slot + index] = values[index] ?? 0;
    }
  }
}

export type Clips = Record<Activity, Clip>;

export function readClips(animations: AnimationClip[], skeleton: Object3D): Clips {
  const clips = Object.entries(CLIPS).map(([name, entry]) => {
    const source = animations.find((animation) => animation.name === name);
    if (!source) throw new Error(`clips.glb has no "${name}"`);
    return [name, new Clip(source, skeleton, entry.stows)];
  });
  return Object.fromEntries(clips);
}
