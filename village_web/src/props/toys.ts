/** What props need to know of a toy, and the points on it that they start from. */
import type { Vector3 } from "three";
import type { Figure } from "../figures/figure";
import type { Triple } from "../figures/simple/shapes";
import type { Part } from "../player/cueBook";
import type { Pose } from "../player/motion";

export interface Toy {
  part: Part;
  pose: Pose;
  isSeen: boolean;
  figure: Pick<Figure, "height" | "toolkit" | "pointOn">;
}

type OnBone = [bone: string, offset: Triple];

/** Felt and code-built toys have different skeletons. */
export const POINTS = {
  antenna: { felt: ["tuft2", [0, 0.09, 0]], simple: ["head", [0, 0.53, 0]] },
  lantern: { felt: ["held", [0, -0.15, 0]], simple: ["rightHand", [0, -0.15, 0.05]] },
  rodTip: { felt: ["gripR", [0, 0.45, 0.72]], simple: ["rightHand", [0, 0.776, 1.114]] },
  eyes: { felt: ["head", [0, 0.2, 0.2]], simple: ["head", [0, 0, 0.3]] },
} satisfies Record<string, { felt: OnBone; simple: OnBone }>;

export function pointOf(
  { figure, pose, isSeen }: Toy,
  point: keyof typeof POINTS,
  to: Vector3,
): Vector3 {
  const [name, offset] = POINTS[point][figure.toolkit ? "felt" : "simple"];
  // A toy out of view is not posed, so its bones are wherever it was last seen.
  if (!isSeen) return to.set(pose.x, pose.y + figure.height, pose.z);
  return figure.pointOn(name, to.fromArray(offset));
}

/** Moves a point by so many metres to a toy's left, up and ahead. */
export function shift(at: Vector3, heading: number, left: number, up: number, ahead: number) {
  const [sin, cos] = [Math.sin(heading), Math.cos(heading)];
  return at.set(at.x + left * cos + ahead * sin, at.y + up, at.z + ahead * cos - left * sin);
}
