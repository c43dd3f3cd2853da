import { MathUtils } from "three";
import type { Activity } from "../../wire.gen";
import type { Performance } from "../figure";
import type { Clips } from "./clips";
import { boneIndex, CLIPS } from "./manifest";
import { blend, EVERY_BONE, type Pose, restPose } from "./pose";

const FADE_SECONDS = 0.28;
/** Metres a second at which the legs are in full stride. */
const FULL_STRIDE = 0.15;
const LEGS = ["root", "hips", "legL", "footL", "legR", "footR"].map(boneIndex);

const fading = restPose();
const legs = restPose();

/** How far the current activity has taken over from the one before, from 0 to 1. */
export function fadeOf({ previous, elapsed }: Performance): number {
  return previous ? MathUtils.smoothstep(elapsed, 0, FADE_SECONDS) : 1;
}

/** Gaits play by distance, so a planted foot moves exactly with the ground. */
function clipTime(activity: Activity, elapsed: number, walked: number): number {
  const { seconds, stride, loops } = CLIPS[activity];
  if (stride) return MathUtils.euclideanModulo(walked / stride, 1) * seconds;
  return loops ? MathUtils.euclideanModulo(elapsed, seconds) : Math.min(elapsed, seconds);
}

/** The pose for a performance, and nothing else: the same input always gives the same pose. */
export function act(clips: Clips, performance: Performance, scale: number, pose: Pose): void {
  const walked = performance.distance / scale;
  const moving = MathUtils.smoothstep(performance.speed, 0, FULL_STRIDE);
  const read = (activity: Activity, elapsed: number, into: Pose) => {
    clips[activity].read(clipTime(activity, elapsed, walked), into);
    if (CLIPS[activity].stride && moving < 1) {
      clips.idle.read(0, legs);
      // Someone carrying or pushing keeps hold when they stop.
      const isPlain = activity === "walk" || activity === "run";
      blend(into, legs, 1 - moving, isPlain ? EVERY_BONE : LEGS);
    } else if (CLIPS[activity].steps && moving > 0) {
      clips.walk.read(clipTime("walk", elapsed, walked), legs);
      blend(into, legs, moving, LEGS);
    }
  };
  read(performance.activity, performance.elapsed, pose);
  const fade = fadeOf(performance);
  if (performance.previous && fade < 1) {
    read(performance.previous.activity, performance.previous.elapsed, fading);
    blend(pose, fading, 1 - fade);
  }
}
