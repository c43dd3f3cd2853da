/** The shapes of clouds and creatures, about their own middles, with +Z ahead. */
import { CatmullRomCurve3, Shape as Outline, ShapeGeometry, Vector2, Vector3 } from "three";
import { bead, globe, pair, pip, type Shape, shaper, spike } from "../../figures/simple/shapes";

type Points = [across: number, ahead: number][];

/** A flat, level shape. */
function cutOut(points: Points, color: number, lift = 0): Shape {
  const outline = new Outline(points.map(([across, ahead]) => new Vector2(across, -ahead)));
  return shaper(new ShapeGeometry(outline).rotateX(-Math.PI / 2))(color, [0, lift, 0], 1);
}

function wings(points: Points, color: number, lift = 0): Shape[] {
  const other: Points = points.map(([across, ahead]) => [-across, ahead]);
  return [cutOut(points, color, lift), cutOut(other, color, lift)];
}

/** Outlines are written as "across,ahead" pairs, as in an SVG polygon. */
function outline(text: string): Points {
  return text.split(" ").map((point) => point.split(",").map(Number) as Points[number]);
}

function rounded(points: Points, corners: number): Points {
  const curve = new CatmullRomCurve3(
    points.map(([x, y]) => new Vector3(x, y)),
    true,
  );
  return curve.getPoints(corners).map(({ x, y }) => [x, y]);
}

const WHITE = 0xffffff;

/** One unit from the middle to either end. Its shader flattens the base. */
export const CLOUD: Shape[] = [
  globe(WHITE, [-0.1, 0.24, 0], 0.84),
  globe(WHITE, [0.34, 0.14, 0.04], 0.64),
  globe(WHITE, [-0.52, 0.08, 0.03], [0.6, 0.52, 0.56]),
  globe(WHITE, [0.7, 0.03, 0], [0.5, 0.36, 0.42]),
  globe(WHITE, [-0.84, 0, 0], [0.36, 0.26, 0.32]),
  globe(WHITE, [0.06, 0.03, 0.28], [0.62, 0.42, 0.5]),
];

export const BIRD: Shape[] = [
  bead(WHITE, [0, 0, 0], [0.26, 0.24, 0.6]),
  pip(WHITE, [0, 0.07, 0.3], 0.22),
  spike(0xf59a2a, [0, 0.06, 0.45], [0.08, 0.14, 0.08], [90, 0, 0]),
  cutOut(outline("0,-0.1 0.14,-0.52 0,-0.44 -0.14,-0.52"), WHITE),
  ...wings(outline("0.08,0.16 0.42,0.24 0.42,-0.07 0.08,-0.13"), WHITE, 0.04),
  ...wings(outline("0.42,0.24 0.64,0.14 0.64,-0.09 0.42,-0.07"), 0xe4ebf7, 0.04),
  ...wings(outline("0.64,0.14 0.86,-0.12 0.64,-0.09"), 0x3d4560, 0.04),
];

const WING = rounded(outline("0.03,0.1 0.45,0.7 0.98,0.68 0.68,0.02 0.76,-0.5 0.32,-0.6"), 18);
const WING_SPOT = rounded(outline("0.5,0.46 0.68,0.62 0.84,0.52 0.66,0.32"), 7);

/** Two units across. */
export function butterfly(color: number): Shape[] {
  return [
    ...wings(WING, color),
    ...wings(WING_SPOT, color === WHITE ? 0x3d4560 : WHITE, 0.02),
    cutOut(outline("0,0.5 0.09,0.2 0,-0.55 -0.09,0.2"), 0x33241c, 0.03),
  ];
}

export const MOTH: Shape[] = wings(outline("0,0.5 1,0.1 0.7,-0.55 0,-0.4"), 0xffedc8);

export function leaf(color: number): Shape[] {
  return [cutOut(outline("0,1 0.45,0.35 0.5,-0.3 0,-0.8 -0.5,-0.3 -0.45,0.35"), color)];
}

export const FISH: Shape[] = [
  bead(0xff7a2e, [0, 0, 0], [0.15, 0.21, 0.46]),
  spike(0xfff1dc, [0, 0, -0.27], [0.04, 0.22, 0.28], [90, 0, 0]),
  spike(0xfff1dc, [0, 0.12, -0.03], [0.02, 0.12, 0.2], [-25, 0, 0]),
  ...pair(pip(0x1c1418, [0.055, 0.03, 0.14], 0.04)),
];
