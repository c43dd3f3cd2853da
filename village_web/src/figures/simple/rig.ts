/** The one skeleton that every toy shares. A toy's left is +X. */
import { Bone } from "three";
import type { Shape, Triple } from "./shapes";

/** Each bone's parent and its place in the parent. Parents come first. */
const JOINTS = {
  whole: [null, [0, 0, 0]],
  leftLeg: ["whole", [0.125, 0.25, 0]],
  rightLeg: ["whole", [-0.125, 0.25, 0]],
  body: ["whole", [0, 0.44, 0]],
  tail: ["body", [0, -0.14, -0.18]],
  leftArm: ["body", [0.23, 0.14, 0.02]],
  rightArm: ["body", [-0.23, 0.14, 0.02]],
  leftHand: ["leftArm", [0, -0.27, 0]],
  rightHand: ["rightArm", [0, -0.27, 0]],
  neck: ["body", [0, 0.22, 0]],
  head: ["neck", [0, 0.3, 0.01]],
  eyes: ["head", [0, 0, 0]],
  lids: ["head", [0, 0, 0]],
  sorrow: ["head", [0, 0, 0]],
  muzzle: ["head", [0, -0.1, 0.25]],
  smile: ["muzzle", [0, 0, 0]],
  gape: ["muzzle", [0, 0, 0]],
  /** A prop that stands on the ground and ignores the toy's movements. */
  ground: [null, [0, 0, 0]],
} as const satisfies Record<string, readonly [string | null, Triple]>;

export type Joint = keyof typeof JOINTS;
export type Bones = Record<Joint, Bone>;
export const JOINT_NAMES = Object.keys(JOINTS) as Joint[];

/** Shapes by the bone that carries them, each in that bone's own space. */
export type Parts = Partial<Record<Joint, Shape[]>>;

export interface Toy {
  /** Relative to a resident. */
  scale: number;
  /** Metres from the feet to the top of the head or hat, before scaling. */
  height: number;
  /** Where the mouth sits on the muzzle. */
  mouth: Triple;
  parts: Parts[];
  /** Held in the paws, and put away while an activity needs them. */
  keepsake?: Parts;
}

export function createBones(toy: Toy): Bones {
  const bones = {} as Bones;
  for (const name of JOINT_NAMES) {
    const [parent, at] = JOINTS[name];
    bones[name] = new Bone();
    bones[name].name = name;
    bones[name].position.fromArray(at);
    if (parent) bones[parent].add(bones[name]);
  }
  bones.smile.position.fromArray(toy.mouth);
  bones.gape.position.fromArray(toy.mouth);
  return bones;
}
