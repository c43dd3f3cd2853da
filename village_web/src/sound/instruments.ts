/** The toy box: each instrument gives the notes of one stroke. */
import type { Note } from "./synth";

export type Instrument = (hz: number, level: number) => Note[];
/** A multiple of the pitch, a share of the level, and seconds that it rings. */
type Overtone = [ratio: number, share: number, length: number];

/** Overtones above this are left out: they are what makes a chime tiring. */
const HIGHEST_HZ = 5200;
const SEMITONES = "C D EF G A B";

/** The frequency of a natural note, such as "A4". */
function pitch(name: string): number {
  const fromA4 = SEMITONES.indexOf(name.charAt(0)) - 9 + 12 * (Number(name.charAt(1)) - 4);
  return 440 * 2 ** (fromA4 / 12);
}

function struck(...overtones: Overtone[]): Instrument {
  return (hz, level) =>
    overtones
      .filter(([ratio]) => hz * ratio < HIGHEST_HZ)
      .map(([ratio, share, length]) => ({
        at: 0,
        length,
        level: level * share,
        hz: [hz * ratio],
        shape: "struck",
      }));
}

/** Its two lowest tones are slightly apart, and beat as a cast bell's do. */
export const handbell = struck(
  [1, 0.6, 2.2],
  [1.004, 0.25, 1.8],
  [2, 0.18, 1.1],
  [3.01, 0.16, 0.7],
  [4.2, 0.06, 0.3],
);
export const musicBox = struck([1, 0.85, 1.5], [2, 0.12, 0.7], [5.4, 0.04, 0.15]);
export const marimba = struck([1, 0.9, 0.7], [4, 0.12, 0.16]);
export const woodblock = struck([1, 0.8, 0.11], [1.58, 0.25, 0.07], [2.6, 0.1, 0.04]);
export const steelBall = struck([1, 0.6, 0.09], [1.47, 0.35, 0.06], [2.09, 0.15, 0.05]);

export const whistle = (hz: number[], length: number, level: number): Note[] => [
  { at: 0, length, level, hz, shape: "swell" },
];

export const breath = (hz: number[], length: number, level: number, noise = 1.2): Note[] => [
  { at: 0, length, level, hz, shape: "swell", noise },
];

export const puff = (hz: number[], length: number, level: number): Note[] => [
  { at: 0, length, level, hz, shape: "struck", noise: 0.8 },
];

/** A squeeze toy, which scoops up to its note. */
export const squeak: Instrument = (hz, level) => [
  ...whistle([hz * 0.84, hz, hz, hz], 0.2, level * 0.85),
  ...whistle([hz * 1.68, hz * 2, hz * 2, hz * 2], 0.2, level * 0.15),
];

export const pad: Instrument = (hz, level) => [
  ...whistle([hz], 3.6, level * 0.7),
  ...whistle([hz * 1.003], 3.6, level * 0.3),
];

/** A bubble's pitch rises as it nears the surface. */
export const bubble = (hz: number, level: number, length = 0.14): Note[] => [
  { at: 0, length, level, hz: [hz, hz * 2.1], shape: "struck" },
];

/** Something soft lands. The puff carries it on a speaker that is too small for the bass. */
export const thud: Instrument = (hz, level) => [
  { at: 0, length: 0.26, level: level * 0.8, hz: [hz, hz * 0.55], shape: "struck" },
  ...puff([hz * 3.5, hz * 2], 0.13, level * 0.6),
];

/** A coil that wobbles as it dies away. */
export const spring: Instrument = (hz, level) => {
  const wobble = Array.from({ length: 17 }, (_, turn) => hz * (turn % 2 ? 1.22 : 1) * 1.02 ** turn);
  return [{ at: 0, length: 0.9, level, hz: wobble, shape: "struck" }];
};

export const after = (seconds: number, notes: Note[]): Note[] =>
  notes.map((note) => ({ ...note, at: note.at + seconds }));

/** Plays note names such as "C5 - G5" one each `step` seconds. A dash is a rest. */
export function tune(instrument: Instrument, names: string, step: number, level: number): Note[] {
  return names
    .split(" ")
    .flatMap((name, beat) =>
      name === "-" ? [] : after(beat * step, instrument(pitch(name), level)),
    );
}
