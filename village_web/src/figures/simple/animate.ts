/** Turns a performance into bone transforms. Nothing here remembers an earlier frame. */
import { type Bone, MathUtils, Quaternion, Vector3 } from "three";
import type { Performance } from "../figure";
import { POSES, type Pose, REST } from "./poses";
import type { Bones } from "./rig";

const FADE_SECONDS = 0.3;
/** Metres that a resident covers in two steps. */
const STRIDE = 0.76;
/** Radians. The island is mostly seen from above, and faces should still show. */
const CHIN_UP = 0.12;
const BLINK_EVERY = 3.9;
const BLINK_SECONDS = 0.13;
/** Not zero, which would leave the normals undefined. */
const HIDDEN = 1e-4;

const CHANNELS = Object.keys(REST) as (keyof Pose)[];
const X_AXIS = new Vector3(1, 0, 0);
const pose = { ...REST };
const earlier = { ...REST };
const wristTurn = new Quaternion();

/** `time` only drives breathing, blinking and talking, so an offset keeps toys out of step. */
export function animate(bones: Bones, performance: Performance, time: number, scale: number): void {
  const { activity, elapsed, previous } = performance;
  const stride = (performance.distance / (STRIDE * scale)) * Math.PI * 2;
  const arrived = previous ? MathUtils.smoothstep(elapsed, 0, FADE_SECONDS) : 1;
  Object.assign(pose, REST, POSES[activity](elapsed, stride));
  if (previous && arrived < 1) {
    Object.assign(earlier, REST, POSES[previous.activity](previous.elapsed, stride));
    for (const channel of CHANNELS) {
      pose[channel] = MathUtils.lerp(earlier[channel], pose[channel], arrived);
    }
  }
  pose.turn += performance.glance ?? 0;
  poseBody(bones, time);
  poseFace(bones, performance, time);

  const propSize = previous?.activity === activity ? 1 : Math.max(arrived, HIDDEN);
  bones.ground.scale.setScalar(propSize);
}

function poseBody(bones: Bones, time: number): void {
  const breath = Math.sin(time * 2.1) * 0.012;
  bones.whole.position.y = pose.lift;
  bones.whole.rotation.set(0, pose.spin, pose.rock);
  bones.body.rotation.set(pose.lean + breath, pose.twist, pose.sway);
  bones.neck.rotation.set(pose.nod - CHIN_UP - breath, pose.turn, pose.tilt, "YXZ");
  bones.tail.rotation.y = pose.wag;
  bones.leftLeg.rotation.set(-pose.leftLeg, 0, pose.legsOut);
  bones.rightLeg.rotation.set(-pose.rightLeg, 0, -pose.legsOut);
  // Raised legs slide forwards, or the belly would swallow them.
  bones.leftLeg.position.z = Math.max(0, pose.leftLeg) * 0.08;
  bones.rightLeg.position.z = Math.max(0, pose.rightLeg) * 0.08;
  poseArm(bones.leftArm, bones.leftHand, pose.leftArm, pose.leftOut + breath, 0);
  poseArm(bones.rightArm, bones.rightHand, pose.rightArm, -pose.rightOut - breath, pose.wrist);
}

function poseArm(arm: Bone, hand: Bone, forwards: number, out: number, wrist: number): void {
  const raised = MathUtils.smoothstep(Math.max(forwards, Math.abs(out)), 0.6, 1.4);
  const stretch = MathUtils.lerp(1, pose.reach, raised);
  arm.rotation.set(-forwards, 0, out);
  arm.scale.setScalar(stretch);
  hand.scale.setScalar(1 / stretch);
  // The paw undoes the arm's rotation, so that props stay upright.
  hand.quaternion.copy(arm.quaternion).invert().multiply(wristTurn.setFromAxisAngle(X_AXIS, wrist));
}

function poseFace(bones: Bones, { expression, talking }: Performance, time: number): void {
  const asleep = pose.asleep > 0.5;
  const sad = pose.sorrow > 0.5 || expression === "sad";
  const happy = !sad && !asleep && (pose.joy > 0.5 || expression === "happy");
  const cycle = MathUtils.euclideanModulo(time, BLINK_EVERY);
  // A happy toy beams for a moment where another would blink.
  const shut = asleep || cycle < (happy ? 1.2 : BLINK_SECONDS);
  show(bones.eyes, !shut);
  show(bones.lids, shut);
  bones.lids.rotation.z = happy ? 0 : Math.PI;
  show(bones.sorrow, sad);

  const syllable = talking ? Math.abs(Math.sin(time * 11) * Math.cos(time * 3.7)) : 0;
  const squash = Math.max(syllable, pose.chew * 0.6);
  bones.muzzle.scale.set(1 + squash * 0.14, 1 - squash * 0.2, 1);
  const open = talking ? syllable > 0.35 : happy;
  show(bones.gape, open);
  show(bones.smile, !open);
  bones.smile.rotation.z = sad ? Math.PI : 0;
}

function show(bone: Bone, shown: boolean): void {
  bone.scale.setScalar(shown ? 1 : HIDDEN);
}
