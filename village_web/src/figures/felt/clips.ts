import { type AnimationClip, type Interpolant, type Object3D, PropertyBinding } from "three";
import type { Activity } from "../../wire.gen";
import { boneIndex, CLIPS, type ClipEntry } from "./manifest";
import { type Pose, restPose, SCALE, SHIFT, STRIDE, TURN } from "./pose";

const SLOTS: Record<string, number> = { position: SHIFT, quaternion: TURN, scale: SCALE };
/** Not zero, which would leave the bone's matrix without an inverse. */
const PUT_AWAY = 0.001;
/** As in blender/cast/motion/write.py. */
const FRAME_RATE = 24;

/** One clip, ready to be read at any time. It fits every toy, wherever its joints lie. */
class Clip {
  private readonly base = restPose();
  private readonly tracks: { slot: number; curve: Interpolant }[] = [];
  /** Whole poses, end to end, which are far quicker to read than the tracks. Made on first use. */
  private frames: Float32Array | null = null;

  constructor(
    source: AnimationClip,
    skeleton: Object3D,
    private readonly entry: ClipEntry,
  ) {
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
    for (const bone of entry.stows) {
      const at = boneIndex(bone) * STRIDE + SCALE;
      this.base.fill(PUT_AWAY, at, at + 3);
    }
  }

  read(seconds: number, into: Pose): void {
    this.frames ??= this.sample();
    const { frames } = this;
    const { length } = into;
    const frame = Math.max(seconds, 0) * FRAME_RATE;
    const share = frame % 1;
    const first = Math.floor(frame) * length;
    for (let index = 0; index < length; index++) {
      const from = frames[first + index] as number;
      into[index] = from + ((frames[first + length + index] as number) - from) * share;
    }
  }

  private sample(): Float32Array {
    const pose = [...this.base];
    // One frame past the end, so that the last has one to blend towards.
    const count = Math.ceil(this.entry.seconds * FRAME_RATE) + 2;
    const frames = new Float32Array(count * pose.length);
    for (let frame = 0; frame < count; frame++) {
      for (const { slot, curve } of this.tracks) {
        const values = [...curve.evaluate(frame / FRAME_RATE)];
        const likeness = values.reduce(
          (sum, value, nth) => sum + value * (pose[slot + nth] ?? 0),
          0,
        );
        // A turn and its negative are the same turn, but a blend of the two is none.
        const sign = slot % STRIDE === TURN && likeness < 0 ? -1 : 1;
        for (const [nth, value] of values.entries()) pose[slot + nth] = value * sign;
      }
      frames.set(pose, frame * pose.length);
    }
    return frames;
  }
}

export type Clips = Record<Activity, Clip>;

export function readClips(animations: AnimationClip[], skeleton: Object3D): Clips {
  const clips = Object.entries(CLIPS).map(([name, entry]) => {
    const source = animations.find((animation) => animation.name === name);
    if (!source) throw new Error(`clips.glb has no "${name}"`);
    return [name, new Clip(source, skeleton, entry)];
  });
  return Object.fromEntries(clips);
}
