/** The buried cables and their hub, as they hang once the soil is fully lowered. */
import { CubicBezierCurve3, MathUtils, Vector2, Vector3 } from "three";
import {
  bead,
  disc,
  hoop,
  pip,
  type Shape,
  shaper,
  type Triple,
  times,
  turned,
} from "../../figures/simple/shapes";
import type { Layout, Site } from "../../wire.gen";
import { EXPLODED_DROP, TERRACES_RISE } from "../frame";
import { HALL, hallOf } from "./routes";

const STEPS = 22;
const TURF_UNDERSIDE = -1;
const SOCKETS = TERRACES_RISE - EXPLODED_DROP + 0.9;
const HUB_TOP = SOCKETS + 3.1;
const HUB_RADIUS = 2.3;
const [BRASS, ENAMEL, COPPER] = [0xe3b04b, 0x2c5f9e, 0x5fb8a0];

/** Turns an outline of "radius,height" pairs: shares of the hub's, and metres above its sockets. */
function ring(color: number, outline: string): Shape {
  const profile = outline.split(" ").map((pair) => pair.split(",").map(Number) as [number, number]);
  return shaper(turned(22, profile))(color, [0, SOCKETS, 0], [HUB_RADIUS, 1, HUB_RADIUS]);
}

const PORTHOLES = 8;

/** Shapes round the hub that face outwards. */
function around(
  count: number,
  radius: number,
  y: number,
  make: (at: Triple, turn: Triple) => Shape,
) {
  return times(count, (nth) => {
    const at = new Vector3().setFromCylindricalCoords(
      radius,
      (nth / count) * Math.PI * 2,
      SOCKETS + y,
    );
    return make(at.toArray(), [0, (nth / count) * 360, 0]);
  });
}

/** About the origin, seen from above. Its foot reaches the plain island's soil, which lies lower. */
export const HUB: Shape[] = [
  ring(ENAMEL, `1.5,${-2.1 - TERRACES_RISE} 1.22,${-1.4 - TERRACES_RISE} 1.1,-2`),
  ring(BRASS, "1.32,-2.1 1.3,-1.7 1.12,-1.45 1.12,-1.15 1,-1"),
  ring(ENAMEL, "0.98,-1.05 1.02,0 0.98,0.9"),
  ring(BRASS, "0.98,0.7 1.1,0.8 1.08,1 0.9,1.1"),
  ring(ENAMEL, "0.9,1.05 0.9,2"),
  ring(BRASS, "0.9,1.95 1,2.02 0.98,2.18 0.85,2.25"),
  ring(COPPER, "0.86,2.2 0.74,2.6 0.48,2.9 0.15,3.05"),
  bead(BRASS, [0, HUB_TOP, 0], 1.1),
  ...around(PORTHOLES, HUB_RADIUS * 0.92, 1.52, (at, turn) => hoop(BRASS, at, 0.95, turn)),
  ...around(16, HUB_RADIUS * 1.12, -1.3, (at) => pip(COPPER, at, 0.24)),
];

export const HUB_WINDOWS = around(PORTHOLES, HUB_RADIUS * 0.92, 1.52, (at, turn) =>
  disc(0xffdc8a, at, 0.8, turn),
);

/** Each cable swings out by its own amount, so that those in line with the lens do not overlap. */
export function cableOf(layout: Layout, site: Site, index: number): Vector3[] {
  const [hubX, hubZ] = hallOf(layout).at;
  const start = new Vector3(site.at[0], -0.3, site.at[1]);
  const end = new Vector3(hubX, SOCKETS - 0.6 + (index % 3) * 0.45, hubZ);
  const outwards = start.clone().sub(end).setY(0).multiplyScalar(0.55);
  if (site.id === HALL) end.y = HUB_TOP;
  const foot = start.clone().setY(end.y * 0.85);
  const approach = end.clone().add(outwards);
  approach.y += site.id === HALL ? 2 : -0.7;
  return new CubicBezierCurve3(start, foot, approach, end).getPoints(STEPS);
}

/** How much a point this far along a cable moves with the hub. */
export function pullAt(share: number): number {
  return MathUtils.smoothstep(share, 0.05, 0.9);
}

const towards = new Vector2();
const hall = new Vector2();

/**
 * How far the hub is drawn from under the hall. From any but a low lens the turf would hide it
 * there, so it comes forward by just as much as brings it into view under the rim.
 */
export function hubShift(radius: number, home: Site["at"], eye: Vector3, into: Vector3): Vector3 {
  hall.fromArray(home);
  const away = towards.set(eye.x, eye.z).sub(hall).length();
  towards.normalize();
  const past = hall.dot(towards);
  const rim = Math.sqrt(past * past + radius * radius - hall.lengthSq()) - past;
  const slope = Math.max(eye.y - TURF_UNDERSIDE, 0.01) / Math.max(away - rim, 0.01);
  const inView = (TURF_UNDERSIDE - HUB_TOP - 1) / slope;
  const shift = MathUtils.clamp(rim - inView, 0, rim * 0.75);
  return into.set(towards.x * shift, 0, towards.y * shift);
}
