/** Builds a house from a row of the table in `designs.ts`. */
import { block, pair, type Shape, type Triple, times } from "../../figures/simple/shapes";
import { casement, door, type Model, roof, STONE, shade, TIMBER, wedge, yawed } from "./kit";

export type Footprint = readonly [width: number, depth: number];

export interface Built {
  models: Model[];
  height: number;
  chimney?: Triple;
}

export interface House {
  wall: number;
  roof: number;
  /** The colour of the door and the shutters. */
  trim: number;
  eaves: number;
  ridge: number;
  /** Which way the gables look. */
  gable: "front" | "side";
  /** Windows across the front, on each floor from the ground up. */
  windows: number[];
  cladding?: "timber" | "boards";
  /** The top of a tower, if it has one. */
  height?: number;
  extras?: (front: number) => Model[];
}

const STOREY = 1.65;

function cladding(house: House, [width, depth]: Footprint): Shape[] {
  const { eaves } = house;
  if (house.cladding === "boards") {
    return times(Math.floor(eaves / 0.5), (row) =>
      block(shade(house.wall, 0.7), [0, 0.5 + row * 0.5, 0], [width + 0.05, 0.07, depth + 0.05]),
    );
  }
  const color = house.cladding ? TIMBER : shade(house.wall, 0.8);
  const posts = [-1, 1].flatMap((end) =>
    pair(
      block(color, [width / 2 - 0.07, eaves / 2, end * (depth / 2 - 0.07)], [0.22, eaves, 0.22]),
    ),
  );
  const levels = eaves > 3 ? [2.05, eaves - 0.1] : [eaves - 0.1];
  return [
    ...posts,
    ...levels.map((y) => block(color, [0, y, 0], [width + 0.1, 0.16, depth + 0.1])),
  ];
}

function windows(house: House, [width, depth]: Footprint): Model[] {
  return house.windows.flatMap((count, floor) => {
    const y = 1.25 + floor * STOREY;
    const front = times(count, (column) => {
      // On the ground floor they keep clear of the door.
      const reach = floor === 0 ? width / 2 - 0.72 : (width / 2) * (1 - 1 / count) * 0.9;
      const x = count === 1 ? 0 : ((column / (count - 1)) * 2 - 1) * reach;
      return casement([x, y, depth / 2], 0, house.trim, "pane", width < 4 ? 0.46 : 0.62);
    });
    if (y + 0.5 > house.eaves) return front;
    return [
      ...front,
      ...casement([0, y, width / 2], 90, house.trim),
      ...casement([0, y, width / 2], -90, house.trim),
      ...casement([0, y, depth / 2], 180, house.trim),
    ];
  });
}

export function buildHouse(house: House, plot: Footprint): Built {
  // Sills and steps stick out, and must stay within the plot.
  const [width, depth] = [plot[0] - 0.2, plot[1] - 0.3];
  const { eaves, ridge } = house;
  const rise = ridge - eaves;
  const attic: Triple = house.gable === "front" ? [width, rise, depth] : [depth, rise, width];
  const top = [
    wedge(house.wall, [0, eaves + rise / 2, 0], attic),
    ...roof(house.roof, attic, eaves),
  ];
  const [x, z] = [width * 0.27, -depth * 0.16];
  const wall = [
    block(STONE, [0, -0.8, 0], [width + 0.14, 2.4, depth + 0.14]),
    block(house.wall, [0, eaves / 2, 0], [width, eaves, depth]),
    ...cladding(house, [width, depth]),
    ...yawed(top, house.gable === "front" ? 0 : 90),
    ...door(house.trim, depth / 2 + 0.03, width < 4 ? 0.75 : 1),
    block(STONE, [x, ridge - rise * 0.35 + 0.3, z], [0.55, rise * 0.7, 0.55]),
    block(0x8f5a44, [x, ridge + 0.35, z], [0.7, 0.16, 0.7]),
  ];
  return {
    models: [{ wall }, ...windows(house, [width, depth]), ...(house.extras?.(depth / 2) ?? [])],
    height: house.height ?? ridge + 0.3,
    chimney: [x, ridge + 0.5, z],
  };
}
