/** `assets/island/manifest.json`: every model, and where each stands. */
import manifestFile from "../../../../assets/island/manifest.json";

type Point = [number, number, number];

export interface Motion {
  kind: "spin" | "swing" | "slide" | "hour" | "minute" | "lowered";
  pivot: Point;
  axis: Point;
  /** Seconds. */
  period: number;
  /** Degrees of a swing, metres of a slide, or metres by which it is lowered less than the rest. */
  reach: number;
}

export interface Placement {
  at: Point;
  /** Degrees. */
  turn?: number;
  scale?: number;
  /** Metres of rise for each metre of X and of Z. */
  slope?: [number, number];
  /** The site or plot whose state it shows. */
  lot?: string;
  /**
   * Shown only while its plot is taken or vacant, the hotel has more or just so many floors, or the
   * soil is lowered.
   */
  when?: "taken" | "vacant" | "floor" | "roof" | "exploded";
  floors?: number;
}

export interface Model {
  name: string;
  casts: boolean;
  /** Whether it was baked alone, and so knows nothing of the lamps round it. */
  repeated: boolean;
  chimney: Point | null;
  motions: Motion[];
  placements: Placement[];
}

export const MODELS = manifestFile as unknown as Model[]; // JSON imports do not know tuples.
