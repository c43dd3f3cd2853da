/** Every activity as a pure function of time and distance. Angles are radians, lengths metres. */
import { MathUtils } from "three";
import type { Activity } from "../../wire.gen";

const { sin, cos, abs, max } = Math;

export const REST = {
  // The whole toy.
  lift: 0,
  rock: 0,
  spin: 0,
  // The body: forwards, about its spine, and sideways.
  lean: 0,
  twist: 0,
  sway: 0,
  // The head, likewise.
  nod: 0,
  turn: 0,
  tilt: 0,
  // Arms swing forwards, then out from the side. `reach` stretches them past the big head.
  leftArm: 0,
  leftOut: 0.42,
  rightArm: 0,
  rightOut: 0.42,
  reach: 1,
  wrist: 0,
  leftLeg: 0,
  rightLeg: 0,
  legsOut: 0,
  wag: 0,
  // The face, each from 0 to 1. These override the expression.
  asleep: 0,
  joy: 0,
  sorrow: 0,
  chew: 0,
};

export type Pose = typeof REST;
type Poser = (time: number, stride: number) => Partial<Pose>;

function arms(forwards: number, out: number): Partial<Pose> {
  return { leftArm: forwards, rightArm: forwards, leftOut: out, rightOut: out };
}

function gait(stride: number, effort: number): Partial<Pose> {
  const swing = sin(stride) * effort;
  return {
    lift: abs(cos(stride)) * 0.05 * effort,
    rock: cos(stride) * 0.06,
    lean: 0.08 * effort,
    twist: swing * 0.14,
    leftLeg: swing * 0.8,
    rightLeg: -swing * 0.8,
    leftArm: -swing * 0.7,
    rightArm: swing * 0.7,
    wag: swing * 0.3,
  };
}

/** Winds up slowly to 1 and drops fast to 0, `rate` times a second. */
function strike(time: number, rate: number): number {
  const phase = (time * rate) % 1;
  return MathUtils.smoothstep(phase, 0.1, 0.75) - MathUtils.smoothstep(phase, 0.84, 1);
}

const SEATED = { lift: -0.16, leftLeg: 1.45, rightLeg: 1.45, legsOut: 0.2, ...arms(0.55, 0.3) };

function yoga(time: number): Partial<Pose> {
  const bend = sin(time * 0.7);
  return {
    ...arms(0, 1.85 + cos(time * 1.4) * 0.3),
    reach: 1.25,
    sway: bend * 0.32,
    tilt: bend * 0.18,
    rock: bend * 0.08,
    leftLeg: -max(0, bend) * 1.1,
    rightLeg: -max(0, -bend) * 1.1,
    legsOut: 0.25,
    asleep: 1,
  };
}

function boule(time: number): Partial<Pose> {
  const moment = (time + 0.7) % 4; // The ball leaves the paw when the stage throws it.
  const back = MathUtils.smoothstep(moment, 1, 2);
  const swing = MathUtils.smoothstep(moment, 2, 2.4);
  const relax = MathUtils.smoothstep(moment, 3, 4);
  const arm = (swing * 2.5 - back * 0.9) * (1 - relax);
  return {
    rightArm: arm,
    rightOut: 0.25,
    leftArm: 0.6,
    lean: back * (1 - relax) * 0.25,
    leftLeg: back * (1 - relax) * 0.4,
  };
}

export const POSES: Record<Activity, Poser> = {
  idle: (time) => ({
    sway: sin(time * 0.9) * 0.03,
    turn: sin(time * 0.45) ** 3 * 0.45,
    wag: sin(time * 1.7) * 0.2,
  }),
  walk: (_, stride) => gait(stride, 1),
  run: (_, stride) => ({
    ...gait(stride * 0.75, 1.45),
    lean: 0.26,
    nod: -0.18,
    leftOut: 0.7,
    rightOut: 0.7,
  }),
  sit: (time) => ({
    ...SEATED,
    leftLeg: 1.3 + sin(time * 2.2) * 0.18,
    rightLeg: 1.3 - sin(time * 2.2) * 0.18,
    turn: sin(time * 0.4) ** 3 * 0.35,
  }),
  // Slumped where it sits, which fits a bench as well as the ground.
  sleep: (time) => ({
    ...SEATED,
    ...arms(0.3, 0.35),
    legsOut: 0.4,
    sway: -0.14,
    nod: 0.2 + sin(time * 1.3) * 0.05,
    tilt: -0.3,
    asleep: 1,
  }),
  talk: (time) => ({
    rightArm: 0.9 + sin(time * 3.1) * 0.35,
    rightOut: 0.7,
    leftArm: 0.5 + sin(time * 2.3) * 0.35,
    nod: sin(time * 4.2) * 0.06,
    tilt: sin(time * 1.4) * 0.1,
  }),
  listen: (time) => ({ ...arms(-0.45, 0.3), tilt: 0.16, nod: max(0, sin(time * 1.5)) ** 6 * 0.16 }),
  wave: (time) => ({
    leftOut: 2.2 + sin(time * 9) * 0.3,
    leftArm: 0.45,
    reach: 1.4,
    tilt: 0.16,
    sway: 0.08,
    joy: 1,
  }),
  jump_wave: (time) => ({
    ...POSES.wave(time, 0),
    lift: abs(sin(time * 5)) * 0.28,
    legsOut: abs(sin(time * 5)) * 0.35,
  }),
  nod: (time) => ({ nod: 0.14 - cos(time * 5.5) * 0.18 }),
  cheer: (time) => ({
    ...arms(0.3, 2.05 + sin(time * 12) * 0.2),
    reach: 1.3,
    lift: abs(sin(time * 6)) * 0.2,
    nod: -0.18,
    joy: 1,
  }),
  cry: (time) => ({
    ...SEATED,
    ...arms(2.05, 0.05),
    reach: 1.25,
    nod: 0.2 + sin(time * 11) * 0.035,
    turn: sin(time * 2) * 0.12,
    asleep: 1,
    sorrow: 1,
  }),
  yoga,
  eat: (time) => ({
    rightArm: 1.3 + max(0, sin(time * 1.8)) * 0.5,
    rightOut: -0.25,
    leftArm: 0.5,
    nod: max(0, sin(time * 1.8)) * 0.12,
    chew: max(0, sin(time * 10)),
    wag: sin(time * 4) * 0.3,
  }),
  fish: (time) => ({
    ...arms(1.1, -0.2),
    rightOut: 0.35,
    wrist: sin(time * 1.2) * 0.035,
    lean: -0.05,
    nod: 0.1,
    tilt: sin(time * 0.5) * 0.08,
  }),
  boule,
  snowboard: (time) => ({
    ...arms(0, 1.35),
    spin: 1.2 + sin(time * 2.2) * 0.35,
    turn: -0.9,
    lean: 0.2 + cos(time * 2.2) * 0.15,
    legsOut: 0.35,
    joy: 1,
  }),
  ring: (time) => ({
    rightArm: 0.4,
    rightOut: 1.5 + sin(time * 11) * 0.3,
    reach: 1.3,
    wrist: sin(time * 11) * 0.45,
    nod: -0.15,
    tilt: -0.12,
  }),
  flap: (time) => ({
    ...arms(0, 1.4 + sin(time * 13) * 0.7),
    reach: 1.3,
    lift: 0.14 - sin(time * 13) * 0.04,
    leftLeg: -0.3,
    rightLeg: -0.3,
  }),
  sort: (time) => ({
    ...arms(1.15, 0.1),
    rightOut: 0.45 + sin(time * 4.5) * 0.65,
    turn: -sin(time * 4.5) * 0.22,
    nod: 0.14,
  }),
  scan: (time) => ({
    rightArm: 1.45,
    rightOut: 0.2,
    twist: sin(time * 1.8) * 0.55,
    wrist: sin(time * 3.6) * 0.2,
    lean: 0.08,
  }),
  tinker: (time) => ({
    ...arms(1.1, 0.05),
    lean: 0.28,
    nod: 0.1,
    rightOut: 0.1 + sin(time * 7) * 0.35,
    wrist: 0.2,
  }),
  stamp: (time) => ({
    ...arms(1.1, -0.1),
    rightArm: 1.3 + strike(time, 1.1) * 0.7,
    rightOut: strike(time, 1.1) * 1.1 - 0.45,
    nod: 0.16,
  }),
  type: (time) => ({
    ...arms(0, -0.1),
    leftArm: 1.25 + sin(time * 15) * 0.16,
    rightArm: 1.25 - sin(time * 15) * 0.16,
    nod: 0.16,
    lean: 0.08,
  }),
  carry: (time, stride) => ({
    ...gait(stride, 0.7),
    ...arms(1.25, 0.1),
    lean: -0.12,
    sway: sin(time * 3) * 0.06,
  }),
  hammer: (time) => {
    const raised = strike(time, 1.5);
    return {
      rightArm: 1 + raised * 0.9,
      rightOut: 0.1 + raised * 0.9,
      wrist: -raised * 1.4,
      lean: 0.16 - raised * 0.2,
      nod: 0.1,
    };
  },
  tick: (time) => ({
    rightArm: 1.6 + sin(time * 7) * 0.2,
    rightOut: 0.4 + strike(time, 1.1) * 0.3,
    turn: -0.5,
    twist: -0.15,
  }),
  peer: (time) => ({
    rightArm: 1.6,
    rightOut: -0.1,
    reach: 1.25,
    lean: 0.22,
    nod: -0.12,
    twist: sin(time * 1.3) * 0.35,
  }),
  thumbs_up: (time) => ({
    rightArm: 1.5,
    rightOut: 0.8,
    reach: 1.3,
    tilt: -0.15,
    lift: abs(sin(time * 4)) * 0.03,
    joy: 1,
  }),
  head_shake: (time) => ({ ...arms(0.3, 0.75), turn: sin(time * 8) * 0.42, nod: 0.1, sorrow: 1 }),
  hold_hat: (time) => ({
    ...arms(0.25, 2.62),
    reach: 1.75,
    nod: 0.12,
    rock: sin(time * 22) * 0.035,
    legsOut: 0.25,
    asleep: 1,
  }),
  catch: (time) => {
    const caught = MathUtils.smoothstep(time, 0.2, 0.9);
    return {
      ...arms(2 - caught * 0.75, 0.45),
      nod: (caught - 1) * 0.45,
      lean: -0.12,
      joy: caught,
    };
  },
  push: (_, stride) => ({
    ...gait(stride, 0.8),
    ...arms(1.8, 0.1),
    reach: 1.25,
    lean: 0.38,
    nod: -0.3,
  }),
};
