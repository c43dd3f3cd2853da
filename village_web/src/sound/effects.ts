/** Every effect and its variants. Tunes keep to C, D, E, G and A, so that any two agree. */
import type { Allowance } from "./guard";
import {
  after,
  breath,
  bubble,
  handbell,
  marimba,
  musicBox,
  pad,
  puff,
  spring,
  squeak,
  steelBall,
  thud,
  tune,
  whistle,
  woodblock,
} from "./instruments";
import type { Note } from "./synth";

export interface SoundEffect {
  variants: Note[][];
  allowance: Allowance;
  /** The least share of its level that is heard, however far out of the picture it is. */
  carries: number;
}

const NEWS = { carries: 0.45, allowance: { most: 3, quiet: 30, merge: 1.5 } };
const EVENT = { carries: 0.2, allowance: { most: 4, quiet: 15, merge: 0.6 } };
const PLAY = { carries: 0, allowance: { most: 8, quiet: 12, merge: 0.3 } };

/** A cart's wheels on cobbles: the seconds at which they bump. */
const COBBLES = [0.2, 0.47, 0.62, 0.95, 1.21, 1.38, 1.7, 1.93, 2.12, 2.46, 2.7];

export const EFFECTS = {
  bell: {
    ...NEWS,
    variants: ["G5 G5 G5 G5", "A5 A5 - A5 A5", "E5 E5 E5", "C6 G5 C6 G5"].map((strokes) =>
      tune(handbell, strokes, 0.31, 0.2),
    ),
  },
  trouble: {
    ...NEWS,
    variants: ["E4 C4", "C5 A4", "G4 E4", "A4 G4 E4"].map((notes) =>
      tune(marimba, notes, 0.24, 0.2),
    ),
  },
  reveal: {
    ...NEWS,
    variants: [
      { run: "C5 E5 G5", chord: "E5 G5 C6" },
      { run: "G4 A4 D5", chord: "C5 E5 G5" },
      { run: "A4 C5 E5", chord: "D5 G5 D6" },
    ].map(({ run, chord }) => [
      ...tune(marimba, run, 0.12, 0.17),
      ...after(0.48, tune(handbell, chord, 0.02, 0.11)),
    ]),
  },
  mist: {
    ...NEWS,
    variants: [
      { chord: "C4 G4 E5", sparkle: "G5 A5 C6 D6 E6 - G6" },
      { chord: "A3 E4 C5", sparkle: "E5 A5 C6 - E6 D6 A6" },
      { chord: "G3 D4 A4", sparkle: "D5 G5 A5 D6 - E6 G6" },
    ].map(({ chord, sparkle }) => [
      ...breath([400, 1100, 1500, 700], 5, 0.018, 2),
      ...tune(pad, chord, 0.45, 0.05),
      ...after(1.2, tune(musicBox, sparkle, 0.3, 0.09)),
    ]),
  },
  wave: {
    ...EVENT,
    carries: 0,
    variants: ["G5 E5", "C5 G5", "E5 A5", "D5 E5 G5", "A5 G5"].map((notes) =>
      tune(squeak, notes, 0.19, 0.1),
    ),
  },
  cheer: {
    ...EVENT,
    variants: [
      { run: "C5 E5 G5 C6", voices: "E5 G5 C6" },
      { run: "G4 C5 D5 G5", voices: "D5 A5 G5" },
      { run: "A4 C5 E5 A5", voices: "C5 E5 A5" },
      { run: "E5 D5 G5 A5", voices: "G5 E5 C6" },
    ].map(({ run, voices }) => [
      ...tune(marimba, run, 0.085, 0.13),
      ...after(0.36, tune(squeak, voices, 0.1, 0.08)),
    ]),
  },
  parachute: {
    ...EVENT,
    variants: [
      "E6 C6 D6 A5 C6 G5",
      "G6 E6 - D6 C6 A5",
      "C6 D6 A5 G5 - E5",
      "D6 A5 C6 G5 A5 E5",
    ].map((notes) => [
      ...breath([300, 800, 450], 0.45, 0.06),
      ...after(0.3, breath([900, 700, 800, 500], 2.8, 0.008)),
      ...after(0.4, tune(musicBox, notes, 0.38, 0.1)),
    ]),
  },
  caught: {
    ...EVENT,
    variants: ["C5", "G4", "E5"].map((note) => [
      ...thud(210, 0.14),
      ...after(0.06, tune(marimba, note, 0, 0.11)),
    ]),
  },
  received: {
    ...EVENT,
    variants: [
      { hz: 190, notes: "G5 C6" },
      { hz: 170, notes: "E5 A5" },
      { hz: 215, notes: "D5 G5" },
    ].map(({ hz, notes }) => [
      ...thud(hz, 0.22),
      ...woodblock(hz * 2.4, 0.1),
      ...after(0.22, tune(musicBox, notes, 0.11, 0.09)),
    ]),
  },
  countdown: {
    carries: 0,
    allowance: { most: 20, quiet: 6, merge: 0.7 },
    variants: ["G5", "A5", "E5", "C6"].map((note) => tune(woodblock, note, 0, 0.15)),
  },
  blast: {
    ...EVENT,
    variants: [
      { hz: 150, coil: 290, bolts: "E6 - A6 D6 - - G6" },
      { hz: 175, coil: 390, bolts: "G6 D6 - - E6 - C6" },
      { hz: 135, coil: 340, bolts: "- C6 G6 - A6 E6" },
      { hz: 160, coil: 250, bolts: "A6 - E6 - C6 D6" },
    ].map(({ hz, coil, bolts }) => [
      ...thud(hz, 0.26),
      ...puff([650, 260, 140], 1.1, 0.2),
      ...after(0.22, spring(coil, 0.13)),
      ...after(0.5, tune(steelBall, bolts, 0.09, 0.07)),
    ]),
  },
  boule: {
    ...PLAY,
    variants: [200, 235, 270, 180].map((hz) => [
      ...thud(hz, 0.15),
      ...after(0.17, thud(hz * 1.15, 0.05)),
      ...after(0.1, breath([hz * 3.4, hz * 1.8], 1, 0.02, 3)),
    ]),
  },
  clack: {
    ...PLAY,
    variants: [1180, 1320, 1480, 1060].map((hz) => steelBall(hz, 0.09)),
  },
  float: {
    ...PLAY,
    variants: [380, 450, 520, 330].map((hz) => [
      ...bubble(hz, 0.14),
      ...after(0.11, bubble(hz * 1.6, 0.05)),
      ...breath([1300, 900], 0.35, 0.008),
    ]),
  },
  cart: {
    ...PLAY,
    variants: [
      { hz: 300, axle: 0.7 },
      { hz: 340, axle: 1.5 },
      { hz: 270, axle: 1.1 },
      { hz: 320, axle: 2 },
    ].map(({ hz, axle }) => [
      ...breath([hz, hz * 1.2, hz], 3.4, 0.014, 2.5),
      ...COBBLES.flatMap((at, bump) =>
        after((at * 300) / hz, woodblock(hz * (1 + 0.13 * (bump % 3)), bump % 2 ? 0.06 : 0.1)),
      ),
      ...after(axle, whistle([hz * 3.4, hz * 4, hz * 3.7], 0.22, 0.025)),
    ]),
  },
} satisfies Record<string, SoundEffect>;

export type SoundName = keyof typeof EFFECTS;
