/** Gives a number from 0 up to 1, as `Math.random` does. */
export type Chance = () => number;
export type Range = readonly [low: number, high: number];

export const between = (chance: Chance, [low, high]: Range) => low + (high - low) * chance();

/** The same numbers for the same seed. */
export function seeded(seed: number): Chance {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    // Folding the high bits down hides the generator's lattice, which can be heard in noise.
    const mixed = Math.imul(state ^ (state >>> 15), 0x2c1b3c6d);
    return ((mixed ^ (mixed >>> 13)) >>> 0) / 2 ** 32;
  };
}
