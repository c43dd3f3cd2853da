/** When pulses set off. All travel at one speed, so a new rate never moves those under way. */
import { MathUtils } from "three";

export const METRES_A_SECOND = 5;
export const SLOTS = 12;
/** The distance of a slot with no pulse in it. */
export const EMPTY = 1e4;
/** Pulses a second, at and beyond these powers of ten of bytes a second. */
const QUIET = { power: 2, rate: 0.1 };
const BUSY = { power: 8, rate: 1.1 };
/** A longer gap between frames is a seek or a hidden tab, and the wire is filled afresh. */
const LONGEST_STEP = 2;

export function pulseRate(traffic: number | null): number {
  if (traffic === null || !(traffic > 0)) return 0;
  const power = MathUtils.clamp(Math.log10(traffic), QUIET.power, BUSY.power);
  return MathUtils.mapLinear(power, QUIET.power, BUSY.power, QUIET.rate, BUSY.rate);
}

export class PulseTrain {
  private rate = 0;
  private nextSlot = 0;
  private isFresh = true;

  /**
   * `travelled` has the metres that each slot's pulse has gone. `charge` is how nearly the next one
   * is due, from 0 to 1, and keeps buildings with the same traffic out of step.
   */
  constructor(
    readonly travelled: Float32Array,
    private charge: number,
  ) {
    travelled.fill(EMPTY);
  }

  setTraffic(traffic: number | null): void {
    this.rate = pulseRate(traffic);
    if (this.rate === 0) this.travelled.fill(EMPTY);
  }

  advance(seconds: number): void {
    if (this.rate === 0) return;
    if (this.isFresh || Math.abs(seconds) > LONGEST_STEP) {
      this.fill();
      return;
    }
    if (seconds <= 0) return;
    const { travelled } = this;
    for (let slot = 0; slot < SLOTS; slot++) {
      travelled[slot] = Math.min((travelled[slot] ?? EMPTY) + seconds * METRES_A_SECOND, EMPTY);
    }
    this.charge += seconds * this.rate;
    while (this.charge >= 1) {
      this.charge -= 1;
      this.emit(this.charge);
    }
  }

  /** As if the present rate had held for ever. */
  fill(): void {
    if (this.rate === 0) return;
    this.isFresh = false;
    for (let earlier = SLOTS - 1; earlier >= 0; earlier--) this.emit(this.charge + earlier);
  }

  private emit(intervalsAgo: number): void {
    this.travelled[this.nextSlot] = (intervalsAgo / this.rate) * METRES_A_SECOND;
    this.nextSlot = (this.nextSlot + 1) % SLOTS;
  }
}
