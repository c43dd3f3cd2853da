/** How each building state looks. States differ in shape and motion, never in colour alone. */
import type { BuildingState } from "../../wire.gen";

export interface Sign {
  /** An exclamation mark in a triangle, a cross in an octagon, and so on: see `signs.ts`. */
  emblem: "spinner" | "warning" | "cross" | "question";
  color: number;
  ink: number;
  /** Metres across. */
  size: number;
  /** Metres of bounce, radians of rocking, and how often a second. */
  bounce: number;
  rock: number;
  rate: number;
}

export interface Plume {
  /** From the chimney, from the whole roof, or drifting round the walls. */
  source: "chimney" | "roof" | "walls";
  color: number;
  opacity: number;
  puffs: number;
  /** Metres across a grown puff, and metres that it rises. */
  size: number;
  rise: number;
  /** Seconds that a puff lasts. */
  life: number;
}

export interface Appearance {
  /** How far the paint fades to grey, from 0 to 1. */
  dull: number;
  shut: boolean;
  windows: "dark" | "lit" | "waking" | "flickering";
  /** Whether its machinery, such as the mill wheel, runs. */
  running: boolean;
  /** A colour that throbs on the walls and the ground, in time with the sign. */
  alarm?: number;
  sign?: Sign;
  plume?: Plume;
}

export const APPEARANCES: Record<BuildingState, Appearance> = {
  shuttered: { dull: 0.5, shut: true, windows: "dark", running: false },
  fine: {
    dull: 0,
    shut: false,
    windows: "lit",
    running: true,
    plume: {
      source: "chimney",
      color: 0xffffff,
      opacity: 0.95,
      puffs: 7,
      size: 0.9,
      rise: 2.4,
      life: 6,
    },
  },
  starting: {
    dull: 0.1,
    shut: false,
    windows: "waking",
    running: false,
    sign: {
      emblem: "spinner",
      color: 0x1f7fe0,
      ink: 0xffffff,
      size: 2.7,
      bounce: 0,
      rock: 0,
      rate: 0.7,
    },
  },
  unhealthy: {
    dull: 0.15,
    shut: false,
    windows: "flickering",
    running: true,
    alarm: 0xffa600,
    sign: {
      emblem: "warning",
      color: 0xffc21a,
      ink: 0x2a1c10,
      size: 4,
      bounce: 0,
      rock: 0.24,
      rate: 0.8,
    },
    plume: {
      source: "chimney",
      color: 0x7d7364,
      opacity: 0.9,
      puffs: 8,
      size: 1.5,
      rise: 3.4,
      life: 4,
    },
  },
  down: {
    dull: 0.85,
    shut: false,
    windows: "dark",
    running: false,
    alarm: 0xff1a0d,
    sign: {
      emblem: "cross",
      color: 0xe8201a,
      ink: 0xffffff,
      size: 3.9,
      bounce: 0.9,
      rock: 0,
      rate: 1.1,
    },
    plume: {
      source: "roof",
      color: 0x3d3844,
      opacity: 0.95,
      puffs: 18,
      size: 2.7,
      rise: 6,
      life: 4.5,
    },
  },
  unknown: {
    dull: 0.7,
    shut: false,
    windows: "dark",
    running: false,
    sign: {
      emblem: "question",
      color: 0x6b6f8c,
      ink: 0xffffff,
      size: 2.8,
      bounce: 0.3,
      rock: 0.08,
      rate: 0.25,
    },
    plume: {
      source: "walls",
      color: 0xe6e8f2,
      opacity: 0.6,
      puffs: 22,
      size: 3.9,
      rise: 0.6,
      life: 16,
    },
  },
};
