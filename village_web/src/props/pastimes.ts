/** Boules, fishing floats and stolen snacks. */
import { Vector3 } from "three";
import { paint } from "../figures/simple/mesher";
import { groundHeight } from "./ground";
import { BOULE_RADIUS } from "./models";
import {
  arc,
  firstBeat,
  leaving,
  lerp,
  type Playing,
  pop,
  progress,
  smoothstep,
  TURN,
} from "./playing";
import { pointOf } from "./toys";

/** The raked sand lies this far above the turf. */
const PITCH = 0.03;
/** Each hop ends at this share of the throw's time, and rises by this share of its length. */
const HOPS = [
  { until: 0.36, rise: 0.24 },
  { until: 0.5, rise: 0.055 },
  { until: 0.57, rise: 0.015 },
];
const LANDS = 0.36;
/** The share of the way that is flown: with this, the ball loses half its speed on landing. */
const FLOWN = 0.68;
const SAND = paint(0xf0dcb0);
const BRASS = paint(0xffd07a);

const CAST_SECONDS = 0.8;
const DIP_SECONDS = 0.7;
const RING_SECONDS = 1.8;
const LINE_SPANS = 7;

const at = new Vector3();
const from = new Vector3();
const to = new Vector3();
const knot = new Vector3();

function hopHeight(share: number): number {
  let since = 0;
  for (const { until, rise } of HOPS) {
    if (share < until) return rise * arc(progress(share, since, until));
    since = until;
  }
  return 0;
}

export function boule(playing: Playing): void {
  const { pieces, layout, cue, age } = playing;
  const seconds = firstBeat(playing, 2.5);
  const share = progress(age, 0, seconds);
  const flight = progress(share, 0, LANDS);
  const rolled = 1 - (1 - progress(share, LANDS, 1)) ** 2;
  const way = FLOWN * flight + (1 - FLOWN) * rolled;
  from.fromArray(cue.at);
  to.fromArray(cue.to);
  const length = Math.hypot(to.x - from.x, to.z - from.z);
  const floor = groundHeight(layout, to.x, to.z) + PITCH;
  const size = leaving(playing);

  at.lerpVectors(from, to, way);
  at.y = lerp(from.y, floor + BOULE_RADIUS * size, flight) + hopHeight(share) * length;
  const heading = Math.atan2(to.x - from.x, to.z - from.z);
  const ball = pieces.model("boule", at).sized(size);
  ball.turned(heading, (way * length) / BOULE_RADIUS);
  // Players are told apart by their boules, of steel or of brass.
  if (cue.actor.length % 2) ball.tinted(BRASS);
  at.y -= BOULE_RADIUS;
  pieces.shadow(at).sized(BOULE_RADIUS * size, BOULE_RADIUS * size);

  const dust = progress(age, seconds * LANDS, seconds * LANDS + 0.5);
  if (dust === 0 || dust === 1) return;
  for (let puff = 0; puff < 5; puff++) {
    to.setFromCylindricalCoords(0.08 + 0.2 * Math.sqrt(dust), (puff * TURN) / 5, 0.04 + dust * 0.1);
    at.fromArray(cue.to).lerp(from, 1 - FLOWN);
    const grains = pieces.card("puff", at.setY(floor).add(to));
    grains.sized(0.08 * arc(Math.sqrt(dust))).tinted(SAND);
  }
}

export function float(playing: Playing): void {
  const { pieces, layout, frame, cue, age, toy } = playing;
  const cast = Math.min(progress(age, 0, CAST_SECONDS), progress(playing.left, 0, CAST_SECONDS));
  to.fromArray(cue.to).setY(layout.water_level + 0.02);
  if (toy) pointOf(toy, "rodTip", from);
  else from.copy(to);

  let dip = 0;
  for (const beat of [CAST_SECONDS, ...cue.beats]) {
    const since = age - beat;
    if (since < 0 || since > RING_SECONDS * 1.3) continue;
    dip += Math.sin(progress(since, 0, DIP_SECONDS) ** 0.6 * Math.PI);
    for (const lag of [0, 0.15, 0.3]) ring(playing, 0.95, since / RING_SECONDS - lag);
  }
  if (cast === 1) ring(playing, 0.4, (age / 2.6) % 1);

  const bob = frame.reducedMotion ? 0 : Math.sin((age * TURN) / 2.6);
  at.lerpVectors(from, to, cast);
  at.y += arc(cast) * 0.7 + bob * 0.015 - dip * 0.2;
  const body = pieces.model("float", at).sized(lerp(0.4, 1, cast) * leaving(playing));
  body.turned(age * 0.4, bob * 0.12 + dip * 0.3);
  // A bite pulls the line taut.
  if (toy) slackLine(playing, lerp(0.2, 0.02, Math.min(dip, 1)) * cast);
}

function ring({ pieces }: Playing, radius: number, spread: number): void {
  if (spread > 0 && spread < 1) pieces.card("ring", to).sized(radius).staged(spread);
}

function slackLine({ pieces }: Playing, sag: number): void {
  to.copy(at).setY(at.y + 0.12);
  knot.copy(from);
  for (let span = 1; span <= LINE_SPANS; span++) {
    const share = span / LINE_SPANS;
    at.lerpVectors(from, to, share);
    at.y -= arc(share) * sag;
    pieces.line(knot, at);
    knot.copy(at);
  }
}

export function snack(playing: Playing): void {
  const { pieces, cue, age } = playing;
  const share = progress(age, 0, firstBeat(playing, 0.9));
  from.fromArray(cue.at);
  to.fromArray(cue.to);
  at.lerpVectors(from, to, share);
  at.y += arc(share) * 0.6;
  const size = pop(progress(age, 0, 0.2)) * lerp(1.15, 0.7, smoothstep(share, 0.6, 1));
  const heading = playing.toy?.pose.heading ?? 0;
  const pretzel = pieces.model("pretzel", at).sized(size * smoothstep(playing.left, 0, 0.08));
  pretzel.turned(heading + (1 - share) * Math.PI, 0, share * TURN);
}
