export interface Allowance {
  /** How many plays are let through before there must be a quiet time. */
  most: number;
  /** Seconds in which nothing asks for the sound. */
  quiet: number;
  /** Requests within this many seconds of a play are one with it, as when a crowd cheers. */
  merge: number;
}

/** Silences a sound that keeps being asked for, until the asking has stopped for a while. */
export class Guard {
  private plays = 0;
  private askedAt = -Infinity;
  private playedAt = -Infinity;

  constructor(private allowance: Allowance) {}

  allows(now: number): boolean {
    const { most, quiet, merge } = this.allowance;
    if (now - this.askedAt >= quiet) this.plays = 0;
    this.askedAt = now;
    if (this.plays >= most || now - this.playedAt < merge) return false;
    this.plays++;
    this.playedAt = now;
    return true;
  }
}
