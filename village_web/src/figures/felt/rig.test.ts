import { Bone, Matrix4, Quaternion, Skeleton, Vector3 } from "three";
import { expect, test } from "vitest";
import { scatter } from "../../scene/plain/terrain";
import { BONES } from "./manifest";
import { SCALE, SHIFT, STRIDE, TURN } from "./pose";
import { jointsOf, Rig } from "./rig";

/** The same tree of bones twice, in the same odd pose: as three.js's nodes, and as a rig. */
function contorted() {
  const bones = BONES.map((name) => Object.assign(new Bone(), { name }));
  for (const [index, bone] of bones.entries()) {
    bone.position.set(scatter(index, 1), scatter(index, 2), scatter(index, 3));
    if (index > 0) bones[index >> 1]?.add(bone);
  }
  const rig = new Rig(jointsOf(new Skeleton([...bones].reverse())));
  for (const [index, bone] of bones.entries()) {
    const shift = new Vector3(0.1, -0.2, scatter(index, 4));
    bone.position.add(shift);
    bone.rotation.set(index, index * 2, 0.5);
    shift.toArray(rig.pose, index * STRIDE + SHIFT);
    bone.quaternion.toArray(rig.pose, index * STRIDE + TURN);
  }
  return { bones, rig };
}

test("every bone ends up where three.js's scene graph puts it", () => {
  const { bones, rig } = contorted();
  for (const [index, bone] of bones.entries()) {
    bone.scale.set(0.9, 1.2, 1.05).toArray(rig.pose, index * STRIDE + SCALE);
  }
  rig.strike();
  bones[0]?.updateMatrixWorld(true);
  for (const { name, matrixWorld } of bones) {
    const { elements } = rig.frameOf(rig.joint(name), new Matrix4());
    expect(elements).toEqual(matrixWorld.elements.map((value) => expect.closeTo(value, 4)));
  }
});

test("a joint goes where it is put, and takes its children along", () => {
  const { rig } = contorted();
  rig.strike();
  const joint = rig.joint("armL");
  const span = () => rig.whereIs(joint.children[0], new Vector3()).sub(rig.whereIs(joint, at));
  const [at, wanted] = [new Vector3(), new Vector3(1, 2, 3)];
  const before = span();
  rig.moveTo(joint, wanted);
  expect(span().distanceTo(before)).toBeCloseTo(0);
  expect(at.distanceTo(wanted)).toBeCloseTo(0);
});

test("a lantern hangs straight from a raised arm", () => {
  const { rig } = contorted();
  rig.hangPlumb(rig.joint("held"));
  rig.strike();
  const frame = rig.frameOf(rig.joint("held"), new Matrix4());
  expect(new Quaternion().setFromRotationMatrix(frame).angleTo(new Quaternion())).toBeCloseTo(0);
});
