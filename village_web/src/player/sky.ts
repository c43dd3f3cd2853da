/** The sky at a moment: a pure function of its cue and the time. */
import { MathUtils, Vector3 } from "three";
import type { Sky } from "../scene/frame";
import type { Sky as SkyCue, SkyKey } from "../wire.gen";

/** A fine mid-morning, for the page behind the sign-in form. */
const FAIR: SkyKey = { sun: [135, 38], moon: [0, -30], phase: "day", mist: 0, drizzle: 0 };

const other = new Vector3();

/** North is -Z and east is +X. */
export function towards([azimuth, altitude]: SkyKey["sun"], target = new Vector3()): Vector3 {
  const [around, up] = [MathUtils.degToRad(azimuth), MathUtils.degToRad(altitude)];
  return target.set(
    Math.sin(around) * Math.cos(up),
    Math.sin(up),
    -Math.cos(around) * Math.cos(up),
  );
}

export function createSky(): Sky {
  const sky = { sun: new Vector3(), moon: new Vector3(), sunAltitude: 0, isMorning: true };
  return readSky(undefined, 0, { ...sky, phase: "day", mist: 0, drizzle: 0 });
}

export function readSky(cue: SkyCue | undefined, time: number, sky: Sky): Sky {
  const last = (cue?.keys.length ?? 1) - 1;
  const steps = cue ? MathUtils.clamp((time - cue.start) / cue.step, 0, last) : 0;
  const from = cue?.keys[Math.floor(steps)] ?? FAIR;
  const to = cue?.keys[Math.ceil(steps)] ?? FAIR;
  const share = steps % 1;
  // Directions are blended, and not angles, which leap as a body passes north or overhead.
  towards(from.sun, sky.sun).lerp(towards(to.sun, other), share).normalize();
  towards(from.moon, sky.moon).lerp(towards(to.moon, other), share).normalize();
  sky.sunAltitude = MathUtils.radToDeg(Math.asin(sky.sun.y));
  sky.isMorning = sky.sun.x > 0;
  sky.phase = from.phase;
  sky.mist = MathUtils.lerp(from.mist, to.mist, share);
  sky.drizzle = MathUtils.lerp(from.drizzle, to.drizzle, share);
  return sky;
}
