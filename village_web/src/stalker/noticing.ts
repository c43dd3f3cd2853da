/** An animal sees the lens. Only this page shows it, so that nobody else sees a wave at nothing. */
import { MathUtils, type Vector3 } from "three";
import type { Cue } from "../player/cueBook";
import type { Pose } from "../player/motion";
import type { Activity, Shot, Stay } from "../wire.gen";

/** Seconds: the head turns, then comes the gesture, and then the head turns back. */
const TURNING = 0.6;
const GESTURES = { wave: 3, jump_wave: 2.25, nod: 1.5 } satisfies Partial<Record<Activity, number>>;
const LOOKING = 4.2;
const FURTHEST_TURN = MathUtils.degToRad(55);

/** The body of one who is noticing. Work, or anything else that comes up, ends it for good. */
export function noticer(shot: Shot, cues: Cue[], time: number): Stay | undefined {
  const { notice, subject } = shot;
  if (!notice || time < notice.at || time > notice.at + LOOKING + TURNING) return undefined;
  const own = cues.filter(({ actor }) => actor === subject);
  if (own.some(({ kind }) => kind === "badge")) return undefined;
  const body = own.find((cue) => cue.kind === "stay");
  return body?.activity === "idle" && body.start <= notice.at ? body : undefined;
}

/** A body cue to play in place of the idle one. The stage's own ids are all positive. */
export function gesture(body: Stay, shot: Shot, time: number, isCalm: boolean): Stay {
  const activity = isCalm ? "nod" : shot.notice?.hops ? "jump_wave" : "wave";
  const start = (shot.notice?.at ?? 0) + TURNING;
  const end = start + GESTURES[activity];
  if (time < start) return body;
  const settled = { ...body, heading: body.facing, faced_viewer: true, hop_from: null };
  if (time < end) return { ...settled, id: -shot.id, start, activity };
  return { ...settled, start: end };
}

/** Radians by which the head is turned from the body, towards the lens. */
export function glance(shot: Shot, pose: Pose, lens: Vector3, time: number): number {
  const since = time - (shot.notice?.at ?? 0);
  const share =
    MathUtils.smoothstep(since, 0, TURNING) -
    MathUtils.smoothstep(since, LOOKING, LOOKING + TURNING);
  const turn = Math.atan2(lens.x - pose.x, lens.z - pose.z) - pose.heading;
  const shortest = Math.atan2(Math.sin(turn), Math.cos(turn));
  return share * MathUtils.clamp(shortest, -FURTHEST_TURN, FURTHEST_TURN);
}
