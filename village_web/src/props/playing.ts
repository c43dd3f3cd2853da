/** What an effect is given to draw with, and the curves that effects share. */
import { MathUtils, type Vector3 } from "three";
import type { SceneFrame } from "../scene/frame";
import type { Effect, Layout } from "../wire.gen";
import type { Pieces } from "./pieces";
import type { Toy } from "./toys";

export interface Canvas {
  pieces: Pieces;
  frame: SceneFrame;
  layout: Layout;
}

export interface Playing extends Canvas {
  cue: Effect;
  /** Seconds since the cue's start, and until its end. */
  age: number;
  left: number;
  /** The cue's actor, if it is on stage. */
  toy: Toy | undefined;
}

export const TURN = Math.PI * 2;
export const { lerp, smoothstep } = MathUtils;

/** From 0 to 1, evenly, as a value goes from `start` to `end`. */
export function progress(value: number, start: number, end: number): number {
  return end > start ? MathUtils.clamp((value - start) / (end - start), 0, 1) : 1;
}

/** From 0 to 1, overshooting a little on the way. */
export function pop(share: number): number {
  const rest = share - 1;
  return 1 + rest * rest * (2.7 * rest + 1.7);
}

/** From 0 up to 1 and back, as a thrown thing goes. */
export function arc(share: number): number {
  return 4 * share * (1 - share);
}

/** The scale of a prop that shrinks away as its cue ends. */
export function leaving({ left }: Playing): number {
  return smoothstep(left, 0, 0.3);
}

/** Seconds from the cue's start to its first beat, or else to its end, or else `usual`. */
export function firstBeat({ cue }: Playing, usual: number): number {
  return cue.beats[0] ?? (cue.end === null ? usual : cue.end - cue.start);
}

/** Metres across a CSS pixel at a point. */
export function pixelAt({ camera, screenHeight }: SceneFrame, at: Vector3): number {
  const view = 2 * Math.tan(MathUtils.degToRad(camera.fov / 2));
  return (camera.position.distanceTo(at) * view) / screenHeight;
}
