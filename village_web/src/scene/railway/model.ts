/** The cart, its load, the lamps and the sign, as one geometry. */
import { type BufferGeometry, Matrix4, Vector3 } from "three";
import { Mesher, paint } from "../../figures/simple/mesher";
import {
  bead,
  block,
  drum,
  pair,
  pip,
  type Shape,
  spike,
  stick,
  times,
} from "../../figures/simple/shapes";
import { addCard } from "../life/cards";
import type { Track } from "./track";
import { LAMPS } from "./walk";

/** The first number of a vertex's tag. Those from `cart` on move with it. */
export const PART = {
  fixed: 0,
  lamp: 1,
  face: 2,
  lampGlow: 3,
  cart: 4,
  load: 5,
  pause: 6,
  loadGlow: 7,
} as const;

const [IRON, TIMBER, PLANK, BRASS, WHEEL] = [0x35313c, 0x6b4028, 0xb9773e, 0xe3b04b, 0xc2402e];
const LAMPLIGHT = 0xffd27a;
const DATA = [0x2fe0ff, 0x3f9dff, 0x5cffd6];

const CART: Shape[] = [
  block(IRON, [0, 0.42, 0], [0.7, 0.12, 1.75]),
  block(TIMBER, [0, 0.52, 0], [1, 0.1, 1.5]),
  ...times(2, (row) => [
    ...pair(block(PLANK, [0.52 + row * 0.04, 0.66 + row * 0.21, 0], [0.08, 0.19, 1.5])),
    ...[-1, 1].map((end) => block(PLANK, [0, 0.66 + row * 0.21, end * 0.74], [1.1, 0.19, 0.08])),
  ]),
  ...[-1, 1].flatMap((end) =>
    pair(
      block(IRON, [0.55, 0.76, end * 0.74], [0.14, 0.54, 0.14]),
      drum(WHEEL, [0.38, 0.35, end * 0.45], [0.48, 0.14, 0.48], [0, 0, 90]),
      pip(BRASS, [0.46, 0.35, end * 0.45], 0.17),
    ),
  ),
];

/** Across, up and along the cart. */
const LOAD: [number, number, number][] = [
  [-0.24, 0.92, -0.46],
  [0.24, 0.95, -0.44],
  [-0.24, 0.96, 0],
  [0.24, 0.92, 0.02],
  [-0.24, 0.93, 0.46],
  [0.24, 0.96, 0.46],
  [0.03, 1.38, -0.25],
  [-0.03, 1.38, 0.25],
  [0, 1.82, 0],
];

const LAMP_SIDE = 1;
const LAMP_HEIGHT = 1.15;
const LAMP_POST: Shape[] = [
  stick(IRON, [LAMP_SIDE, 0.45, 0], [0.08, 1.1, 0.08]),
  spike(IRON, [LAMP_SIDE, 0.12, 0], [0.26, 0.34, 0.26]),
  spike(IRON, [LAMP_SIDE, LAMP_HEIGHT + 0.22, 0], [0.4, 0.18, 0.4]),
];

/** The sign bridges the start of the track, where it faces the overview. */
export const BOARD = { width: 3.6, height: 1.8, middle: 3.2 };
const GANTRY: Shape[] = [
  block(TIMBER, [0, BOARD.middle, 0], [BOARD.width + 0.2, BOARD.height + 0.2, 0.14]),
  block(WHEEL, [0, BOARD.middle + BOARD.height / 2 + 0.15, 0], [BOARD.width + 0.5, 0.12, 0.42]),
  ...pair(
    block(TIMBER, [1.3, 1.1, 0], [0.16, 2.4, 0.13]),
    block(TIMBER, [1.05, 1.98, 0], [0.1, 0.72, 0.1], [0, 0, 45]),
    block(0x9a9189, [1.3, 0.08, 0], 0.36),
  ),
];

function addFace(mesher: Mesher, frame: Matrix4): void {
  const facing = new Vector3(0, 0, 1).transformDirection(frame);
  const [first = 0] = [0, 1, 2, 3].map((corner) => {
    const [u, v] = [corner % 2, Math.floor(corner / 2)];
    const at = new Vector3((u - 0.5) * BOARD.width, BOARD.middle + (v - 0.5) * BOARD.height, 0.1);
    mesher.tag.set([PART.face, 0, u, v]);
    return mesher.vertex(at.applyMatrix4(frame), facing, paint(0xffffff));
  });
  mesher.triangle(first, first + 1, first + 3);
  mesher.triangle(first, first + 3, first + 2);
}

export function buildRailway(track: Track): BufferGeometry {
  const mesher = new Mesher();
  const add = (part: number, number: number, shapes: Shape[], frame?: Matrix4) => {
    mesher.tag.set([part, number, 0, 0]);
    mesher.add(shapes, frame);
  };
  const start = track.frameAt(0, new Matrix4());
  add(PART.fixed, 0, GANTRY, start);
  addFace(mesher, start);
  addFace(mesher, start.clone().multiply(new Matrix4().makeRotationY(Math.PI)));

  const lamps = times(LAMPS, (lamp) => track.frameAt((lamp + 1) / LAMPS, new Matrix4()));
  for (const [lamp, frame] of lamps.entries()) {
    add(PART.fixed, 0, LAMP_POST, frame);
    add(PART.lamp, lamp, [bead(LAMPLIGHT, [LAMP_SIDE, LAMP_HEIGHT, 0], 0.36)], frame);
  }

  add(PART.cart, 0, CART);
  for (const [index, at] of LOAD.entries()) {
    add(PART.load, index, [block(DATA[index % 3] ?? 0, at, 0.4, [0, Math.sin(index * 5) * 14, 0])]);
  }

  // Cards are see-through, so they come after all that may lie behind them. Their tag has a radius.
  for (const [lamp, frame] of lamps.entries()) {
    mesher.tag.set([PART.lampGlow, lamp, 0.75, 0]);
    addCard(mesher, new Vector3(LAMP_SIDE, LAMP_HEIGHT, 0).applyMatrix4(frame), paint(LAMPLIGHT));
  }
  mesher.tag.set([PART.loadGlow, 0, 1.5, 0]);
  addCard(mesher, new Vector3(0, 1.35, 0), paint(DATA[0] ?? 0));
  mesher.tag.set([PART.pause, 0, 0.6, 0]);
  addCard(mesher, new Vector3(0, 2.75, 0), paint(0xfdf5e2));
  return mesher.finish("tag");
}
