/** The cart, its load, the lamps and the sign, as one geometry. */
import { type BufferGeometry, Euler, MathUtils, Matrix4, Vector3 } from "three";
import { Mesher, paint } from "../../figures/simple/mesher";
import { type Shape, type Triple, times } from "../../figures/simple/shapes";
import { addCard } from "../life/cards";
import {
  BOARD,
  CART,
  type Fitting,
  FLAME,
  GANTRY,
  LAMP,
  LAMP_FOOT,
  LAMP_GLASS,
  LAMPLIGHT,
} from "./fittings";
import type { Track } from "./track";
import { LAMPS } from "./walk";

/** The first number of a vertex's tag. Those from `cart` on move with it. */
export const PART = {
  fixed: 0,
  lamp: 1,
  face: 2,
  lampGlow: 3,
  lampShadow: 4,
  cart: 5,
  load: 6,
  shadow: 7,
  loadGlow: 8,
  pause: 9,
} as const;

const SHADE = 0x140c20;
const DATA = [0x14c8ff, 0x2f7dff, 0x19e6c0];

/** Across, up and along the cart. */
const LOAD: Triple[] = [
  [-0.23, 1, -0.44],
  [0.23, 1.03, -0.43],
  [-0.23, 1.04, 0],
  [0.23, 1, 0.02],
  [-0.23, 1.01, 0.44],
  [0.23, 1.04, 0.44],
  [0.03, 1.44, -0.25],
  [-0.03, 1.44, 0.25],
  [0, 1.86, 0],
];

const BLOCK = 0.42;
/** Degrees of pitch and yaw for the five faces of a block that can be seen. */
const BLOCK_FACES = [...times(4, (side) => ({ pitch: 0, yaw: side * 90 })), { pitch: -90, yaw: 0 }];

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

export function boardCorners(track: Track): Vector3[] {
  const start = track.frameAt(0, new Matrix4());
  return times(4, (corner) => {
    const [u, v] = [(corner % 2) - 0.5, Math.floor(corner / 2) - 0.5];
    return new Vector3(u * BOARD.width, BOARD.middle + v * BOARD.height, 0).applyMatrix4(start);
  });
}

export function buildRailway(track: Track): BufferGeometry {
  const mesher = new Mesher();
  const add = (part: number, number: number, shapes: Shape[], frame?: Matrix4) => {
    mesher.tag.set([part, number, 0, 0]);
    mesher.add(shapes, frame);
  };
  const addFitting = (part: number, { wood, painted }: Fitting, frame?: Matrix4) => {
    add(part, 0, painted, frame);
    add(part, 1, wood, frame);
  };
  const start = track.frameAt(0, new Matrix4());
  addFitting(PART.fixed, GANTRY, start);
  mesher.tag.set([PART.face, 0]);
  for (const yaw of [0, 180]) {
    const frame = faceAt([0, BOARD.middle, 0], 0, yaw, 0.1).premultiply(start);
    addPanel(mesher, frame, BOARD.width, BOARD.height, 0xffffff);
  }

  const lamps = times(LAMPS, (lamp) => track.frameAt((lamp + 1) / LAMPS, new Matrix4()));
  for (const [lamp, frame] of lamps.entries()) {
    addFitting(PART.fixed, LAMP, frame);
    add(PART.lamp, lamp, [LAMP_GLASS], frame);
  }

  addFitting(PART.cart, CART);
  addLoad(mesher);
  mesher.tag.set([PART.shadow, 0]);
  addPanel(mesher, faceAt([0, 0, 0], -90, 0, 0.13), 1.9, 2.5, SHADE);
  mesher.tag.set([PART.lampShadow, 0]);
  for (const frame of lamps) {
    addPanel(mesher, faceAt(LAMP_FOOT, -90, 0, 0.05).premultiply(frame), 0.62, 0.62, SHADE);
  }

  // Cards are see-through, so they come after all that may lie behind them. Their tag has a radius.
  for (const [lamp, frame] of lamps.entries()) {
    mesher.tag.set([PART.lampGlow, lamp, 0.62, 0]);
    addCard(mesher, new Vector3(...FLAME).applyMatrix4(frame), paint(LAMPLIGHT));
  }
  mesher.tag.set([PART.loadGlow, 0, 1.15, 0]);
  addCard(mesher, new Vector3(0, 1.55, 0), paint(DATA[0] ?? 0));
  mesher.tag.set([PART.pause, 0, 0.6, 0]);
  addCard(mesher, new Vector3(0, 2.75, 0), paint(0xfdf5e2));
  return mesher.finish("tag");
}
