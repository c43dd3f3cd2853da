/** The island's steady sounds. Each call is made up afresh, so that a bed has no loop to notice. */
import type { Sky } from "../scene/frame";
import type { Layout } from "../wire.gen";
import { between, type Chance, type Range } from "./chance";
import { after, breath, bubble, whistle, woodblock } from "./instruments";
import { LAYOUT, type Point, siteAt } from "./places";
import type { Note } from "./synth";

export interface Surroundings {
  sky: Pick<Sky, "sunAltitude" | "drizzle">;
  millRuns: boolean;
}

/** A band of noise that never stops, and wanders in pitch and level. */
export interface Wash {
  hz: Range;
  q: number;
  level: Range;
}

type Call = (chance: Chance) => Note[];

export interface Bed {
  /** From 0 to 1. */
  level(surroundings: Surroundings): number;
  /** Where it comes from. With none it is all around. */
  points: Point[];
  washes: Wash[];
  calls: Call[];
  /** Seconds from the start of one call to the next. */
  gap: Range;
}

const share = (value: number, [none, all]: Range) =>
  Math.min(1, Math.max(0, (value - none) / (all - none)));

interface Song {
  hz: Range;
  /** One syllable's glide, in multiples of its pitch. */
  glide: number[];
  length: number;
  step: number;
  syllables: Range;
  /** Each syllable's pitch is the last one's times something in this range. */
  drift: Range;
}

const SONGS: Song[] = [
  {
    hz: [2100, 2600],
    glide: [1, 1.3, 1.2],
    length: 0.1,
    step: 0.2,
    syllables: [2, 5],
    drift: [0.97, 1.03],
  },
  {
    hz: [2900, 3300],
    glide: [1.1, 0.9],
    length: 0.055,
    step: 0.085,
    syllables: [5, 11],
    drift: [0.96, 0.99],
  },
  {
    hz: [1600, 2000],
    glide: [0.9, 1.1, 1, 1.15],
    length: 0.17,
    step: 0.21,
    syllables: [3, 7],
    drift: [0.86, 1.18],
  },
  {
    hz: [2500, 2900],
    glide: [1.02, 1, 0.98],
    length: 0.3,
    step: 0.38,
    syllables: [2, 3],
    drift: [0.8, 0.86],
  },
  {
    hz: [480, 560],
    glide: [0.94, 1.04, 0.96],
    length: 0.34,
    step: 0.44,
    syllables: [2, 4],
    drift: [0.94, 1],
  },
];

function bird(song: Song): Call {
  return (chance) => {
    const notes: Note[] = [];
    const syllables = Math.floor(between(chance, song.syllables));
    const level = between(chance, [0.016, 0.036]);
    let hz = between(chance, song.hz);
    for (let index = 0; index < syllables; index++) {
      const glide = song.glide.map((ratio) => ratio * hz);
      const syllable = whistle(glide, song.length, level * between(chance, [0.6, 1]));
      notes.push(...after((index + chance() * 0.12) * song.step, syllable));
      hz *= between(chance, song.drift);
    }
    return notes;
  };
}

/** A few chirps of three pulses each, pitched lower than life, which is easier on the ear. */
function cricket(hz: number): Call {
  return (chance) => {
    const chirps = Math.floor(between(chance, [3, 8]));
    const step = between(chance, [0.42, 0.6]);
    const level = between(chance, [0.01, 0.018]);
    return [...Array(chirps).keys()].flatMap((chirp) => {
      const swell = Math.sin((Math.PI * (chirp + 1)) / (chirps + 1));
      const pulse = whistle([hz, hz * 0.98], 0.034, level * swell);
      return [0, 0.04, 0.08].flatMap((at) => after(chirp * step + at, pulse));
    });
  };
}

function drop(hz: Range, level: Range, length: number): Call {
  return (chance) => bubble(between(chance, hz), between(chance, level), length);
}

/** A paddle meets the water, and the wooden gear knocks behind it. */
function paddle(hz: number): Call {
  return (chance) => [
    ...breath([420, between(chance, [700, 950]), 500], 1.5, between(chance, [0.005, 0.011])),
    ...after(0.3, woodblock(hz * between(chance, [0.97, 1.03]), between(chance, [0.03, 0.055]))),
  ];
}

const course = ({ stream, water_level }: Layout) =>
  stream.points.map(([x, z]): Point => [x, water_level, z]);

export const BEDS = {
  birds: {
    level: ({ sky }) => share(sky.sunAltitude, [-5, 3]) * (1 - 0.75 * sky.drizzle),
    points: [],
    washes: [],
    calls: SONGS.map(bird),
    gap: [1.5, 8],
  },
  crickets: {
    level: ({ sky }) => share(sky.sunAltitude, [-1, -8]) * (1 - 0.75 * sky.drizzle),
    points: [],
    washes: [],
    calls: [2950, 3200, 3450, 3700].map(cricket),
    gap: [1.4, 4.5],
  },
  stream: {
    level: () => 1,
    points: course(LAYOUT),
    washes: [
      { hz: [320, 480], q: 1.4, level: [0.004, 0.008] },
      { hz: [800, 1400], q: 2, level: [0.002, 0.006] },
    ],
    calls: [
      drop([350, 600], [0.012, 0.04], 0.11),
      drop([550, 900], [0.01, 0.032], 0.08),
      drop([800, 1400], [0.006, 0.02], 0.06),
    ],
    gap: [0.03, 0.24],
  },
  mill: {
    level: ({ millRuns }) => Number(millRuns),
    points: [siteAt("mill")],
    washes: [{ hz: [130, 180], q: 1.5, level: [0.004, 0.007] }],
    calls: [196, 220, 262].map(paddle),
    gap: [1.05, 1.2],
  },
  drizzle: {
    level: ({ sky }) => sky.drizzle,
    points: [],
    washes: [
      { hz: [1800, 2400], q: 0.6, level: [0.005, 0.009] },
      { hz: [600, 900], q: 0.6, level: [0.004, 0.008] },
    ],
    calls: [
      drop([900, 1400], [0.008, 0.03], 0.04),
      drop([1400, 2000], [0.006, 0.022], 0.03),
      drop([1900, 2500], [0.005, 0.015], 0.025),
    ],
    gap: [0.04, 0.28],
  },
} satisfies Record<string, Bed>;
