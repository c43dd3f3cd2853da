/** Roofs, windows and doors. A building stands at the origin with its door towards +Z. */
import { CylinderGeometry, IcosahedronGeometry, MathUtils, PlaneGeometry } from "three";
import {
  block,
  disc,
  moved,
  pair,
  type Shape,
  shaper,
  type Triple,
  times,
} from "../../figures/simple/shapes";
import type { Role } from "./paint";

export const TIMBER = 0x6b4128;
export const PLANK = 0xb47c45;
export const STONE = 0xb9ae9f;
export const PLASTER = 0xfaecd2;
export const IRON = 0x343440;
export const BRASS = 0xefbb45;
export const GLASS = 0x2c3550;

/** Shapes by the role that they play in showing a state. */
export type Model = Partial<Record<Role, Shape[]>>;

function faceted(form: CylinderGeometry) {
  const facets = form.toNonIndexed();
  facets.computeVertexNormals();
  return shaper(facets);
}

/** Faces +Z. */
export const sheet = shaper(new PlaneGeometry());
export const boulder = shaper(new IcosahedronGeometry(0.5, 0));
export const pyramid = faceted(new CylinderGeometry(0.02, Math.SQRT1_2, 1, 4).rotateY(Math.PI / 4));
export const mansard = faceted(new CylinderGeometry(0.5, Math.SQRT1_2, 1, 4).rotateY(Math.PI / 4));
/** A gable: a triangle that faces +Z, with depth. */
export const wedge = faceted(
  new CylinderGeometry(1, 1, 1, 3)
    .rotateX(-Math.PI / 2)
    .translate(0, -0.25, 0)
    .scale(1 / Math.sqrt(3), 1 / 1.5, 1),
);

export function shade(color: number, factor: number): number {
  const channel = (shift: number) => Math.min(255, ((color >> shift) & 255) * Math.sqrt(factor));
  return (channel(16) << 16) | (channel(8) << 8) | channel(0);
}

export function yawed(shapes: Shape[], degrees: number): Shape[] {
  const sin = Math.sin(MathUtils.degToRad(degrees));
  const cos = Math.cos(MathUtils.degToRad(degrees));
  if (degrees === 0) return shapes;
  return shapes.map(({ form, color, at, size, turn }) => ({
    form,
    color,
    size,
    at: [at[0] * cos + at[2] * sin, at[1], at[2] * cos - at[0] * sin],
    turn: [turn[0], turn[1] + degrees, turn[2]],
  }));
}

/** A pitched roof with its ridge along Z, laid in overlapping courses. */
export function roof(color: number, [span, rise, length]: Triple, eaves: number): Shape[] {
  const slope = MathUtils.radToDeg(Math.atan2(rise, span / 2));
  const overhang = 1 + 0.6 / span;
  const slant = Math.hypot(rise, span / 2) * overhang;
  const courses = Math.max(2, Math.round(slant / 0.7));
  const side = times(courses, (course) => {
    const down = ((course + 0.5) / courses) * overhang;
    const at: Triple = [(down * span) / 2, eaves + rise * (1 - down) + 0.12, 0];
    const size: Triple = [(slant / courses) * 1.12, 0.15, length + 0.55 + (course % 2) * 0.06];
    return block(shade(color, course % 2 ? 0.82 : 1), at, size, [0, 0, 8 - slope]);
  });
  const ridge = block(shade(color, 0.6), [0, eaves + rise + 0.12, 0], [0.28, 0.22, length + 0.7]);
  return [...pair(...side), ridge];
}

/** A window in the wall that faces `yaw`, given as though that wall were the front. */
export function casement(
  at: Triple,
  yaw: number,
  shutter: number,
  glass: Role = "pane",
  width = 0.62,
): Model[] {
  const place = (...shapes: Shape[]) => yawed(moved(shapes, at), yaw);
  const frame = place(
    sheet(0xfffaf0, [0, 0, 0.05], [width + 0.16, 0.98, 1]),
    sheet(TIMBER, [0, 0, 0.11], [0.05, 0.82, 1]),
    sheet(TIMBER, [0, 0.06, 0.11], [width, 0.05, 1]),
  );
  const closed = place(
    ...pair(sheet(shutter, [width / 4 + 0.03, 0, 0.14], [width / 2 + 0.04, 0.92, 1])),
    sheet(PLANK, [0, 0, 0.18], [width + 0.4, 0.15, 1], [0, 0, 24]),
  );
  const open = place(...pair(sheet(shutter, [width / 2 + 0.2, 0, 0.06], [0.22, 0.9, 1])));
  return [
    { wall: frame, openShutter: open, closedShutter: closed },
    { [glass]: place(sheet(GLASS, [0, 0, 0.08], [width, 0.82, 1])) },
  ];
}

export function door(color: number, z: number, width = 1, height = 1.3): Shape[] {
  return [
    block(STONE, [0, height / 2, z], [width + 0.3, height, 0.1]),
    disc(STONE, [0, height, z + 0.05], width + 0.3),
    sheet(color, [0, height / 2, z + 0.09], [width, height, 1]),
    disc(color, [0, height, z + 0.09], width),
    disc(BRASS, [width * 0.3, height * 0.6, z + 0.13], 0.12),
  ];
}
