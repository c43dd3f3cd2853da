/** The cart, its load, the lamps and the sign, as one geometry. */
import { type BufferGeometry, Euler, MathUtils, Matrix4, Vector3 } from "three";
import { Mesher, paint } from "../../figures/simple/mesher";
import {
  bead,
  block,
  cone,
  drum,
  hoop,
  pair,
  pip,
  type Shape,
  spike,
  stick,
  type Triple,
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
  shadow: 6,
  loadGlow: 7,
  pause: 8,
} as const;

const [IRON, TIMBER, BRASS, WHEEL] = [0x35313c, 0x6b4028, 0xe3b04b, 0xb83524];
const PLANKS = [0x9c5c2c, 0xbf7e3c];
const LAMPLIGHT = 0xffd27a;
const DATA = [0x14c8ff, 0x2f7dff, 0x19e6c0];

const CART: Shape[] = [
  block(IRON, [0, 0.42, 0], [0.7, 0.12, 1.75]),
  block(TIMBER, [0, 0.52, 0], [1, 0.1, 1.5]),
  ...times(2, (row) => [
    ...pair(block(PLANKS[row] ?? 0, [0.52 + row * 0.04, 0.66 + row * 0.21, 0], [0.08, 0.18, 1.5])),
    ...[-1, 1].map((end) =>
      block(PLANKS[row] ?? 0, [0, 0.66 + row * 0.21, end * 0.74], [1.1, 0.19, 0.08]),
    ),
  ]),
  ...[-1, 1].flatMap((end) =>
    pair(
      block(IRON, [0.55, 0.76, end * 0.74], [0.14, 0.54, 0.14]),
      drum(WHEEL, [0.38, 0.35, end * 0.45], [0.48, 0.14, 0.48], [0, 0, 90]),
      hoop(IRON, [0.44, 0.35, end * 0.45], 0.52, [0, 90, 0]),
      pip(BRASS, [0.46, 0.35, end * 0.45], 0.17),
      ...times(2, (row) => pip(BRASS, [0.62, 0.66 + row * 0.21, end * 0.74], 0.07)),
    ),
  ),
];

/** Across, up and along the cart. */
const LOAD: Triple[] = [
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

const BLOCK = 0.42;
/** Degrees of pitch and yaw for the five faces of a block that can be seen. */
const BLOCK_FACES = [...times(4, (side) => ({ pitch: 0, yaw: side * 90 })), { pitch: -90, yaw: 0 }];

const LAMP_SIDE = 0.92;
const LAMP_HEIGHT = 1.05;
const ENAMEL = 0x27604d;
const LAMP_POST: Shape[] = [
  stick(ENAMEL, [LAMP_SIDE, 0.4, 0], [0.08, 1, 0.08]),
  spike(ENAMEL, [LAMP_SIDE, 0.14, 0], [0.26, 0.38, 0.26]),
  spike(BRASS, [LAMP_SIDE, LAMP_HEIGHT - 0.2, 0], [0.24, 0.16, 0.24], [180, 0, 0]),
  cone(WHEEL, [LAMP_SIDE, LAMP_HEIGHT + 0.2, 0], [0.4, 0.17, 0.4]),
  pip(BRASS, [LAMP_SIDE, LAMP_HEIGHT + 0.3, 0], 0.08),
];

/** The sign bridges the start of the track, where it faces the overview. */
export const BOARD = { width: 3.1, height: 1.55, middle: 3.05 };
const GANTRY: Shape[] = [
  block(TIMBER, [0, BOARD.middle, 0], [BOARD.width + 0.2, BOARD.height + 0.2, 0.14]),
  block(WHEEL, [0, BOARD.middle + BOARD.height / 2 + 0.15, 0], [BOARD.width + 0.5, 0.12, 0.42]),
  ...pair(
    block(TIMBER, [1.2, 1.1, 0], [0.18, 2.4, 0.15]),
    block(TIMBER, [1, 2.02, 0], [0.1, 0.56, 0.1], [0, 0, 45]),
    block(0x9a9189, [1.2, 0.08, 0], 0.36),
  ),
];

/** A rectangle in a frame's XY plane. The end of each corner's tag is its place, from 0 to 1. */
function addPanel(mesher: Mesher, frame: Matrix4, width: number, height: number, color: number) {
  const facing = new Vector3(0, 0, 1).transformDirection(frame);
  const [first = 0] = [0, 1, 2, 3].map((corner) => {
    const [u, v] = [corner % 2, Math.floor(corner / 2)];
    const at = new Vector3((u - 0.5) * width, (v - 0.5) * height, 0);
    mesher.tag.set([u, v], 2);
    return mesher.vertex(at.applyMatrix4(frame), facing, paint(color));
  });
  mesher.triangle(first, first + 1, first + 3);
  mesher.triangle(first, first + 3, first + 2);
}

/** The frame of a face that is turned by degrees, and then stands out from a point. */
function faceAt(at: Triple, pitch: number, yaw: number, out: number): Matrix4 {
  const turn = new Euler(MathUtils.degToRad(pitch), MathUtils.degToRad(yaw), 0, "YXZ");
  const frame = new Matrix4().makeRotationFromEuler(turn).setPosition(...at);
  return frame.multiply(new Matrix4().makeTranslation(0, 0, out));
}

function addLoad(mesher: Mesher): void {
  for (const [index, at] of LOAD.entries()) {
    mesher.tag.set([PART.load, index]);
    for (const { pitch, yaw } of BLOCK_FACES) {
      const frame = faceAt(at, pitch, yaw + Math.sin(index * 5) * 14, BLOCK / 2);
      addPanel(mesher, frame, BLOCK, BLOCK, DATA[index % DATA.length] ?? 0);
    }
  }
}

export function buildRailway(track: Track): BufferGeometry {
  const mesher = new Mesher();
  const add = (part: number, number: number, shapes: Shape[], frame?: Matrix4) => {
    mesher.tag.set([part, number, 0, 0]);
    mesher.add(shapes, frame);
  };
  const start = track.frameAt(0, new Matrix4());
  add(PART.fixed, 0, GANTRY, start);
  mesher.tag.set([PART.face, 0]);
  for (const yaw of [0, 180]) {
    const frame = faceAt([0, BOARD.middle, 0], 0, yaw, 0.1).premultiply(start);
    addPanel(mesher, frame, BOARD.width, BOARD.height, 0xffffff);
  }

  const lamps = times(LAMPS, (lamp) => track.frameAt((lamp + 1) / LAMPS, new Matrix4()));
  for (const [lamp, frame] of lamps.entries()) {
    add(PART.fixed, 0, LAMP_POST, frame);
    add(PART.lamp, lamp, [bead(LAMPLIGHT, [LAMP_SIDE, LAMP_HEIGHT, 0], 0.32)], frame);
  }

  add(PART.cart, 0, CART);
  addLoad(mesher);
  mesher.tag.set([PART.shadow, 0]);
  addPanel(mesher, faceAt([0, 0, 0], -90, 0, 0.13), 1.9, 2.5, 0x140c20);

  // Cards are see-through, so they come after all that may lie behind them. Their tag has a radius.
  for (const [lamp, frame] of lamps.entries()) {
    mesher.tag.set([PART.lampGlow, lamp, 0.62, 0]);
    addCard(mesher, new Vector3(LAMP_SIDE, LAMP_HEIGHT, 0).applyMatrix4(frame), paint(LAMPLIGHT));
  }
  mesher.tag.set([PART.loadGlow, 0, 1.5, 0]);
  addCard(mesher, new Vector3(0, 1.35, 0), paint(DATA[0] ?? 0));
  mesher.tag.set([PART.pause, 0, 0.6, 0]);
  addCard(mesher, new Vector3(0, 2.75, 0), paint(0xfdf5e2));
  return mesher.finish("tag");
}
