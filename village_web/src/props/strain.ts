/** What the Workshop's load does to the building itself. Both islands read it from here. */
import { MathUtils } from "three";
import type { SceneFrame } from "../scene/frame";
import type { Strain } from "../wire.gen";

export const WORKSHOP = "workshop";
/** Turns a second. Any faster, and six spokes would strobe at a calm frame rate. */
const FLYWHEEL = { idle: 0.05, full: 0.9 };

function strainOf({ cues }: SceneFrame): Strain | undefined {
  return cues.find((cue) => cue.kind === "strain");
}

export function loadOf({ percent }: Strain): number {
  return MathUtils.clamp(percent / 100, 0, 1);
}

/** How many turns the flywheel has made under this load. With no load known it stands still. */
export function flywheelTurns(frame: SceneFrame): number {
  const strain = strainOf(frame);
  if (!strain || frame.reducedMotion) return 0;
  const speed = MathUtils.lerp(FLYWHEEL.idle, FLYWHEEL.full, loadOf(strain));
  return (frame.time - strain.start) * speed;
}

/** From 0 to 1. */
export function shakeOf(frame: SceneFrame): number {
  const strain = strainOf(frame);
  return strain?.shakes && !frame.reducedMotion ? loadOf(strain) : 0;
}

/** For a vertex shader that has `time`. It gives the metres by which a point is shaken. */
export const SHAKE_GLSL = /* glsl */ `
  uniform vec2 shaking; // Which site, and how hard.

  vec3 shaken(int site, bool isShutter) {
    if (site != int(shaking.x)) return vec3(0.0);
    float along = position.x + position.z;
    // The roof rattles like the lid of a pot.
    vec3 lid = vec3(sin(time * 23.0), 1.5 * abs(sin(time * 14.0 + along * 0.45)), sin(time * 19.0));
    vec3 shift = lid * 0.07 * smoothstep(2.7, 3.1, position.y);
    if (isShutter) shift += vec3(0.05, 0.06, 0.05) * sin(time * 27.0 + along * 3.0 + vec3(0.0, 1.5, 0.0));
    return shift * shaking.y;
  }
`;
