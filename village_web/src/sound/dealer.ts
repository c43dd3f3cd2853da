import type { Chance } from "./chance";

/** Deals the numbers below `count` in shuffled rounds, and never the same one twice running. */
export class Dealer {
  private left: number[] = [];
  private last = -1;

  constructor(
    private count: number,
    private chance: Chance,
  ) {}

  deal(): number {
    if (this.left.length === 0) this.left = [...Array(this.count).keys()];
    const choices = this.left.filter((card) => card !== this.last);
    const dealt = choices[Math.floor(this.chance() * choices.length)] ?? 0;
    this.left = this.left.filter((card) => card !== dealt);
    this.last = dealt;
    return dealt;
  }
}
