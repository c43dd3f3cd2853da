import {
  bib,
  birdLimbs,
  cheekTufts,
  eyes,
  limbs,
  marking,
  markings,
  plush,
  pointedEars,
  roundEars,
  SNOUT_MOUTH,
  snout,
} from "./anatomy";
import { belt, bowTie, collar, hardHat, peakedCap, satchel, scarf, spectacles } from "./clothes";
import {
  BLUE,
  BLUSH,
  COCOA,
  CREAM,
  GOLD,
  GREEN,
  INK,
  LEATHER,
  ORANGE,
  PLUM,
  RED,
  SLATE,
  TEAL,
  WHITE,
  YELLOW,
} from "./palette";
import { BELL, LANTERN, POPCORN, STOWED_ROD } from "./props";
import type { Parts, Toy } from "./rig";
import {
  ball,
  bead,
  block,
  cone,
  disc,
  dome,
  drop,
  drum,
  pair,
  pip,
  type Shape,
  spike,
  type Triple,
  times,
} from "./shapes";

const FOX = 0xee7a2c;
const CORGI = 0xeba550;
const BEAVER = 0x985c34;
const TORTOISE = 0x9cc069;
const RACCOON = 0x9a9ba8;
const MOLE = 0x625a74;
const HEDGEHOG = 0xf0d2a4;
const QUILLS = 0x6e4a34;
const SQUIRREL = 0xc4542a;
const OWL = 0x93633f;
const OTTER = 0x83593f;

function resident(height: number, ...parts: Parts[]): Toy {
  return { scale: 1, height, mouth: SNOUT_MOUTH, parts };
}

function beak(): Parts {
  return {
    muzzle: [drop(ORANGE, [0, 0.02, 0.13], [0.14, 0.19, 0.11], [105, 0, 0])],
    gape: [pip(0xc4561c, [0, 0, -0.03], [0.1, 0.09, 0.1])],
  };
}

/** A fan of quills over the top of a ball, tipped back by `pitch` degrees. */
function quills(count: number, radius: number, pitch: number): Shape[] {
  return times(count, (index) => {
    const roll = (index / (count - 1) - 0.5) * 3.7;
    const back = (pitch * Math.PI) / 180;
    const up = Math.cos(roll) * radius * 0.9;
    const at: Triple = [-Math.sin(roll) * radius, up * Math.cos(back), -up * Math.sin(back) - 0.08];
    return spike(
      index % 2 ? QUILLS : 0x8d6444,
      at,
      [0.2, 0.28, 0.2],
      [-pitch, 0, (roll * 180) / Math.PI],
    );
  });
}

export const nora = resident(1.48, plush(FOX, BLUE), limbs(BLUE, COCOA), eyes(), snout(CREAM), {
  head: [
    ...markings(CREAM, [36, -26, 42, 24]),
    ...cheekTufts(CREAM),
    ...pointedEars(FOX, CREAM, 0.44),
    ...pair(spike(COCOA, [0.355, 0.515, -0.01], [0.15, 0.14, 0.1], [0, 0, -24])),
    ...peakedCap(BLUE, RED),
  ],
  body: [bib(CREAM, [0, 0, 20, 50]), ...satchel()],
  tail: [
    bead(FOX, [-0.13, 0.1, -0.18], [0.32, 0.54, 0.32], [-58, 35, 0]),
    drop(CREAM, [-0.26, 0.25, -0.37], [0.23, 0.3, 0.23], [-52, 35, 0]),
  ],
});

export const chick: Toy = {
  ...resident(1.4, plush(YELLOW), birdLimbs(0xf7bd2a, ORANGE), eyes(0.115), beak(), {
    head: times(3, (index) =>
      drop(YELLOW, [(index - 1) * 0.07, 0.38, 0.04], [0.1, 0.22, 0.1], [0, 0, (1 - index) * 32]),
    ),
    body: [ball(YELLOW, [0, 0, -0.03], [0.66, 0.6, 0.66])],
    tail: [drop(0xf7bd2a, [0, 0.14, -0.2], [0.22, 0.26, 0.12], [-55, 0, 0])],
  }),
  scale: 0.48,
};

export const snuggles: Toy = {
  ...resident(1.5, plush(CORGI), limbs(CORGI, WHITE), eyes(), snout(WHITE, INK, 0.105), {
    head: [
      marking(WHITE, [0, 12, 9, 44], 2),
      marking(WHITE, [0, -30, 60, 25]),
      ...pointedEars(CORGI, BLUSH, 0.5, 30),
    ],
    muzzle: [pip(0xf06a7c, [0.02, -0.1, 0.135], [0.07, 0.1, 0.04])],
    body: [
      bib(WHITE),
      collar(RED),
      spike(RED, [0, 0.08, 0.24], [0.3, 0.2, 0.1], [-12, 0, 180]),
      disc(GOLD, [0, 0.13, 0.3], 0.07),
    ],
    tail: [bead(WHITE, [0, 0.05, -0.1], 0.2)],
  }),
  scale: 0.84,
};

export const frank: Toy = {
  ...resident(
    1.45,
    plush(CREAM, GREEN),
    limbs(GREEN, SLATE),
    eyes(0.1, WHITE),
    snout(CREAM, INK, 0.115),
    {
      head: [
        ...markings(SLATE, [27, 24, 18, 46]),
        bead(SLATE, [0, 0.04, -0.15], [0.76, 0.64, 0.52]),
        ...markings(0xd9a05a, [25, 0, 9, 11], 2),
        ...roundEars(CREAM, SLATE, 0.19),
        ...peakedCap(GREEN, SLATE),
      ],
      body: [...scarf(RED), ...belt(LEATHER)],
      tail: [pip(0x8a8794, [0, 0, -0.1], [0.16, 0.16, 0.26])],
    },
  ),
  scale: 1.05,
  keepsake: { rightHand: LANTERN },
};

export const kai: Toy = {
  ...resident(
    1.42,
    plush(BEAVER, TEAL),
    limbs(BEAVER, COCOA),
    eyes(),
    snout(0xe2b988, INK, 0.115),
    {
      head: [
        ...roundEars(BEAVER, COCOA, 0.15, 0.34, 0.18),
        dome(0x8d9a54, [0, 0.37, 0], [0.44, 0.18, 0.42]),
        cone(0x7b8848, [0, 0.33, 0], [0.66, 0.16, 0.62]),
      ],
      muzzle: pair(block(WHITE, [0.028, -0.1, 0.16], [0.046, 0.085, 0.025])),
      body: [...pair(disc(GOLD, [0.11, 0.06, 0.25], 0.055))],
      tail: [bead(COCOA, [0.1, 0.02, -0.3], [0.42, 0.1, 0.68], [28, -22, 0])],
    },
  ),
  keepsake: { body: STOWED_ROD },
};

export const chesterfield: Toy = {
  ...resident(
    1.4,
    plush(TORTOISE),
    limbs(TORTOISE, 0x84a957),
    eyes(0.09),
    snout(TORTOISE, 0x5c7a3c, 0.04),
    {
      head: [
        ...spectacles(0.2, GOLD),
        dome(0x7d6650, [0, 0.33, 0.02], [0.5, 0.14, 0.5]),
        pip(0x6a5542, [0, 0.28, 0.24], [0.4, 0.05, 0.24]),
      ],
      body: [
        bib(0xf0dc9c, [0, -4, 46, 52]),
        ...bowTie(PLUM),
        dome(0x6b4a2a, [0, 0.06, -0.29], [0.82, 0.36, 0.8], [-90, 0, 0]),
        drum(0x8a6232, [0, 0.06, -0.1], [0.88, 0.08, 0.84], [90, 0, 0]),
        pip(0xb8893f, [0, 0.06, -0.45], [0.26, 0.26, 0.08]),
        ...times(5, (index) => {
          const [x, y] = [Math.sin(index * 1.257), Math.cos(index * 1.257)];
          return pip(
            0xb8893f,
            [x * 0.26, 0.06 + y * 0.25, -0.36],
            [0.22, 0.22, 0.09],
            [y * 38, -x * 38, 0],
          );
        }),
      ],
    },
  ),
  keepsake: { rightHand: LANTERN },
};

export const zelda: Toy = {
  ...resident(
    1.42,
    plush(RACCOON, 0xc23a5c),
    limbs(RACCOON, SLATE),
    eyes(0.1, WHITE),
    snout(WHITE),
    {
      head: [
        ...markings(WHITE, [27, 4, 30, 27]),
        ...markings(SLATE, [29, -2, 30, 16], 2),
        ...markings(CREAM, [25, 0, 9, 11], 3),
        ...cheekTufts(WHITE),
        ...pointedEars(SLATE, WHITE, 0.28, 30),
      ],
      body: [bib(CREAM, [0, 12, 16, 40]), ...bowTie(GOLD)],
      tail: times(5, (index) =>
        pip(
          index % 2 ? RACCOON : SLATE,
          [-index * 0.08, index * 0.07, -0.08 - index * 0.07],
          [0.3, 0.24, 0.3],
          [-55, 48, 0],
        ),
      ),
    },
  ),
  keepsake: { leftHand: POPCORN },
};

export const linda: Toy = {
  ...resident(
    1.42,
    plush(MOLE, 0xe8843c),
    limbs(MOLE, 0xf7b3ac),
    eyes(0.065),
    snout(0xd9b4b4, 0xf7788c, 0.16),
    {
      head: [
        ...markings(0xe6dcec, [25, 0, 13, 15]),
        ...spectacles(0.21, GOLD),
        ...hardHat(WHITE, 0.2),
        drum(YELLOW, [0, 0.31, 0.28], [0.13, 0.08, 0.13], [80, 0, 0]),
      ],
      body: [...belt(LEATHER)],
    },
  ),
  scale: 0.92,
  keepsake: {
    leftHand: [
      block(LEATHER, [0.05, 0.15, 0.08], [0.035, 0.6, 0.035], [0, 0, -16]),
      block(CREAM, [0.15, 0.38, 0.1], [0.22, 0.11, 0.03]),
      spike(RED, [0.31, 0.38, 0.1], [0.19, 0.12, 0.04], [0, 0, -90]),
    ],
  },
};

export const less: Toy = {
  ...resident(1.48, plush(HEDGEHOG, RED), limbs(RED, HEDGEHOG, COCOA), eyes(), snout(CREAM), {
    head: [
      bead(QUILLS, [0, 0.04, -0.11], [0.88, 0.74, 0.68]),
      ...quills(9, 0.46, -8),
      ...quills(8, 0.44, 32),
      ...quills(5, 0.38, 75),
      ...roundEars(HEDGEHOG, BLUSH, 0.13, 0.36, 0.12),
    ],
    body: [
      drop(WHITE, [0, 0.1, 0.25], [0.17, 0.24, 0.08], [-14, 0, 180]),
      ...belt(SLATE),
      ...quills(5, 0.26, 80),
    ],
  }),
  keepsake: { rightHand: BELL },
};

export const hazel = resident(
  1.5,
  plush(SQUIRREL, 0x5a58b0),
  limbs(0x5a58b0, SQUIRREL),
  eyes(0.115),
  snout(CREAM, COCOA, 0.065),
  {
    head: [
      marking(CREAM, [0, -32, 54, 22]),
      ...markings(CREAM, [25, 1, 13, 16], 2),
      ...pointedEars(SQUIRREL, BLUSH, 0.3, 12),
      ...pair(spike(COCOA, [0.28, 0.5, -0.01], [0.09, 0.2, 0.07], [0, 0, -16])),
    ],
    body: [
      collar(GOLD),
      disc(GOLD, [-0.08, 0, 0.262], 0.06),
      disc(GOLD, [0.1, -0.08, 0.25], 0.045),
    ],
    tail: [
      bead(SQUIRREL, [0.2, 0.26, -0.22], [0.46, 0.8, 0.4], [-14, 0, -26]),
      bead(0xdd7440, [0.4, 0.6, -0.3], [0.5, 0.44, 0.44]),
      pip(CREAM, [0.55, 0.45, -0.28], 0.24),
    ],
  },
);

export const hermes = resident(1.42, plush(OWL), birdLimbs(0x6f472c, GOLD), eyes(0.14), beak(), {
  head: [
    ...markings(CREAM, [25, -2, 28, 34]),
    ...markings(GOLD, [25, 0, 13, 16], 2),
    ...spectacles(0.28, GOLD),
    ...pair(drop(0x6f472c, [0.31, 0.3, 0.02], [0.19, 0.32, 0.13], [0, 0, -42])),
  ],
  body: [
    bib(CREAM, [0, -8, 42, 44]),
    ...times(3, (index) => bib(0xd9ad6c, [(index - 1) * 22, -4 - (index % 2) * 14, 8, 7], 2)),
    ...bowTie(TEAL),
  ],
  tail: [drop(0x6f472c, [0, -0.04, -0.14], [0.3, 0.34, 0.1], [-115, 0, 0])],
});

const pipTheOtter = resident(
  1.46,
  plush(OTTER),
  limbs(OTTER, COCOA),
  eyes(0.115),
  snout(CREAM, INK, 0.11),
  {
    head: [
      marking(0xe9d0ab, [0, -30, 60, 25]),
      ...roundEars(OTTER, COCOA, 0.13, 0.39, 0.07),
      dome(YELLOW, [0, 0.37, -0.03], [0.52, 0.24, 0.52], [-12, 0, 0]),
      dome(0xf5bd24, [0, 0.25, -0.1], [0.82, 0.13, 0.86], [-17, 0, 0]),
    ],
    muzzle: pair(
      block(WHITE, [0.2, 0.01, 0.1], [0.18, 0.012, 0.012], [0, 12, 10]),
      block(WHITE, [0.2, -0.04, 0.1], [0.18, 0.012, 0.012], [0, 12, -10]),
    ),
    body: [bib(0xe9d0ab), ...scarf(BLUE)],
    tail: [drop(OTTER, [0.12, -0.1, -0.28], [0.24, 0.7, 0.2], [-100, -25, 0])],
  },
);

// Here `pip` is a shape, and each export is named as its look is.
export { pipTheOtter as pip };
