/** What a toy holds or stands at. Paws stay level, so a held prop is drawn upright. */
import type { Activity } from "../../wire.gen";
import {
  CREAM,
  GOLD,
  GREEN,
  INK,
  LEATHER,
  RED,
  SKY,
  SLATE,
  STEEL,
  WHITE,
  WOOD,
  YELLOW,
} from "./palette";
import type { Parts } from "./rig";
import {
  bead,
  block,
  cone,
  disc,
  hoop,
  moved,
  pair,
  pip,
  type Shape,
  stick,
  type Triple,
  times,
} from "./shapes";

export const BELL = [
  stick(LEATHER, [0, 0.02, 0.05], [0.045, 0.18, 0.045]),
  cone(GOLD, [0, 0.17, 0.05], [0.25, 0.24, 0.25], [180, 0, 0]),
  pip(GOLD, [0, 0.28, 0.05], [0.26, 0.06, 0.26]),
];

export const LANTERN = [
  block(0xffe9a0, [0, -0.15, 0.05], [0.11, 0.14, 0.11]),
  cone(SLATE, [0, -0.05, 0.05], [0.2, 0.08, 0.2]),
  block(SLATE, [0, -0.23, 0.05], [0.14, 0.025, 0.14]),
];

export const POPCORN = [
  block(RED, [0, 0.04, 0.1], [0.15, 0.19, 0.15]),
  block(WHITE, [0, 0.04, 0.1], [0.05, 0.188, 0.156]),
  pip(0xfff0b8, [0, 0.15, 0.1], [0.2, 0.14, 0.2]),
];

const CLIPBOARD = [
  block(LEATHER, [-0.12, 0.04, 0.1], [0.3, 0.025, 0.32], [-14, 0, 0]),
  block(WHITE, [-0.12, 0.055, 0.1], [0.24, 0.02, 0.26], [-14, 0, 0]),
];

const MAGNIFIER = [
  stick(LEATHER, [0, 0.06, 0.06], [0.045, 0.2, 0.045]),
  hoop(GOLD, [0, 0.28, 0.08], [0.3, 0.3, 0.4]),
  pip(SKY, [0, 0.28, 0.08], [0.28, 0.28, 0.03]),
];

function letter(at: Triple, roll: number): Shape[] {
  const sealed = [
    block(WHITE, [0, 0, 0], [0.26, 0.18, 0.015], [0, 0, roll]),
    disc(RED, [0, 0, 0.01], 0.06),
  ];
  return moved(sealed, at);
}

export const PROPS: Partial<Record<Activity, Parts>> = {
  sleep: {},
  eat: {
    rightHand: [...pair(hoop(0xb8692a, [0.055, 0.1, 0.08], [0.19, 0.22, 0.7], [0, 0, -25]))],
  },
  fish: { rightHand: [stick(WOOD, [0, 0.36, 0.52], [0.035, 1.45, 0.035], [55, 0, 0])] },
  boule: { leftHand: [pip(STEEL, [0, -0.04, 0.07], 0.16)] },
  snowboard: { whole: [bead(RED, [0, 0.01, 0], [1.25, 0.07, 0.42])] },
  ring: { rightHand: BELL },
  sort: {
    leftHand: times(3, (index) =>
      letter([-0.03, 0.08 + index * 0.025, 0.12 - index * 0.025], index * 14),
    ),
    rightHand: letter([0, 0.09, 0.08], -10),
  },
  scan: {
    rightHand: [
      block(SLATE, [0, 0.07, 0.1], [0.14, 0.13, 0.24]),
      cone(0x7dffd4, [0, 0.07, 0.38], [0.34, 0.34, 0.06], [-90, 0, 0]),
      pip(0x7dffd4, [0, 0.07, 0.54], [0.36, 0.08, 0.08]),
    ],
  },
  tinker: {
    rightHand: [
      block(STEEL, [0, 0, 0.15], [0.05, 0.04, 0.32]),
      hoop(STEEL, [0, 0, 0.35], [0.15, 0.15, 0.5], [90, 0, 0]),
    ],
    ground: [
      block(RED, [0, 0.11, 0.5], [0.42, 0.22, 0.22]),
      hoop(GOLD, [0, 0.28, 0.5], [0.24, 0.24, 0.7]),
    ],
  },
  stamp: {
    leftHand: CLIPBOARD,
    rightHand: [
      pip(WOOD, [0, 0.06, 0.08], [0.09, 0.2, 0.09]),
      block(RED, [0, -0.06, 0.08], [0.15, 0.06, 0.12]),
    ],
  },
  type: {
    ground: [
      block(WOOD, [0, 0.19, 0.46], [0.44, 0.38, 0.3]),
      block(SLATE, [0, 0.395, 0.44], [0.42, 0.03, 0.28]),
      block(STEEL, [0, 0.52, 0.62], [0.42, 0.28, 0.025], [18, 0, 0]),
      pip(SKY, [0, 0.52, 0.63], [0.1, 0.1, 0.03], [18, 0, 0]),
    ],
  },
  carry: {
    body: [
      block(0xd9a566, [0, 0.02, 0.42], [0.42, 0.32, 0.34]),
      block(CREAM, [0, 0.02, 0.42], [0.07, 0.33, 0.35]),
    ],
  },
  hammer: {
    rightHand: [
      stick(WOOD, [0, 0, 0.16], [0.05, 0.42, 0.05], [90, 0, 0]),
      block(SLATE, [0, 0, 0.36], [0.12, 0.22, 0.12]),
    ],
    ground: [
      block(LEATHER, [-0.2, 0.1, 0.6], [0.26, 0.2, 0.26]),
      block(STEEL, [-0.2, 0.25, 0.6], [0.4, 0.1, 0.2]),
    ],
  },
  tick: {
    rightHand: [stick(YELLOW, [0, 0.03, 0.12], [0.045, 0.28, 0.045], [70, 0, 0])],
    ground: [
      block(WOOD, [-0.42, 0.45, 0.52], [0.06, 0.9, 0.03], [0, -55, 0]),
      block(WHITE, [-0.42, 0.68, 0.52], [0.44, 0.46, 0.05], [0, -55, 0]),
      block(GREEN, [-0.39, 0.7, 0.56], [0.26, 0.05, 0.07], [0, -55, 55]),
      block(GREEN, [-0.47, 0.65, 0.45], [0.14, 0.05, 0.07], [0, -55, -45]),
    ],
  },
  peer: { rightHand: MAGNIFIER },
  thumbs_up: { rightHand: [pip(CREAM, [0, 0.11, 0], [0.07, 0.17, 0.07])] },
  // These need both paws free, so a keepsake is put away.
  catch: {},
  yoga: {},
  hold_hat: {},
  push: {},
  cry: {},
};

export const STOWED_ROD = [
  stick(WOOD, [-0.3, 0.42, -0.3], [0.035, 1.35, 0.035], [-6, 0, 24]),
  stick(INK, [-0.575, 0.9, -0.37], [0.012, 0.26, 0.012]),
  pip(RED, [-0.575, 0.75, -0.37], 0.09),
];
