/** Finds stage time from the stamps on messages. */

const SAMPLES_KEPT = 16;
/** The clock catches up by running at most this much fast or slow, which nobody can see. */
const SLEW = 0.05;
const JUMP_SECONDS = 1;

export class StageClock {
  private samples: number[] = [];
  private offset = 0;
  private readAt = 0;

  /** Starts afresh, as for a snapshot. */
  reset(stage: number, local: number): void {
    this.offset = stage - local;
    this.samples = [this.offset];
    this.readAt = local;
  }

  hear(stage: number, local: number): void {
    this.samples = [...this.samples.slice(1 - SAMPLES_KEPT), stage - local];
  }

  read(local: number): number {
    // The message that was quickest on the way gives the largest offset, and the truest.
    const error = Math.max(this.samples[0] ?? this.offset, ...this.samples) - this.offset;
    const most = Math.abs(error) > JUMP_SECONDS ? Infinity : (local - this.readAt) * SLEW;
    this.offset += Math.min(most, Math.max(-most, error));
    this.readAt = local;
    return local + this.offset;
  }
}
