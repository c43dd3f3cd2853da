/** The shapes of the cart, a lamp and the gantry. +Z is along the track, and +X is inland. */
import { RoundedBoxGeometry } from "three/addons/geometries/RoundedBoxGeometry.js";
import {
  bead,
  block,
  drum,
  ORIGIN,
  pair,
  pip,
  type Shape,
  shaper,
  stick,
  type Triple,
  times,
  turned,
} from "../../figures/simple/shapes";

/** Painted things have a sheen, and wooden ones a grain. */
export interface Fitting {
  wood: Shape[];
  painted: Shape[];
}

const [IRON, TIMBER, BRASS, RED, ENAMEL] = [0x3d3a46, 0x6b4028, 0xeab548, 0xc93a28, 0x2a6b55];
const PLANKS = [0xa8682f, 0xc98f4a, 0xb4773a];
export const LAMPLIGHT = 0xffd27a;

/** A box whose edges are rounded by the same amount, whatever its size. */
function plank(color: number, at: Triple, size: Triple, turn = ORIGIN): Shape {
  return shaper(new RoundedBoxGeometry(...size, 1, 0.03))(color, at, 1, turn);
}

/** Turns pairs of radius and height, in metres, about an upright through a point. */
function spun(color: number, at: Triple, sides: number, profile: number[][], turn = ORIGIN): Shape {
  return shaper(turned(sides, profile as [number, number][]))(color, at, 1, turn);
}

// biome-ignore format: one outline a line
const OUTLINES = {
  tyre: [[0.19, 0.07], [0.2, -0.06], [0.29, -0.06], [0.25, -0.02], [0.245, 0.07], [0.19, 0.07]],
  buffer: [[0.04, 0], [0.04, 0.1], [0.1, 0.11], [0.09, 0.15], [0, 0.17]],
  post: [[0.15, -0.1], [0.14, 0.06], [0.07, 0.14], [0.075, 0.26], [0.035, 0.33], [0.03, 0.8], [0.12, 0.9]],
  collar: [[0.035, 0.58], [0.062, 0.62], [0.035, 0.66]],
  glass: [[0.1, 0.89], [0.165, 1.21]],
  roof: [[0, 1.2], [0.235, 1.19], [0.23, 1.225], [0.1, 1.3], [0.02, 1.41]],
};

function wheel(z: number): Shape[] {
  const at: Triple = [0.39, 0.38, z];
  return [
    spun(IRON, at, 14, OUTLINES.tyre, [0, 0, -90]),
    ...times(3, (spoke) => block(RED, [0.42, 0.38, z], [0.05, 0.42, 0.06], [spoke * 60, 0, 0])),
    bead(BRASS, [0.44, 0.38, z], [0.14, 0.15, 0.15]),
  ];
}

/** The tub flares, so each row of planks stands further out. */
function planks(row: number): Shape[] {
  const [y, out] = [0.78 + row * 0.19, row * 0.035];
  return [
    ...pair(plank(PLANKS[row] ?? 0, [0.5 + out, y, 0], [0.08, 0.18, 1.5], [0, 0, -10])),
    ...[-1, 1].map((end) =>
      plank(PLANKS[row + 1] ?? 0, [0, y, end * 0.73], [1 + out * 2, 0.18, 0.08]),
    ),
  ];
}

function ironwork(end: number): Shape[] {
  const strap: Triple = [0.545, 0.86, end * 0.72];
  return [
    plank(RED, [0, 0.56, end * 0.82], [0.96, 0.17, 0.1]),
    drum(IRON, [0, 0.38, end * 0.45], [0.07, 0.8, 0.07], [0, 0, 90]),
    ...pair(
      plank(ENAMEL, strap, [0.12, 0.46, 0.16], [0, 0, -10]),
      pip(BRASS, [0.585, 1.11, end * 0.72], 0.11),
      ...times(2, (row) => pip(BRASS, [0.595 + row * 0.035, 0.78 + row * 0.19, end * 0.72], 0.055)),
      spun(BRASS, [0.3, 0.56, end * 0.86], 8, OUTLINES.buffer, [end * 90, 0, 0]),
      ...wheel(end * 0.45),
    ),
  ];
}

export const CART: Fitting = {
  wood: [
    plank(TIMBER, [0, 0.66, 0], [1.04, 0.08, 1.56]),
    block(TIMBER, [0, 0.8, 0], [0.98, 0.2, 1.42]),
    ...times(2, planks),
  ],
  painted: [
    ...pair(block(RED, [0.27, 0.55, 0], [0.08, 0.15, 1.6])),
    ...ironwork(-1),
    ...ironwork(1),
  ],
};

export const LAMP_FOOT: Triple = [0.92, 0, 0];
export const FLAME: Triple = [0.92, 1.05, 0];
const PANES = 6;

/** From the glass's foot to its head, along one of its corners. */
function glazingBar(corner: number): Shape {
  const angle = (corner / PANES) * Math.PI * 2;
  const at: Triple = [FLAME[0] + Math.sin(angle) * 0.135, FLAME[1], Math.cos(angle) * 0.135];
  return stick(ENAMEL, at, [0.026, 0.34, 0.026], [11.5, (corner / PANES) * 360, 0]);
}

export const LAMP_GLASS = spun(LAMPLIGHT, LAMP_FOOT, PANES, OUTLINES.glass);
export const LAMP: Fitting = {
  wood: [],
  painted: [
    spun(ENAMEL, LAMP_FOOT, 8, OUTLINES.post),
    spun(BRASS, LAMP_FOOT, 8, OUTLINES.collar),
    ...times(PANES, glazingBar),
    spun(RED, LAMP_FOOT, PANES, OUTLINES.roof),
    pip(BRASS, [FLAME[0], 1.43, 0], 0.08),
  ],
};

/** The sign bridges the start of the track, where it faces the overview. */
export const BOARD = { width: 3.1, height: 1.55, middle: 3.05 };
const EAVES = BOARD.middle + BOARD.height / 2 + 0.2;

export const GANTRY: Fitting = {
  wood: [
    plank(TIMBER, [0, BOARD.middle, 0], [BOARD.width + 0.2, BOARD.height + 0.2, 0.16]),
    ...pair(
      plank(TIMBER, [1.2, 1.1, 0], [0.18, 2.4, 0.15]),
      plank(TIMBER, [1, 2.02, 0], [0.1, 0.62, 0.1], [0, 0, 45]),
    ),
  ],
  painted: [
    ...[-1, 1].map((side) =>
      plank(RED, [0, EAVES, side * 0.15], [BOARD.width + 0.5, 0.07, 0.42], [side * 32, 0, 0]),
    ),
    ...pair(
      plank(0xaaa9b6, [1.2, 0.08, 0], [0.36, 0.36, 0.36]),
      bead(BRASS, [BOARD.width / 2 + 0.12, EAVES + 0.19, 0], 0.18),
    ),
  ],
};
