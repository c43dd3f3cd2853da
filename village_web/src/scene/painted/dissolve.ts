/**
 * Fades a piece from one version to the other. First the new one appears over the old, and then the
 * old one fades from over the new. One of the two is always solid, so no wall is ever seen through.
 */
import type { Version } from "./files";
import type { Piece } from "./pieces";

const SECONDS = 0.6;
/** Triangles that may be see-through at once. Buildings come first, and the rest change at once. */
export const MOST_FADING = 90_000;

type Versions = ReadonlyMap<Piece, Version>;

export class Dissolve {
  private former = new Map<Piece, Version>();
  private progress = 1;

  get isUnderWay(): boolean {
    return this.progress < 1;
  }

  /** Whether the new versions are the solid ones by now. */
  get isPastHalf(): boolean {
    return this.progress >= 0.5;
  }

  /** Of the versions that are see-through. */
  get opacity(): number {
    return 1 - Math.abs(2 * this.progress - 1);
  }

  begin(before: Versions, after: Versions, trianglesOf: (piece: Piece) => number): void {
    this.former.clear();
    let spare = MOST_FADING;
    for (const [piece, version] of after) {
      const former = before.get(piece) ?? version;
      if (former === version || trianglesOf(piece) > spare) continue;
      spare -= trianglesOf(piece);
      this.former.set(piece, former);
    }
    this.progress = this.former.size > 0 ? 0 : 1;
  }

  /** Returns whether it has passed its middle or its end. With no time passing, it ends at once. */
  advance(delta: number): boolean {
    const halves = Math.floor(this.progress * 2);
    this.progress += delta / SECONDS;
    if (!(delta > 0 && this.isUnderWay)) this.end();
    return Math.floor(this.progress * 2) !== halves;
  }

  end(): void {
    this.progress = 1;
    this.former.clear();
  }

  solid(piece: Piece, chosen: Versions): Version | undefined {
    const version = chosen.get(piece);
    return version && !this.isPastHalf ? (this.former.get(piece) ?? version) : version;
  }

  seeThrough(piece: Piece, chosen: Versions): Version | undefined {
    const [former, version] = [this.former.get(piece), chosen.get(piece)];
    if (!former || !version || former === version) return undefined;
    return this.isPastHalf ? former : version;
  }
}
