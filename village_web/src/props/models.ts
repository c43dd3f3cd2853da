/**
 * The solid props, in metres, with +Z ahead. The Simple tier draws them without writing depth, so
 * each lists its shapes from the inside out and from the bottom up.
 */
import { CatmullRomCurve3, CylinderGeometry, SphereGeometry, TubeGeometry, Vector3 } from "three";
import {
  BLUE,
  COCOA,
  CREAM,
  GOLD,
  LEATHER,
  RED,
  STEEL,
  TEAL,
  WHITE,
  WOOD,
} from "../figures/simple/palette";
import {
  ball,
  bead,
  block,
  disc,
  dome,
  drum,
  hoop,
  ORIGIN,
  pair,
  pip,
  type Shape,
  shaper,
  stick,
  type Triple,
  times,
  tyre,
} from "../figures/simple/shapes";
import { ALARM_CLOCK } from "./alarm";

export const BOULE_RADIUS = 0.11;
export const WHEEL_RADIUS = 0.18;
export const GORES = 10;
/** The canopy is this much of a unit sphere, in radians from its top. */
export const CANOPY_SWEEP = 1.35;

const belt = shaper(new CylinderGeometry(0.5, 0.5, 1, 12, 1, true));
/** A square belt. */
const sash = shaper(new CylinderGeometry(Math.SQRT1_2, Math.SQRT1_2, 1, 4, 1, true, Math.PI / 4));
const nut = shaper(new CylinderGeometry(0.5, 0.5, 1, 6));

function wire(color: number, points: Triple[], radius: number, spans: number, sides: number) {
  const curve = new CatmullRomCurve3(points.map((point) => new Vector3(...point)));
  return shaper(new TubeGeometry(curve, spans, radius, sides))(color, ORIGIN, 1);
}

const BOULE = [
  ball(0xb8c2d0, ORIGIN, BOULE_RADIUS * 2),
  ...pair(belt(0x4c5568, [0.03, 0, 0], [0.215, 0.014, 0.215], [0, 0, 90])),
];

const FLOAT = [
  dome(WHITE, [0, -0.03, 0], [0.2, 0.12, 0.2], [180, 0, 0]),
  dome(RED, [0, 0.08, 0], [0.2, 0.1, 0.2]),
  stick(WHITE, [0, 0.19, 0], [0.03, 0.14, 0.03]),
  pip(RED, [0, 0.27, 0], 0.055),
];

const HALF_KNOT: Triple[] = [
  [-0.11, -0.1, 0.03],
  [0, 0.01, 0.025],
  [0.06, 0.11, 0],
  [0.15, 0.11, 0],
  [0.18, 0.01, 0],
  [0.11, -0.09, 0],
];
const OTHER_HALF = HALF_KNOT.map(([x, y, z]): Triple => [-x, y, -z]).reverse();
const PRETZEL = [
  wire(0xcf8034, [...HALF_KNOT, [0, -0.125, 0], ...OTHER_HALF], 0.03, 34, 5),
  ...pair(
    block(CREAM, [0.11, 0.125, 0], [0.016, 0.016, 0.066]),
    block(CREAM, [0.178, 0.03, 0], [0.016, 0.016, 0.066]),
    block(CREAM, [0.05, -0.115, 0], [0.016, 0.016, 0.066]),
  ),
];

const SIDEWAYS: Triple = [0, 0, 90];
const TUBE = [
  drum(BLUE, ORIGIN, [0.17, 0.76, 0.17], SIDEWAYS),
  belt(CREAM, ORIGIN, [0.176, 0.22, 0.176], SIDEWAYS),
  belt(RED, ORIGIN, [0.182, 0.05, 0.182], SIDEWAYS),
  ...pair(
    belt(GOLD, [0.35, 0, 0], [0.19, 0.09, 0.19], SIDEWAYS),
    dome(GOLD, [0.41, 0, 0], [0.19, 0.03, 0.19], [0, 0, -90]),
  ),
];

/** One panel, which swells between its cords and is scalloped along its hem. */
function goreForm(): SphereGeometry {
  const width = (Math.PI * 2) / GORES;
  const form = new SphereGeometry(1, 3, 5, Math.PI / 2, width, 0, CANOPY_SWEEP);
  const [points, places] = [form.getAttribute("position"), form.getAttribute("uv")];
  for (let index = 0; index < points.count; index++) {
    const swell = Math.sin(places.getX(index) * Math.PI) * (1 - places.getY(index));
    const out = 1 + 0.07 * swell;
    const height = points.getY(index) + 0.11 * swell - Math.cos(CANOPY_SWEEP);
    points.setXYZ(index, points.getX(index) * out, height, points.getZ(index) * out);
  }
  form.computeVertexNormals();
  return form;
}

function gores(form: SphereGeometry): Shape[] {
  const gore = shaper(form);
  return times(GORES, (n) => gore(n % 2 ? CREAM : RED, ORIGIN, 1, [0, (n * 360) / GORES, 0]));
}

function insideOut(form: SphereGeometry): SphereGeometry {
  form.index?.array.reverse();
  return form;
}

const CANOPY = [
  ...gores(insideOut(goreForm())),
  ...gores(goreForm()),
  dome(GOLD, [0, 0.82, 0], [0.3, 0.1, 0.3]),
];

/** About the middle of its axle. */
const CART = [
  block(TEAL, [0, 0.09, 0], [0.42, 0.2, 0.34]),
  block(GOLD, [0, 0.2, 0], [0.45, 0.035, 0.37]),
  block(CREAM, [0, 0.34, 0.02], [0.32, 0.25, 0.27]),
  sash(RED, [0, 0.345, 0.02], [0.255, 0.07, 0.28], SIDEWAYS),
  sash(RED, [0, 0.345, 0.02], [0.33, 0.07, 0.255], [90, 0, 0]),
  ...pair(bead(RED, [0.05, 0.5, 0.02], [0.14, 0.08, 0.06], [0, 45, 28])),
  ...pair(bead(RED, [0.05, 0.5, 0.02], [0.14, 0.08, 0.06], [0, -45, 28])),
  stick(LEATHER, [0.18, 0.55, 0.15], [0.022, 0.7, 0.022]),
  bead(0x4fae4a, [0.18, 0.8, 0.04], [0.025, 0.15, 0.26]),
  pip(GOLD, [0.18, 0.91, 0.15], 0.06),
];

const HANDLE = [
  ...pair(stick(WOOD, [0.19, -0.05, 0.05], [0.035, 0.16, 0.035], [-45, 0, 0])),
  stick(LEATHER, ORIGIN, [0.045, 0.44, 0.045], SIDEWAYS),
];

const WHEEL = [
  ...times(3, (spoke) => block(GOLD, ORIGIN, [0.02, 0.3, 0.028], [spoke * 60, 0, 0])),
  tyre(RED, ORIGIN, [WHEEL_RADIUS * 2, WHEEL_RADIUS * 2, 0.2], [0, 90, 0]),
  pip(COCOA, ORIGIN, 0.075),
];

/** Covers the plain Workshop's wheel, which cannot turn. In red it would pass for a sign. */
const FLYWHEEL = [
  disc(COCOA, ORIGIN, 1.8),
  ...times(3, (spoke) => block(GOLD, [0, 0, 0.04], [1.7, 0.14, 0.06], [0, 0, spoke * 60])),
  hoop(GOLD, [0, 0, 0.04], [1.95, 1.95, 1.5]),
];

function chalk(x: number, y: number, width: number, height: number, roll = 0): Shape {
  return block(WHITE, [x, y, 0.008], [width, height, 0.004], [0, 0, roll]);
}

/** It hangs from its pin: a house, drawn in white on blue, over two lines of notes. */
const PLAN = [
  block(CREAM, [0, -0.26, 0], [0.52, 0.64, 0.006]),
  block(0x2f6fd0, [0, -0.26, 0.003], [0.47, 0.59, 0.006]),
  ...pair(chalk(0.075, -0.125, 0.2, 0.018, -36), chalk(0.11, -0.245, 0.018, 0.18)),
  chalk(0, -0.33, 0.3, 0.018),
  chalk(0, -0.28, 0.055, 0.09),
  chalk(0, -0.42, 0.34, 0.02),
  chalk(-0.06, -0.48, 0.22, 0.02),
  bead(RED, [0, 0.01, 0.025], 0.07),
];

/** Grey, to be dyed, with a paler running stitch down each face. */
const SCRAP = [
  pip(0xaaaaaa, ORIGIN, [0.28, 0.03, 0.24]),
  ...times(3, (stitch) => block(WHITE, [(stitch - 1) * 0.06, 0, 0.03], [0.035, 0.03, 0.012])),
];

const BOLT = [
  stick(STEEL, [0, -0.03, 0], [0.06, 0.17, 0.06]),
  disc(STEEL, [0, -0.115, 0], 0.06, [90, 0, 0]),
  nut(GOLD, [0, 0.07, 0], [0.13, 0.055, 0.13]),
];

const COIL = Array.from({ length: 22 }, (_, step): Triple => {
  const angle = step * 1.05;
  return [Math.cos(angle) * 0.06, step * 0.013 - 0.14, Math.sin(angle) * 0.06];
});
const SPRING = [wire(0x8794a8, COIL, 0.016, 26, 3)];

/** Each with the most that can be out at once. */
export const MODELS = {
  boule: { most: 12, shapes: BOULE },
  float: { most: 4, shapes: FLOAT },
  pretzel: { most: 2, shapes: PRETZEL },
  tube: { most: 2, shapes: TUBE },
  canopy: { most: 1, shapes: CANOPY },
  cart: { most: 1, shapes: CART },
  handle: { most: 1, shapes: HANDLE },
  wheel: { most: 2, shapes: WHEEL },
  flywheel: { most: 1, shapes: FLYWHEEL },
  plan: { most: 3, shapes: PLAN },
  alarm: { most: 6, shapes: ALARM_CLOCK },
  scrap: { most: 20, shapes: SCRAP },
  bolt: { most: 10, shapes: BOLT },
  spring: { most: 6, shapes: SPRING },
};

export type Model = keyof typeof MODELS;
