/** Coloured solids as plain data. Each form fills a unit box about its centre. */
import {
  BoxGeometry,
  type BufferGeometry,
  CircleGeometry,
  CylinderGeometry,
  LatheGeometry,
  SphereGeometry,
  TorusGeometry,
  Vector2,
} from "three";

export type Triple = readonly [number, number, number];

export interface Shape {
  form: BufferGeometry;
  color: number;
  at: Triple;
  size: Triple;
  /** Degrees about X, Y and Z, applied as roll, then pitch, then yaw. */
  turn: Triple;
}

export const ORIGIN: Triple = [0, 0, 0];

/** Makes the function that places a form. One number for the size means the same all round. */
export function shaper(form: BufferGeometry) {
  return (color: number, at: Triple, size: Triple | number, turn = ORIGIN): Shape => ({
    form,
    color,
    at,
    size: typeof size === "number" ? [size, size, size] : size,
    turn,
  });
}

/** Turns a profile of radius and height pairs, given from the bottom up, about the Y axis. */
export function turned(sides: number, profile: [number, number][]): BufferGeometry {
  const points = profile.map(([radius, height]) => new Vector2(radius, height));
  return new LatheGeometry(points, sides);
}

// Spheres, from the smoothest to the cheapest.
export const globe = shaper(new SphereGeometry(0.5, 16, 9));
export const ball = shaper(new SphereGeometry(0.5, 12, 7));
export const bead = shaper(new SphereGeometry(0.5, 8, 5));
export const pip = shaper(new SphereGeometry(0.5, 6, 3));

export const dome = shaper(
  new SphereGeometry(0.5, 12, 3, 0, Math.PI * 2, 0, Math.PI / 2)
    .scale(1, 2, 1)
    .translate(0, -0.5, 0),
);
export const block = shaper(new BoxGeometry());
export const drum = shaper(new CylinderGeometry(0.5, 0.5, 1, 12));
export const stick = shaper(new CylinderGeometry(0.5, 0.5, 1, 5, 1, true));
export const cone = shaper(new CylinderGeometry(0.02, 0.5, 1, 10, 1, true));
export const spike = shaper(new CylinderGeometry(0, 0.5, 1, 5, 1, true));
/** A plump cone, for ears, tufts and tails. */
export const drop = shaper(
  turned(7, [
    [0, -0.5],
    [0.5, -0.25],
    [0.38, 0.1],
    [0, 0.5],
  ]),
);

// These face +Z.
export const disc = shaper(new CircleGeometry(0.5, 10));
export const hoop = shaper(new TorusGeometry(0.44, 0.06, 3, 12));
export const tyre = shaper(new TorusGeometry(0.38, 0.12, 5, 10));
/** The upper half of a hoop. */
export const arch = shaper(new TorusGeometry(0.42, 0.11, 3, 5, Math.PI));

/** A box with soft corners: a sphere pushed out towards its bounds. */
export const cushion = shaper(squared(new SphereGeometry(0.5, 12, 8)));

function squared(sphere: BufferGeometry): BufferGeometry {
  const position = sphere.getAttribute("position").array;
  for (const [index, value] of position.entries()) {
    const share = Math.abs(value * 2);
    position[index] = share < 1e-6 ? 0 : (Math.sign(value) * share ** 0.42) / 2;
  }
  return sphere;
}

/** Shapes together with their mirror images across X. Their forms must be symmetrical. */
export function pair(...shapes: Shape[]): Shape[] {
  return [...shapes, ...shapes.map(mirrored)];
}

export function mirrored(shape: Shape): Shape {
  const [x, y, z] = shape.at;
  const [pitch, yaw, roll] = shape.turn;
  return { ...shape, at: [-x, y, z], turn: [pitch, -yaw, -roll] };
}

export function moved(shapes: Shape[], [x, y, z]: Triple): Shape[] {
  return shapes.map((shape) => ({
    ...shape,
    at: [shape.at[0] + x, shape.at[1] + y, shape.at[2] + z],
  }));
}

export function times<Item>(count: number, make: (index: number) => Item | Item[]): Item[] {
  return Array.from({ length: count }, (_, index) => index).flatMap(make);
}
