/**
 * Where sun and moon are drawn.
 *
 * At street level each is in its true direction. From above, the real sky is out of the picture, so
 * they are painted on the backdrop instead: as far right or left as they truly are, and higher as
 * they climb.
 */
import { MathUtils, type PerspectiveCamera, Vector2, Vector3 } from "three";

export interface Disc {
  /** From -1 to 1 across the picture and up it. */
  at: Vector2;
  /** From 0 to 1. */
  opacity: number;
}

const forward = new Vector3();
const point = new Vector3();
const nudged = new Vector3();
const beside: Disc = { at: new Vector2(), opacity: 0 };

/** Degrees by which the picture's top edge is below the horizon. */
export function lookingDown(camera: PerspectiveCamera): number {
  return -MathUtils.radToDeg(Math.asin(camera.getWorldDirection(forward).y)) - camera.fov / 2;
}

export function placeDisc(direction: Vector3, camera: PerspectiveCamera, disc: Disc): Disc {
  const below = lookingDown(camera);
  const risen = MathUtils.smoothstep(direction.y, -0.02, 0.02);
  point.copy(direction).transformDirection(camera.matrixWorldInverse);
  if (below < 2) {
    disc.opacity = point.z < -0.1 ? risen : 0;
    point.applyMatrix4(camera.projectionMatrix);
    disc.at.set(point.x, point.y);
  } else {
    disc.opacity = risen * MathUtils.smoothstep(below, 2, 8);
    disc.at.set(point.x * 0.88, 0.3 + 0.56 * Math.tanh(direction.y * 3));
  }
  return disc;
}

/**
 * The sunlight on the moon's face: x right and y up on screen, z towards the viewer. Its z alone
 * sets the phase, and is -1 at new moon and 1 at full.
 */
export function moonlight(
  sun: Vector3,
  moon: Vector3,
  camera: PerspectiveCamera,
  disc: Disc,
  light: Vector3,
): Vector3 {
  const fullness = -sun.dot(moon);
  // A small step along the sky from the moon towards the sun, and where that lands on screen.
  nudged.copy(sun).addScaledVector(moon, fullness).setLength(0.01).add(moon).normalize();
  const step = placeDisc(nudged, camera, beside).at.sub(disc.at);
  step.setX(step.x * camera.aspect).setLength(Math.sqrt(Math.max(0, 1 - fullness ** 2)));
  return light.set(step.x, step.y, fullness);
}
