/** The shots that the page has heard of. */
import type { Shot } from "../wire.gen";

/** Enough for one that is playing, one that is dissolved to late, and one still to start. */
const KEPT = 4;
/** A shot whose keys ran out this long ago was left by a director who has stopped. */
const STALE_AFTER = 4;

export const startOf = (shot: Shot) => shot.keys[0]?.[0] ?? 0;
const endOf = (shot: Shot) => shot.keys.at(-1)?.[0] ?? 0;

export class Reel {
  private shots: Shot[] = [];

  replace(shots: Shot[]): void {
    this.shots = [...shots];
  }

  add(shots: Shot[]): void {
    if (shots.length > 0) this.shots = [...this.shots, ...shots].slice(-KEPT);
  }

  /** `from` gives the time at which a shot takes over. */
  at(time: number, from = startOf): Shot | undefined {
    const shot = this.shots.findLast((each) => from(each) <= time);
    return shot && time < endOf(shot) + STALE_AFTER ? shot : undefined;
  }
}
