import type { BufferGeometry, Material, Mesh, Object3D, Vector3 } from "three";
import type { Activity, Expression } from "../wire.gen";

/** What a figure is doing at one moment. The player works it out from the cues and the time. */
export interface Performance {
  activity: Activity;
  /** Seconds since the activity began. */
  elapsed: number;
  /** What came before, to cross-fade from. */
  previous: { activity: Activity; elapsed: number } | null;
  /** Metres walked. Steps follow this and not the clock, so that feet never slide. */
  distance: number;
  /** Metres a second. */
  speed: number;
  expression: Expression;
  talking: boolean;
  /** Radians by which the head is turned from the body, the same way round as a heading. */
  glance?: number;
}

/** What a figure needs to know of the frame being drawn. */
export interface FigureFrame {
  /** Stage time in seconds. */
  time: number;
  /** Seconds since the last drawn frame, for springs. Zero after a seek. */
  delta: number;
  /** How tall the figure stands on screen, in pixels, for choosing its detail. */
  pixels: number;
  /** From 0 to 1: how much lamplight falls where it stands. */
  lamplight?: number;
  /** Set when larger figures have used up the frame's share of near models. */
  staysFar?: boolean;
}

/** Every tool that a kind of figure can hold. */
export interface Toolkit {
  geometries: BufferGeometry[];
  material: Material;
}

/** One character's model. Its feet are at the origin and it faces +Z; the caller places `root`. */
export interface Figure {
  readonly root: Object3D;
  /** Metres from the feet to the top of the head. */
  readonly height: number;
  /** Tools that are meshes of their own, which a caller may draw together. */
  readonly toolkit?: Toolkit;
  readonly tools?: Mesh[];
  /** Whether finer textures are on their way. */
  readonly isSharpening?: boolean;
  /** Also brings its world matrices up to date, and hides `root` if a throng draws it. */
  perform(performance: Performance, frame: FigureFrame): void;
  /** Takes an offset from a bone's joint into the world, as the figure was last posed. */
  pointOn(bone: string, offset: Vector3): Vector3;
  dispose(): void;
}
