/** What every part of the scene is told, and the shape that each part has. */
import type { Color, Object3D, PerspectiveCamera, Vector3 } from "three";
import type { Cue } from "../player/cueBook";
import type { Effect } from "../quality";
import type { BuildingView, Phase, StorageView } from "../wire.gen";

/** The sky and the weather at one moment. */
export interface Sky {
  /** Unit vectors towards each, whether it is up or not. */
  sun: Vector3;
  moon: Vector3;
  /** Degrees above the horizon. */
  sunAltitude: number;
  isMorning: boolean;
  phase: Phase;
  /** Each from 0 to 1. */
  mist: number;
  drizzle: number;
}

/** The light that follows from the sky, for shaders that do not use the scene's lights. */
export interface Light {
  /** Towards whichever of sun and moon casts the shadows. */
  direction: Vector3;
  /** Linear colours that multiply the paint: from that light, from above and from below. */
  direct: Color;
  ambient: Color;
  bounce: Color;
  /** The backdrop's colours. */
  zenith: Color;
  haze: Color;
  horizon: Color;
  /** From 0 by day to 1 when lamps and windows are fully lit. */
  night: number;
}

export interface SceneFrame {
  /** Stage time in seconds. */
  time: number;
  /** Seconds since the last drawn frame, for fades. Zero while a script holds the clock. */
  delta: number;
  /** The server's wall clock. With `seed` it is the same for every viewer, so chance is drawn from it. */
  wall: number;
  seed: number;
  /** Local time of day, from 0 to 24. */
  hour: number;
  sky: Sky;
  light: Light;
  camera: PerspectiveCamera;
  /** The picture's height in CSS pixels. */
  screenHeight: number;
  reducedMotion: boolean;
  /** From 0 to 1: how far the soil and plinth have been lowered, of `EXPLODED_DROP` metres. */
  exploded: number;
  /** Every cue that is playing. */
  cues: Cue[];
  /** What the tier and the governor allow just now. */
  effects: ReadonlySet<Effect>;
}

export const EXPLODED_DROP = 13;
/** On the painted island, the soil's highest terrace is lowered this much less. */
export const TERRACES_RISE = 3.9;

export interface SceneFacts {
  /** A site with no view is shuttered, and a plot with none is a garden. */
  buildings: BuildingView[];
  storage: StorageView[];
}

/** One part of the scene. A frame is a function of the facts and the `SceneFrame`. */
export interface Layer {
  root: Object3D;
  show?(facts: SceneFacts): void;
  update(frame: SceneFrame): void;
}
