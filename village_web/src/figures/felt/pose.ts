import { Quaternion } from "three";
import { BONES } from "./manifest";

/** For each bone in turn: a shift from its rest, a quaternion and a scale. */
export type Pose = number[];

export const SHIFT = 0;
export const TURN = 3;
export const SCALE = 7;
export const STRIDE = 10;

const REST: Pose = BONES.flatMap(() => [0, 0, 0, 0, 0, 0, 1, 1, 1, 1]);
export const EVERY_BONE = BONES.map((_, index) => index);

export function restPose(): Pose {
  return [...REST];
}

/** Moves some bones of `pose` part of the way to `towards`. */
export function blend(pose: Pose, towards: Pose, amount: number, bones = EVERY_BONE): void {
  if (amount <= 0) return;
  for (const bone of bones) {
    const at = bone * STRIDE;
    for (let axis = 0; axis < 3; axis++) {
      mix(pose, towards, at + SHIFT + axis, amount);
      mix(pose, towards, at + SCALE + axis, amount);
    }
    Quaternion.slerpFlat(pose, at + TURN, pose, at + TURN, towards, at + TURN, amount);
  }
}

function mix(pose: Pose, towards: Pose, index: number, amount: number): void {
  const from = pose[index] ?? 0;
  pose[index] = from + ((towards[index] ?? 0) - from) * amount;
}
