/** The Workshop's set pieces: the parachute, the stamp's mark, the release cart and the mist. */
import { Vector3 } from "three";
import { paint } from "../figures/simple/mesher";
import type { Effect } from "../wire.gen";
import { groundHeight } from "./ground";
import { STAMP_SHAPE } from "./lettering";
import { CANOPY_SWEEP, GORES, WHEEL_RADIUS } from "./models";
import { leaving, lerp, type Playing, pixelAt, pop, progress, smoothstep, TURN } from "./playing";
import { shift } from "./toys";

/** Metres, when low. High up the whole thing is larger, to be noticed from the overview. */
const CANOPY_RADIUS = 1.15;
const CORDS = 1.75;
const LARGER_ALOFT = 1.9;
const FOLD_SECONDS = 1.1;
const CORD = paint(0xfbeed8);

/** From its middle to its edge: so many metres, and never fewer pixels than these. */
const STAMP = { metres: 0.62, pixels: 42, gap: 0.35 };
/** Metres from the pusher's middle. */
const CART = { axle: 0.5, handle: 0.28, handleHeight: 0.45, track: 0.245 };
const MIST_SECONDS = 12;

const UP = new Vector3(0, 1, 0);
const AHEAD = new Vector3(0, 0, 1);
const at = new Vector3();
const top = new Vector3();
const hem = new Vector3();

/** Puts `target` where an order's tube is, leaving out its swing. */
export function parcelAt({ at, to, beats }: Effect, age: number, target: Vector3) {
  const lands = beats[0] ?? 6;
  const aloft = 1 - progress(age, 0, lands);
  const size = lerp(1, LARGER_ALOFT, smoothstep(aloft, 0, 0.6)) * pop(progress(age, 0, 0.5));
  target.fromArray(to).lerp(top.fromArray(at), aloft * (0.6 + 0.4 * aloft));
  return { lands, aloft, size, toCanopy: CORDS * size };
}

export function parachute(playing: Playing): void {
  const { pieces, frame, cue, age, toy } = playing;
  const { lands, aloft, size } = parcelAt(cue, age, at);
  const swing = frame.reducedMotion ? 0 : Math.sin(age * 2.1) * 0.3 * smoothstep(aloft, 0, 0.3);
  const heading = toy?.pose.heading ?? 0;

  // The tube swings under the canopy, and not the other way about.
  shift(at, heading, Math.sin(swing) * CORDS * size * 0.7, 0, 0);
  const tube = pieces.model("tube", at).turned(heading, 0, swing);
  tube.sized(size * leaving(playing));

  const folded = progress(age, lands, lands + FOLD_SECONDS);
  if (folded === 1) return;
  // With no weight on it, it sags, slips behind the catcher and shrinks to nothing.
  const radius = CANOPY_RADIUS * size * (1 - smoothstep(folded, 0.1, 1));
  const cords = CORDS * size * (1 - 0.55 * folded * folded);
  shift(top.copy(at), heading, -Math.sin(swing) * cords, Math.cos(swing) * cords, -folded * 0.9);
  const canopy = pieces.model("canopy", top).turned(heading, 0, swing);
  canopy.sized(radius, radius * (1 - 0.7 * Math.sqrt(folded)), radius);
  for (let cord = 0; cord < GORES; cord++) {
    hem.setFromCylindricalCoords(radius * Math.sin(CANOPY_SWEEP), (cord * TURN) / GORES, 0);
    hem.applyAxisAngle(AHEAD, swing).applyAxisAngle(UP, heading).add(top);
    const line = pieces.line(hem, at).tinted(CORD);
    line.faded(1 - smoothstep(folded, 0, 0.5));
  }
}

export function received(playing: Playing): void {
  const { pieces, frame, cue, age } = playing;
  at.fromArray(cue.at);
  const full = Math.max(STAMP.metres, STAMP.pixels * pixelAt(frame, at));
  const arrived = progress(age, 0, 0.3);
  const width = frame.reducedMotion ? full : full * pop(arrived);
  // It springs out to one side, or it would hide whoever stamped it.
  const aside = frame.reducedMotion ? 1 : smoothstep(arrived, 0, 1);
  top.setFromMatrixColumn(frame.camera.matrixWorld, 0);
  at.addScaledVector(top, (full + STAMP.gap) * aside);
  const mark = pieces.card("stamp", at).sized(width, width * STAMP_SHAPE);
  mark.turned(0, 0, frame.reducedMotion ? 0.16 : lerp(0.7, 0.16, pop(arrived)));
  mark.faded(arrived * leaving(playing));
}

export function cart(playing: Playing): void {
  const { pieces, layout, age, toy } = playing;
  if (!toy) return;
  const { x, y, z, heading, distance, scale } = toy.pose;
  const size = pop(progress(age, 0, 0.35)) * leaving(playing) * scale;
  const placed = (left: number, up: number, ahead: number) =>
    shift(at.set(x, y, z), heading, left, up, ahead);

  placed(0, 0, CART.axle);
  const floor = groundHeight(layout, at.x, at.z) - y;
  pieces.shadow(placed(0, floor, CART.axle)).sized(0.26 * size, 0.6 * size);
  const axle = floor + (WHEEL_RADIUS + 0.03) * size;
  const body = pieces.model("cart", placed(0, axle, CART.axle));
  body.sized(size).turned(heading);
  const handle = pieces.model("handle", placed(0, floor + CART.handleHeight * size, CART.handle));
  handle.sized(size).turned(heading);
  for (const side of [-1, 1]) {
    const wheel = pieces.model("wheel", placed(side * CART.track * size, axle, CART.axle));
    wheel.sized(size).turned(heading, distance / WHEEL_RADIUS);
  }
}

export function mist({ pieces, cue, age }: Playing): void {
  const swept = progress(age, 0, cue.end === null ? MIST_SECONDS : cue.end - cue.start);
  for (const part of ["billow", "ribbon", "glitter"] as const) pieces.veil(part, at).staged(swept);
}
