/** The houses, each with its own roof colour and its own sign of what it is for. */
import {
  block,
  cone,
  disc,
  drum,
  hoop,
  pair,
  pip,
  shaper,
  spike,
  stick,
  times,
  turned,
} from "../../figures/simple/shapes";
import type { House } from "./house";
import {
  BRASS,
  casement,
  door,
  GLASS,
  IRON,
  type Model,
  PLANK,
  PLASTER,
  pyramid,
  STONE,
  sheet,
  TIMBER,
  wedge,
} from "./kit";

const RED = 0xcf4434;
const TEAL = 0x2c9488;
const WHITE = 0xfffaf0;

// biome-ignore format: a profile reads best on one line
const onion = shaper(turned(10, [[0.3, -0.5], [0.48, -0.34], [0.5, -0.2], [0.36, -0.02], [0.12, 0.16], [0.04, 0.34], [0, 0.5]]));

function clockTower(front: number): Model[] {
  const z = front - 0.95;
  const face = z + 1.1;
  const wall = [
    block(PLASTER, [0, 4.1, z], [2.1, 8.2, 2.2]),
    ...[4.9, 8.2].map((y) => block(STONE, [0, y, z], [2.35, 0.22, 2.45])),
    onion(0x45b394, [0, 9.8, z], [2.9, 3.1, 2.9]),
    pip(BRASS, [0, 11.3, z], 0.4),
    hoop(BRASS, [0, 6.9, face + 0.04], 1.6),
    disc(WHITE, [0, 6.9, face + 0.04], 1.5),
    sheet(IRON, [0, 7.15, face + 0.09], [0.1, 0.55, 1]),
    sheet(IRON, [0.17, 6.82, face + 0.09], [0.42, 0.1, 1], [0, 0, -25]),
    ...door(RED, face, 1.2, 1.4),
  ];
  const wings = [-2.98, -1.75, 1.75, 2.98].flatMap((x) => casement([x, 2.9, front], 0, RED));
  return [{ wall }, ...wings, ...casement([0, 2.9, face], 0, RED)];
}

function envelope(front: number): Model[] {
  const wall = [
    block(0xffcf33, [0, 2.85, front + 0.1], [1.15, 0.85, 0.12]),
    ...pair(sheet(TIMBER, [0.26, 2.98, front + 0.2], [0.68, 0.07, 1], [0, 0, 38])),
  ];
  return [{ wall }];
}

function marquee(front: number): Model[] {
  const wall = [
    block(RED, [0, 2.25, front + 0.25], [4.2, 0.3, 0.9]),
    block(0x24504a, [0, 3.1, front + 0.1], [3.4, 1.1, 0.2]),
    spike(BRASS, [0, 3.1, front + 0.22], [0.8, 0.7, 0.1], [0, 0, -90]),
    ...pair(
      drum(IRON, [0.72, 6.6, front], [1.4, 0.25, 1.4], [90, 0, 0]),
      ...times(4, (hole) =>
        disc(
          WHITE,
          [0.72 + Math.sin(hole * 1.57) * 0.38, 6.6 + Math.cos(hole * 1.57) * 0.38, front + 0.16],
          0.34,
        ),
      ),
    ),
  ];
  const pane = times(9, (bulb) => block(0x8a7a55, [(bulb - 4) * 0.48, 2.25, front + 0.72], 0.17));
  return [{ wall, pane }];
}

function portico(front: number): Model[] {
  const wall = [
    ...pair(...[0.82, 2.1].map((x) => drum(WHITE, [x, 1.85, front], [0.3, 3.7, 0.3]))),
    block(WHITE, [0, 3.8, front], [4.8, 0.3, 0.45]),
    wedge(WHITE, [0, 4.55, front - 0.7], [4.6, 1.25, 1.8]),
    ...pair(sheet(RED, [0.24, 4.35, front + 0.24], [0.42, 0.5, 1], [0, 0, 10])),
  ];
  return [{ wall }];
}

function forge(front: number): Model[] {
  const wall = [
    drum(0xa04e36, [1.57, 4.4, -0.66], [1, 3.6, 1]),
    drum(IRON, [1.57, 6.1, -0.66], [1.15, 0.3, 1.15]),
    hoop(BRASS, [0, 3.2, front + 0.12], [1.3, 1.3, 2]),
    ...times(4, (spoke) =>
      block(BRASS, [0, 3.2, front + 0.1], [1.65, 0.17, 0.12], [0, 0, spoke * 45]),
    ),
  ];
  return [{ wall }];
}

function hoist(front: number): Model[] {
  const wall = [
    block(TIMBER, [0, 4.6, front + 0.4], [0.2, 0.2, 1.2]),
    stick(IRON, [0, 4.2, front + 0.85], [0.05, 0.8, 0.05]),
    block(0xe0b070, [0, 3.55, front + 0.85], 0.65, [0, 25, 0]),
  ];
  return [{ wall }];
}

function turrets(front: number): Model[] {
  const wall = pair(
    drum(0xc9c2b8, [1.35, 3.1, front - 0.45], [1.15, 2, 1.15]),
    cone(0x4a5468, [1.35, 4.8, front - 0.45], [1.55, 1.5, 1.55]),
  );
  return [{ wall: [...wall, pyramid(RED, [0, 2.6, front + 0.05], [0.7, 0.8, 0.2], [0, 0, 180])] }];
}

function signposts(): Model[] {
  const arms = [RED, BRASS, WHITE].map((color, arm) =>
    block(
      color,
      [-0.7 + (arm % 2 ? 0.3 : -0.3), 4.1 + arm * 0.35, 0.3],
      [0.95, 0.24, 0.08],
      [0, arm * 20 - 20, 0],
    ),
  );
  return [{ wall: [stick(TIMBER, [-0.7, 4, 0.25], [0.12, 2, 0.12]), ...arms] }];
}

function solarPanels(): Model[] {
  const panels = times(3, (panel) =>
    block(GLASS, [(panel - 1) * 1.2, 3.75, 1.05], [1.05, 0.08, 1.5], [45, 0, 0]),
  );
  return [{ wall: [...panels, cone(WHITE, [-1.3, 4.95, 0], [0.95, 0.3, 0.95], [235, 0, 0])] }];
}

// biome-ignore format: a table
export const HOUSES: Record<string, House> = {
  town_hall: {
    wall: 0xf3dfc0, roof: 0x3e6db5, trim: RED, eaves: 3.9, ridge: 6.4, height: 11.5,
    gable: "side", windows: [2, 0], extras: clockTower,
  },
  post_office: {
    wall: PLASTER, roof: 0xdd5a35, trim: TEAL, eaves: 3.8, ridge: 6.8,
    gable: "front", windows: [2, 2, 1], cladding: "timber", extras: envelope,
  },
  cinema: {
    wall: 0xf79a8e, roof: 0x96345a, trim: TEAL, eaves: 4, ridge: 6.2, height: 7.3,
    gable: "front", windows: [2, 0, 1], extras: marquee,
  },
  mill: {
    wall: PLANK, roof: 0xeab23e, trim: RED, eaves: 2.6, ridge: 5.3,
    gable: "front", windows: [2, 1], cladding: "boards",
  },
  library: {
    wall: 0xe9cf9a, roof: 0x3f8a5c, trim: 0x8a3a3a, eaves: 3.8, ridge: 5.9,
    gable: "side", windows: [2, 3], extras: portico,
  },
  workshop: {
    wall: 0xc26d4c, roof: 0x5d6b7a, trim: 0x2f5d7c, eaves: 2.7, ridge: 5.4, height: 6.2,
    gable: "front", windows: [4], cladding: "boards", extras: forge,
  },
  storehouse: {
    wall: 0xc24a3a, roof: 0x8a6240, trim: WHITE, eaves: 3, ridge: 5.2,
    gable: "front", windows: [2, 1], cladding: "boards", extras: hoist,
  },
  gatehouse: {
    wall: 0xc9c2b8, roof: 0x4a5468, trim: TIMBER, eaves: 3, ridge: 4.4, height: 5.4,
    gable: "side", windows: [2], extras: turrets,
  },
  bridge_house: {
    wall: 0xfbe08f, roof: 0x2fa3a8, trim: RED, eaves: 2.3, ridge: 4, height: 4.9,
    gable: "front", windows: [2, 1], cladding: "timber", extras: signposts,
  },
  smart_cottage: {
    wall: WHITE, roof: 0x8fc7e8, trim: 0xf08a3c, eaves: 2.7, ridge: 4.5, height: 5.2,
    gable: "side", windows: [2], extras: solarPanels,
  },
};

const COTTAGE_ROOFS = [
  0xd9703c, 0x7a68b8, 0xc94a5a, 0x4f8fc0, 0xd6a23c, 0x4c9a78, 0xb85c8c, 0x9c5a3c,
];

export function cottage(plot: number): House {
  return {
    wall: plot % 3 ? PLASTER : 0xf9d9c0,
    roof: COTTAGE_ROOFS[plot % COTTAGE_ROOFS.length] ?? RED,
    trim: plot % 2 ? RED : TEAL,
    eaves: 2.15,
    ridge: 3.85,
    gable: plot % 2 ? "side" : "front",
    windows: plot % 2 ? [2] : [2, 1],
    cladding: "timber",
  };
}
