/** Sheds effects one at a time on a slow device, subtle ones first, and tries them again later. */
import type { Effect } from "../quality";

const WINDOW_SECONDS = 2;
const FEWEST_FRAMES = 5;
/** An interval longer than this is a hidden tab or a sleeping device, and says nothing. */
const LONGEST_INTERVAL = 2;
const SLOW = 1 / 44;
/** Power saving holds every frame to exactly this. A device that struggles is less even. */
const CAP = 1 / 30;
const CAP_TOLERANCE = 0.004;
const SLOW_WINDOWS_TO_SHED = 2;
const FIRST_WAIT_SECONDS = 20;
/** An effect that proved too much waits this many times longer before its next try. */
const BACK_OFF = 5;

function isSlow(intervals: number[]): boolean {
  // The worst tenth is left out: one hitch, as when a model arrives, is no slow device.
  const usual = intervals.toSorted((a, b) => a - b).slice(0, Math.ceil(intervals.length * 0.9));
  const capped = usual.filter((interval) => Math.abs(interval - CAP) < CAP_TOLERANCE);
  const mean = usual.reduce((sum, interval) => sum + interval) / usual.length;
  return mean > SLOW && capped.length < usual.length * 0.9;
}

export class Governor {
  effects: ReadonlySet<Effect>;
  private shed = 0;
  private intervals: number[] = [];
  private windowStart: number | null = null;
  private slowWindows = 0;
  private fineSeconds = 0;
  private waits = new Map<number, number>();

  /** `allowed` is the tier's effects, in the order of shedding. */
  constructor(private allowed: readonly Effect[]) {
    this.effects = new Set(allowed);
  }

  /** Takes the seconds from a drawn frame to the browser's next. Returns whether effects changed. */
  measure(interval: number, now: number): boolean {
    if (interval > LONGEST_INTERVAL) {
      this.intervals = [];
      this.windowStart = null;
      return false;
    }
    this.windowStart ??= now;
    this.intervals.push(interval);
    const seconds = now - this.windowStart;
    if (seconds < WINDOW_SECONDS || this.intervals.length < FEWEST_FRAMES) return false;
    const slow = isSlow(this.intervals);
    this.intervals = [];
    this.windowStart = now;
    this.slowWindows = slow ? this.slowWindows + 1 : 0;
    this.fineSeconds = slow ? 0 : this.fineSeconds + seconds;

    if (this.slowWindows >= SLOW_WINDOWS_TO_SHED && this.shed < this.allowed.length) {
      const waited = this.waits.get(this.shed + 1);
      this.waits.set(this.shed + 1, waited ? waited * BACK_OFF : FIRST_WAIT_SECONDS);
      return this.settle(this.shed + 1);
    }
    const mayClimb = this.fineSeconds >= (this.waits.get(this.shed) ?? Infinity);
    return mayClimb && this.settle(this.shed - 1);
  }

  private settle(shed: number): true {
    this.shed = shed;
    this.effects = new Set(this.allowed.slice(shed));
    this.slowWindows = this.fineSeconds = 0;
    return true;
  }
}
