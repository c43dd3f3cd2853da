/**
 * Pulses may set off only on a steady beat, and traffic decides what share of the beats are taken.
 * So a new rate adds or removes pulses, and never moves one.
 */
import { MathUtils } from "three";

export const BEATS_A_SECOND = 0.7;
export const METRES_A_BEAT = 10;
/** The share of beats taken, at and beyond these powers of ten of bytes a second. */
const QUIET = { power: 2, share: 0.08 };
const BUSY = { power: 8, share: 1 };

export function shareOfBeats(traffic: number | null): number {
  if (traffic === null || !(traffic > 0)) return 0;
  const power = MathUtils.clamp(Math.log10(traffic), QUIET.power, BUSY.power);
  const busyness = MathUtils.inverseLerp(QUIET.power, BUSY.power, power);
  // Squared, so that the idle chatter of forty containers leaves the wires calm.
  return MathUtils.lerp(QUIET.share, BUSY.share, busyness * busyness);
}
