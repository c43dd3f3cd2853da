/** The buildings that are not plain houses. */
import {
  ball,
  bead,
  block,
  disc,
  dome,
  drum,
  hoop,
  pair,
  pip,
  stick,
  times,
} from "../../figures/simple/shapes";
import type { Built, Footprint } from "./house";
import {
  BRASS,
  boulder,
  casement,
  door,
  GLASS,
  IRON,
  type Model,
  mansard,
  PLANK,
  PLASTER,
  pyramid,
  roof,
  STONE,
  shade,
  sheet,
  TIMBER,
  wedge,
  yawed,
} from "./kit";

const ROOMS_ACROSS = 6;
const ROOMS_DEEP = 3;
const FEWEST_FLOORS = 2;
const MOST_FLOORS = 6;
const LOBBY = 2.3;
const FLOOR = 1.35;

/** Rooms fill the front from the bottom up, and then, at full height, the two sides. */
function hotel([plotWidth, plotDepth]: Footprint, rooms: boolean[]): Built {
  const [width, depth] = [plotWidth - 0.2, plotDepth - 0.3];
  const needed = Math.ceil(rooms.length / ROOMS_ACROSS);
  const floors = Math.min(Math.max(needed, FEWEST_FLOORS), MOST_FLOORS);
  const eaves = LOBBY + floors * FLOOR;
  const bays = [0, -90, 90].flatMap((yaw) => {
    const columns = yaw ? ROOMS_DEEP : ROOMS_ACROSS;
    return times(floors * columns, (bay) => {
      const x = ((bay % columns) - (columns - 1) / 2) * 1.12;
      const y = LOBBY + (Math.floor(bay / columns) + 0.5) * FLOOR;
      return { yaw, at: [x, y, (yaw ? width : depth) / 2] as const };
    });
  });
  const windows = bays.flatMap(({ at, yaw }, room): Model[] => {
    if (room < rooms.length)
      return casement(at, yaw, 0xe08aa4, rooms[room] ? "litRoom" : "wall", 0.5);
    return [{ wall: yawed([block(0xe6a0b0, at, [0.55, 0.8, 0.06])], yaw) }];
  });
  const wall = [
    block(0xc7778c, [0, LOBBY / 2 - 1, 0], [width + 0.1, LOBBY + 2, depth + 0.1]),
    block(0xfbcfcf, [0, eaves / 2, 0], [width, eaves, depth]),
    ...times(floors + 1, (floor) =>
      block(PLASTER, [0, LOBBY + floor * FLOOR, 0], [width + 0.25, 0.13, depth + 0.25]),
    ),
    mansard(0x6a56a8, [0, eaves + 0.75, 0], [width + 0.5, 1.5, depth + 0.5]),
    ...pair(
      block(0xfbcfcf, [width / 2 - 0.6, eaves + 0.5, depth / 2 - 0.6], 1.25),
      pyramid(0x6a56a8, [width / 2 - 0.6, eaves + 1.95, depth / 2 - 0.6], 1.65),
    ),
    ...times(3, (star) =>
      boulder(BRASS, [(star - 1) * 0.8, eaves + 1.85, 0.9], star === 1 ? 0.8 : 0.55),
    ),
    block(0xb8283c, [0, 2.1, depth / 2 + 0.35], [2.2, 0.18, 0.8], [14, 0, 0]),
    ...door(0x7a2438, depth / 2 + 0.08, 1.2),
  ];
  const pane = pair(block(GLASS, [1.3, 1.5, depth / 2 + 0.1], [0.25, 0.35, 0.2]));
  return {
    models: [{ wall, pane }, ...windows],
    height: eaves + 2.4,
    chimney: [1.5, eaves + 1.5, -0.6],
  };
}

function observatory(): Built {
  const wall = [
    drum(STONE, [0, -0.6, 0], [4, 2.2, 4]),
    drum(PLASTER, [0, 2, 0], [3.7, 4, 3.7]),
    drum(BRASS, [0, 4, 0], [4.1, 0.25, 4.1]),
    dome(0x35489c, [0, 5.05, 0], [3.9, 2, 3.9]),
    drum(BRASS, [0.75, 6, 0.95], [0.6, 2.4, 0.6], [48, 40, 0]),
    drum(IRON, [1.33, 6.8, 1.64], [0.78, 0.3, 0.78], [48, 40, 0]),
    ...door(0x35489c, 1.9),
  ];
  const windows = [-60, 0, 60, 180].flatMap((yaw) =>
    casement([0, yaw ? 2.3 : 3, 1.83], yaw, 0x35489c),
  );
  return { models: [{ wall }, ...windows], height: 6.8 };
}

function pigeonLoft(): Built {
  const wall = [
    block(STONE, [0, 1.4, 0], [2.1, 6.8, 2.4]),
    block(PLANK, [0, 4.9, 0.45], [2.9, 0.2, 3.5]),
    block(PLASTER, [0, 5.8, -0.1], [2.5, 1.7, 2.3]),
    pyramid(0xf0843a, [0, 7.4, -0.1], [3.3, 1.7, 3.1]),
    bead(0xffffff, [0, 8.35, -0.1], [0.55, 0.36, 0.32]),
    pip(0xffffff, [0.24, 8.56, -0.1], 0.22),
    ...door(TIMBER, 1.2, 0.8),
  ];
  const holes = [0, 90, -90].flatMap((yaw) =>
    yawed(
      times(3, (hole) => disc(GLASS, [(hole - 1) * 0.7, 6, yaw ? 1.29 : 1.09], 0.46)),
      yaw,
    ),
  );
  return { models: [{ wall, pane: holes }, ...casement([0, 3.2, 1.2], 0, 0xf0843a)], height: 8.4 };
}

function hut([width, depth]: Footprint, wall: number, top: number, height: number): Built {
  const eaves = height * 0.55;
  const attic = [width - 0.2, height - eaves - 0.2, depth - 0.2] as const;
  const scenery = [
    block(wall, [0, eaves / 2, 0], [attic[0], eaves, attic[2]]),
    wedge(wall, [0, eaves + attic[1] / 2, 0], attic),
    ...roof(top, attic, eaves),
    ...door(shade(TIMBER, 0.4), attic[2] / 2, 0.7, eaves * 0.6),
  ];
  return { models: [{ scenery }], height };
}

function robotDock(): Built {
  const scenery = [
    drum(0x8d97a5, [0, 0.15, 0], [2.4, 0.3, 2.4]),
    hoop(0xffcf33, [0, 0.3, 0], [2.3, 2.3, 0.8], [90, 0, 0]),
    dome(0xdfe7ee, [0, 0.8, -0.1], [1.8, 1, 1.8]),
    block(IRON, [0, 0.65, 0.55], [0.75, 0.7, 0.55]),
    stick(IRON, [0, 1.4, -0.1], [0.06, 0.4, 0.06]),
  ];
  const lamp = [
    bead(0x3fd0b8, [0, 1.6, -0.1], 0.24),
    sheet(0x3fd0b8, [0, 0.85, 0.86], [0.5, 0.1, 1]),
  ];
  return { models: [{ scenery, lamp }], height: 1.7 };
}

/** What a plot holds while it has no cottage. */
export function garden([width, depth]: Footprint, plot: number): Built {
  const crops = [0xf08a2c, 0x4f9a3c, 0xf27ca0, 0x86c04c, 0xffd84a];
  const scenery = [
    block(PLANK, [0, -0.6, 0], [width - 0.2, 1.5, depth - 0.2]),
    block(0x6b452c, [0, -0.55, 0], [width - 0.5, 1.5, depth - 0.5]),
    ...times(12, (plant) => {
      const row = Math.floor(plant / 4);
      const color = crops[(plot + row) % crops.length] ?? 0;
      return pip(color, [((plant % 4) - 1.5) * 0.64, 0.34, (row - 1) * 0.78], [0.52, 0.44, 0.52]);
    }),
    ...times(7, (post) =>
      block(PLASTER, [(post - 3) * 0.47, 0.45, 0.12 - depth / 2], [0.14, 0.8, 0.06]),
    ),
    block(PLASTER, [0, 0.6, 0.1 - depth / 2], [width - 0.2, 0.1, 0.05]),
  ];
  return { models: [{ scenery }], height: 0.8 };
}

/** The mill wheel, turning about X. */
export const WHEEL = [
  ...pair(hoop(PLANK, [0.25, 0, 0], [3, 3, 1.2], [0, 90, 0])),
  ...times(5, (spoke) => block(TIMBER, [0, 0, 0], [0.55, 3.1, 0.12], [spoke * 36, 0, 0])),
  ball(IRON, [0, 0, 0], [1.1, 0.5, 0.5]),
];

export const LANDMARKS: Record<string, (size: Footprint, rooms: boolean[]) => Built> = {
  hotel,
  observatory,
  pigeon_loft: pigeonLoft,
  robot_dock: robotDock,
  kennel: (size) => hut(size, 0xf2d7a4, 0xd8483a, 1.9),
  pips_hut: (size) => hut(size, 0x6fa8c8, 0xf5c73a, 2.6),
};
