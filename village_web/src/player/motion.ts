/** Where a body is at a moment: a pure function of its cue and the time. */
import type { Stay, Walk } from "../wire.gen";

export type BodyCue = Walk | Stay;
type Point = Stay["at"];

export interface Pose {
  x: number;
  y: number;
  z: number;
  /** Radians: 0 faces +Z. */
  heading: number;
  speed: number;
  /** Metres walked since the cue began. */
  distance: number;
  /** Below 1 while the body appears or vanishes. */
  scale: number;
}

const RADIANS = Math.PI / 180;
const HOP_HEIGHT = 0.18;

const clamp = (share: number) => Math.min(1, Math.max(0, share));
const ease = (share: number) => share * share * (3 - 2 * share);

function turnTowards(from: number, to: number, share: number): number {
  return from + Math.atan2(Math.sin(to - from), Math.cos(to - from)) * share;
}

/** `lens` is where this page's camera is, for those who turn to the viewer. */
export function poseAt(cue: BodyCue, time: number, lens?: { x: number; z: number }): Pose {
  const steps = Math.max(0, time - cue.start) / cue.step;
  const pose = cue.kind === "walk" ? walking(cue, steps) : staying(cue, steps);
  if (lens && cue.kind === "stay" && cue.faces_viewer && !cue.seat) {
    const toLens = Math.atan2(lens.x - pose.x, lens.z - pose.z);
    const share = cue.faced_viewer ? 1 : ease(clamp(steps));
    pose.heading = turnTowards(pose.heading, toLens, share);
  }
  const seat = cue.kind === "stay" ? cue.seat : null;
  if (cue.hop_from || seat) hop(pose, cue, clamp(steps), seat);
  return pose;
}

function staying(cue: Stay, steps: number): Pose {
  const [x, y, z] = cue.at;
  const heading = turnTowards(cue.heading * RADIANS, cue.facing * RADIANS, ease(clamp(steps)));
  return { x, y, z, heading, speed: 0, distance: 0, scale: 1 };
}

/** Carries the body from the seat that it was on, or to the one that it takes. */
function hop(pose: Pose, cue: BodyCue, share: number, seat: Point | null): void {
  const ground: Point = [pose.x, pose.y, pose.z];
  const from = cue.hop_from ?? ground;
  const to = seat ?? ground;
  const done = ease(share);
  const isHop = from[0] !== to[0] || from[2] !== to[2];
  pose.x = from[0] + (to[0] - from[0]) * done;
  pose.y = from[1] + (to[1] - from[1]) * done;
  pose.z = from[2] + (to[2] - from[2]) * done;
  if (isHop) pose.y += HOP_HEIGHT * 4 * share * (1 - share);
}

function walking(cue: Walk, steps: number): Pose {
  const spans = cue.points.length - 2;
  const span = Math.min(Math.floor(steps), spans - 1);
  const share = clamp(steps - span);
  const [a, b, c] = cue.points.slice(span, span + 3) as [Point, Point, Point];
  const first = (1 - share) ** 2 / 2;
  const last = share ** 2 / 2;
  const blend = (axis: 0 | 1 | 2) =>
    a[axis] * first + b[axis] * (1 - first - last) + c[axis] * last;

  const legs = legsOf(cue);
  const [from, to] = legs.slice(span, span + 2) as [Leg, Leg];
  const stride = from.length + (to.length - from.length) * share;
  return {
    x: blend(0),
    y: blend(1),
    z: blend(2),
    heading: turnTowards(from.heading, to.heading, share),
    speed: stride / cue.step,
    distance: from.walked + (share * (from.length + stride)) / 2,
    scale: Math.min(
      cue.enters ? ease(clamp(steps)) : 1,
      cue.leaves ? ease(clamp(spans - steps)) : 1,
    ),
  };
}

/** The straight line between two points. The curve passes through its middle, along it. */
interface Leg {
  length: number;
  heading: number;
  walked: number;
}

const knownLegs = new WeakMap<Walk["points"], Leg[]>();

function legsOf(cue: Walk): Leg[] {
  const known = knownLegs.get(cue.points);
  if (known) return known;
  const legs: Leg[] = [];
  for (let index = 1; index < cue.points.length; index++) {
    const [from, to] = cue.points.slice(index - 1, index + 1) as [Point, Point];
    const [dx, dz] = [to[0] - from[0], to[2] - from[2]];
    const length = Math.hypot(dx, dz);
    const before = legs.at(-1);
    legs.push(
      before
        ? {
            length,
            heading: length > 0 ? Math.atan2(dx, dz) : before.heading,
            walked: before.walked + (before.length + length) / 2,
          }
        : { length, heading: cue.heading * RADIANS, walked: 0 },
    );
  }
  knownLegs.set(cue.points, legs);
  return legs;
}
