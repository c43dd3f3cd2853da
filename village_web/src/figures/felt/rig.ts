/**
 * One figure's bones, as plain numbers. A scene-graph node for each of forty toys' bones would take
 * a quarter of a frame's script time.
 */
import { Matrix4, Quaternion, type Skeleton, Vector3 } from "three";
import { BONES, boneIndex } from "./manifest";
import { type Pose, restPose, SCALE, SHIFT, STRIDE, TURN } from "./pose";

export interface Joint {
  /** Its place in a pose, and its place in the model's own list of bones. */
  bone: number;
  slot: number;
  parent: Joint | undefined;
  children: Joint[];
  /** Where the bone starts, at rest, measured from the feet. */
  at: Vector3;
}

/** In the order of `BONES`. Every figure of a model shares them. */
export function jointsOf(skeleton: Skeleton): Joint[] {
  const joints: Joint[] = [];
  for (const [bone, name] of BONES.entries()) {
    const source = skeleton.getBoneByName(name);
    if (!source) throw new Error(`The model has no bone "${name}"`);
    const parent = joints[BONES.indexOf(source.parent?.name ?? "")];
    // Every bone rests unturned, so joints simply add up.
    const at = source.position.clone().add(parent?.at ?? new Vector3());
    const joint = { bone, slot: skeleton.bones.indexOf(source), parent, children: [], at };
    parent?.children.push(joint);
    joints.push(joint);
  }
  return joints;
}

const UNMOVED = new Float32Array(new Matrix4().elements);
const turn = new Quaternion();
const above = new Quaternion();
const matrix = new Matrix4();
const shift = new Vector3();

/** Points and matrices are in toy units, measured from the feet. */
export class Rig {
  /** Write to it, and then `strike`. */
  readonly pose: Pose = restPose();
  /** By slot: the matrix that takes a point from where it rests to where its bone carries it. */
  readonly skin = new Float32Array(BONES.length * 16);

  constructor(private readonly joints: Joint[]) {
    for (const { slot } of joints) this.skin.set(UNMOVED, slot * 16);
    this.strike();
  }

  joint(name: string): Joint {
    return this.joints[boneIndex(name)] as Joint;
  }

  strike(): void {
    for (const joint of this.joints) this.place(joint);
  }

  skinOf(joint: Joint, into: Matrix4): Matrix4 {
    return into.fromArray(this.skin, joint.slot * 16);
  }

  /** A bone's own axes, with the origin at its joint. */
  frameOf(joint: Joint, into: Matrix4): Matrix4 {
    return this.skinOf(joint, into).multiply(matrix.makeTranslation(joint.at));
  }

  whereIs(joint: Joint, into: Vector3): Vector3 {
    return into.copy(joint.at).applyMatrix4(this.skinOf(joint, matrix));
  }

  /** Turns a bone further, about its own axes. It shows once the bone is placed again. */
  turn({ bone }: Joint, by: Quaternion): void {
    const at = bone * STRIDE + TURN;
    turn.fromArray(this.pose, at).multiply(by).toArray(this.pose, at);
  }

  /** Undoes every turn above a bone, so that a lantern hangs straight from any arm. */
  hangPlumb(joint: Joint): void {
    turn.identity();
    for (let link = joint.parent; link; link = link.parent) {
      turn.premultiply(above.fromArray(this.pose, link.bone * STRIDE + TURN));
    }
    turn.invert().toArray(this.pose, joint.bone * STRIDE + TURN);
  }

  /** Puts a joint at a point, and what hangs from it follows. */
  moveTo(joint: Joint, point: Vector3): void {
    shift.copy(point);
    if (joint.parent) shift.applyMatrix4(this.skinOf(joint.parent, matrix).invert());
    shift.sub(joint.at).toArray(this.pose, joint.bone * STRIDE + SHIFT);
    this.placeFrom(joint);
  }

  placeFrom(joint: Joint): void {
    this.place(joint);
    for (const child of joint.children) this.placeFrom(child);
  }

  /** Written out, since three.js's vectors allocate for every number that is put in them. */
  place({ bone, slot, parent, at }: Joint): void {
    const { pose, skin } = this;
    const first = bone * STRIDE;
    const x = pose[first + TURN] as number;
    const y = pose[first + TURN + 1] as number;
    const z = pose[first + TURN + 2] as number;
    const w = pose[first + TURN + 3] as number;
    // Blended turns are not quite of unit length.
    const two = 2 / (x * x + y * y + z * z + w * w);

    // A row at a time: the parent's matrix, times a turn and a stretch about the shifted joint.
    const parents = parent ? skin : UNMOVED;
    const from = parent ? parent.slot * 16 : 0;
    for (let row = 0; row < 3; row++) {
      const a = parents[from + row] as number;
      const b = parents[from + row + 4] as number;
      const c = parents[from + row + 8] as number;
      const turnedX = a + two * (b * (x * y + w * z) + c * (x * z - w * y) - a * (y * y + z * z));
      const turnedY = b + two * (a * (x * y - w * z) + c * (y * z + w * x) - b * (x * x + z * z));
      const turnedZ = c + two * (a * (x * z + w * y) + b * (y * z - w * x) - c * (x * x + y * y));
      const across = turnedX * (pose[first + SCALE] as number);
      const up = turnedY * (pose[first + SCALE + 1] as number);
      const ahead = turnedZ * (pose[first + SCALE + 2] as number);
      const shifted =
        a * (at.x + (pose[first + SHIFT] as number)) +
        b * (at.y + (pose[first + SHIFT + 1] as number)) +
        c * (at.z + (pose[first + SHIFT + 2] as number));
      const pivoted = across * at.x + up * at.y + ahead * at.z;
      const to = slot * 16 + row;
      skin[to] = across;
      skin[to + 4] = up;
      skin[to + 8] = ahead;
      skin[to + 12] = (parents[from + row + 12] as number) + shifted - pivoted;
    }
  }
}
