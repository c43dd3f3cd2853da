/** Street furniture and trees. Below head height, each keeps within its footprint. */
import {
  ball,
  bead,
  block,
  cone,
  drum,
  hoop,
  pair,
  pip,
  type Shape,
  stick,
  times,
  tyre,
} from "../../figures/simple/shapes";
import type { Prop } from "../../wire.gen";
import {
  BRASS,
  IRON,
  type Model,
  PLANK,
  PLASTER,
  pyramid,
  STONE,
  shade,
  sheet,
  TIMBER,
} from "./kit";

const AWNINGS = [0xd8483a, 0x3e86c8, 0x3f9a5c];
const PRODUCE = [0xe2452f, 0xf5b52e, 0x7cb840, 0xf08a2c];

function broadleaf(leaf: number) {
  return ({ height }: Prop, chance: number): Model => {
    const crown = height * 0.52;
    const lobes = times(4, (lobe) => {
      const angle = chance * 6 + lobe * 1.57;
      const at = [
        Math.sin(angle) * crown * 0.34,
        height - crown * (0.72 - (lobe % 2) * 0.1),
        Math.cos(angle) * crown * 0.34,
      ] as const;
      return bead(shade(leaf, 0.72 + lobe * 0.07), at, crown * 0.64);
    });
    const trunk = stick(TIMBER, [0, height * 0.28, 0], [0.38, height * 0.7, 0.38]);
    return { scenery: [trunk, bead(leaf, [0, height - crown * 0.42, 0], crown * 0.86), ...lobes] };
  };
}

function fir({ height }: Prop, chance: number): Model {
  const tiers = times(4, (tier) => {
    const width = 2.3 - tier * 0.45;
    const color = shade(0x2f7d4c, 0.75 + tier * 0.12 + chance * 0.15);
    return cone(color, [0, height * (0.43 + tier * 0.14), 0], [width, height * 0.32, width]);
  });
  return { scenery: [stick(TIMBER, [0, 0.7, 0], [0.45, 2.2, 0.45]), ...tiers] };
}

function stall({ size: [width, depth], at }: Prop): Model {
  const cloth = AWNINGS[Math.abs(Math.round(at[0] / 3)) % AWNINGS.length] ?? 0;
  const stripes = times(7, (stripe): Shape[] => {
    const [x, color] = [((stripe - 3) * width) / 6.6, stripe % 2 ? PLASTER : cloth];
    return [
      block(color, [x, 2.2, -0.05], [width / 6.6, 0.06, depth + 0.1], [14, 0, 0]),
      sheet(color, [x, 1.95, depth / 2 - 0.02], [width / 6.6, 0.2, 1]),
    ];
  });
  const scenery = [
    block(PLANK, [0, 0.3, 0], [width - 0.1, 0.6, depth - 0.1]),
    ...[-0.4, 0.4].flatMap((z) =>
      pair(stick(TIMBER, [width / 2 - 0.1, 1.1, z], [0.09, 2.1, 0.09])),
    ),
    ...PRODUCE.map((color, heap) => pip(color, [(heap - 1.5) * 0.5, 0.68, 0.25], [0.44, 0.3, 0.5])),
    ...stripes,
  ];
  return { scenery };
}

export const PROPS: Record<Prop["kind"], (prop: Prop, chance: number) => Model> = {
  oak: broadleaf(0x62a83c),
  blossom: broadleaf(0xffaccb),
  autumn: broadleaf(0xf7a832),
  fir,
  bush: ({ size: [width] }) => ({
    scenery: [bead(0x4f9a3e, [0, 0.25, 0], [width, width * 0.9, width])],
  }),
  fence: ({ size: [width] }) => ({
    scenery: [
      ...times(3, (post) => block(PLASTER, [((post - 1) * width) / 2, 0.35, 0], [0.14, 0.9, 0.14])),
      ...times(2, (rail) => block(PLASTER, [0, 0.3 + rail * 0.3, 0], [width, 0.08, 0.06])),
    ],
  }),
  haystack: ({ size: [width], height }) => ({
    scenery: [cone(0xe3b04b, [0, height / 2 - 0.1, 0], [width, height, width])],
  }),
  stall,
  fountain: () => ({
    scenery: [
      drum(STONE, [0, 0.2, 0], [2.3, 0.4, 2.3]),
      hoop(PLASTER, [0, 0.44, 0], [2.4, 2.4, 2], [90, 0, 0]),
      drum(PLASTER, [0, 0.9, 0], [0.32, 1.6, 0.32]),
      cone(PLASTER, [0, 1.1, 0], [1.2, 0.35, 1.2], [180, 0, 0]),
      ball(BRASS, [0, 1.82, 0], 0.36),
    ],
    water: [
      drum(0x4fb4d8, [0, 0.42, 0], [2, 0.08, 2]),
      drum(0x7fd0e8, [0, 1.27, 0], [1.12, 0.04, 1.12]),
    ],
  }),
  notice_board: () => ({
    scenery: [
      ...pair(block(TIMBER, [0.72, 0.9, 0], [0.12, 1.8, 0.12])),
      block(PLANK, [0, 1.2, 0], [1.4, 0.95, 0.08]),
      block(0xcf4434, [0, 1.82, 0], [1.8, 0.1, 0.42], [15, 0, 0]),
      ...times(3, (note) =>
        sheet(PLASTER, [(note - 1) * 0.42, 1.2, 0.08], [0.3, 0.44, 1], [0, 0, note * 7 - 6]),
      ),
    ],
  }),
  maypole: ({ height }) => ({
    scenery: [
      ...times(14, (band) =>
        stick(
          band % 2 ? 0x4a8fdc : 0xffffff,
          [0, ((band + 0.5) * height) / 14, 0],
          [0.2, height / 14, 0.2],
        ),
      ),
      tyre(0x3f9a4c, [0, height - 1.4, 0], [1.3, 1.3, 1], [90, 0, 0]),
      pip(BRASS, [0, height, 0], 0.34),
    ],
  }),
  bench: ({ size: [width, depth] }) => ({
    scenery: [
      block(PLANK, [0, 0.325, 0], [width, 0.07, depth]),
      block(PLANK, [0, 0.65, -depth / 2], [width, 0.3, 0.05], [-10, 0, 0]),
      ...pair(
        block(IRON, [width / 2 - 0.15, 0.15, 0], [0.08, 0.3, depth - 0.06]),
        block(IRON, [width / 2 - 0.15, 0.45, -depth / 2], [0.08, 0.4, 0.05]),
      ),
    ],
  }),
  lamp: ({ height }) => ({
    scenery: [
      stick(IRON, [0, height / 2 - 0.3, 0], [0.13, height - 0.4, 0.13]),
      pyramid(IRON, [0, height - 0.08, 0], [0.48, 0.22, 0.48]),
    ],
    lamp: [block(0xffeebb, [0, height - 0.37, 0], [0.3, 0.38, 0.3])],
  }),
  pole: ({ height }) => ({
    scenery: [
      stick(0x8a5c38, [0, height / 2 - 0.1, 0], [0.17, height + 0.2, 0.17]),
      block(0x8a5c38, [0, height - 0.45, 0], [1, 0.1, 0.1]),
      ...pair(block(PLASTER, [0.4, height - 0.33, 0], [0.09, 0.15, 0.09])),
    ],
  }),
};
