/**
 * How a point sounds from the camera. The lens is long and far off, so true angles would put the
 * whole island dead ahead. Left and right follow the picture instead.
 */
import { MathUtils, type PerspectiveCamera, Vector3 } from "three";
import type { Point } from "./places";

export interface Placing {
  gain: number;
  /** From -1 at the left to 1 at the right. */
  pan: number;
}

export const ALL_AROUND: Placing = { gain: 1, pan: 0 };
/** A sound in one ear alone is unpleasant on headphones. */
export const WIDEST_PAN = 0.75;
/** A sound is at full level where the picture's shorter side spans this many metres or fewer. */
const CLOSE_SPAN = 10;
/** Far gentler than in life, so that the overview is only about half as loud as a close-up. */
const ROLL_OFF = 0.4;
/** Metres outside the picture at which a sound is halved. */
const HALVED_AT = 6;

const seen = new Vector3();

export function placePoint(point: Point, camera: PerspectiveCamera): Placing {
  seen.set(...point).applyMatrix4(camera.matrixWorldInverse);
  const slope = Math.tan(MathUtils.degToRad(camera.fov / 2));
  const halfHeight = Math.max(0, -seen.z) * slope;
  const halfWidth = halfHeight * camera.aspect;
  const outside = Math.hypot(
    Math.max(0, Math.abs(seen.x) - halfWidth),
    Math.max(0, Math.abs(seen.y) - halfHeight),
    Math.max(0, seen.z),
  );
  const span = 2 * seen.length() * slope * Math.min(1, camera.aspect);
  const nearness = Math.min(1, CLOSE_SPAN / span) ** ROLL_OFF;
  return {
    gain: nearness / (1 + outside / HALVED_AT),
    pan: WIDEST_PAN * MathUtils.clamp(seen.x / Math.max(halfWidth, 1), -1, 1),
  };
}

/** Something spread out is as loud as its loudest point, and comes from where it is loud. */
export function placeSpread(points: Point[], camera: PerspectiveCamera): Placing {
  if (points.length === 0) return ALL_AROUND;
  let [loudest, power, pull] = [0, 0, 0];
  for (const point of points) {
    const { gain, pan } = placePoint(point, camera);
    loudest = Math.max(loudest, gain);
    power += gain ** 2;
    pull += pan * gain ** 2;
  }
  return { gain: loudest, pan: pull / power };
}
