/** Chooses which of the browser's frames to draw. A hidden page is given none. */

export const FRAME_RATES = { lively: 60, walking: 30, calm: 20 } as const;
export type Pace = keyof typeof FRAME_RATES;

/** A frame that comes this much early is still taken, since the browser's beat is uneven. */
const LEEWAY = 0.004;

export class Pacer {
  private request = 0;
  private drawnAt = -Infinity;
  private drewLast = false;
  private isHurried = false;

  constructor(
    private pace: () => Pace,
    private draw: () => void,
    /** Hears how long the browser took to come back after each drawn frame. */
    private measure: (interval: number, now: number) => void,
  ) {}

  start(): void {
    this.request = requestAnimationFrame((stamp) => {
      this.start();
      this.tick(stamp / 1000);
    });
  }

  stop(): void {
    cancelAnimationFrame(this.request);
  }

  /** Has the very next frame drawn, whatever the pace. */
  hurry(): void {
    this.isHurried = true;
  }

  tick(now: number): void {
    const since = now - this.drawnAt;
    if (this.drewLast) this.measure(since, now);
    const isDue = this.isHurried || since >= 1 / FRAME_RATES[this.pace()] - LEEWAY;
    this.drewLast = isDue && !document.hidden;
    if (!this.drewLast) return;
    this.isHurried = false;
    this.drawnAt = now;
    this.draw();
  }
}
