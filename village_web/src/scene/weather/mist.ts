/** Sheets of mist, knee high, over water and lawns. They keep off every building. */
import { MathUtils, Vector3 } from "three";
import { type Mesher, paint } from "../../figures/simple/mesher";
import type { Layout, Site } from "../../wire.gen";
import { distance, shoreDistance, turfHeight } from "../plain/terrain";

const CELL = 1.25;
/** Fog round a building means that its state is unknown, so mist ends this far from any wall. */
const CLEARANCE = 0.6;

export function wallDistance({ at, size, facing }: Site, x: number, z: number): number {
  const angle = MathUtils.degToRad(facing);
  const across = (x - at[0]) * Math.cos(angle) - (z - at[1]) * Math.sin(angle);
  const along = (x - at[0]) * Math.sin(angle) + (z - at[1]) * Math.cos(angle);
  return Math.max(Math.abs(across) - size[0] / 2, Math.abs(along) - size[1] / 2);
}

/** From 0 to 1. */
export function mistDensity(layout: Layout, x: number, z: number): number {
  const { smoothstep } = MathUtils;
  let damp = 1 - smoothstep(shoreDistance(layout, x, z), 0, 3.5);
  let open = 1 - smoothstep(Math.hypot(x, z), layout.radius - 3, layout.radius - 1);
  for (const { at, radius, paved } of layout.places) {
    const beyond = distance(x, z, at) - radius;
    if (paved) open *= smoothstep(beyond, -0.5, 2);
    else damp = Math.max(damp, 0.85 * (1 - smoothstep(beyond, 0, 5.5)));
  }
  if (damp * open === 0) return 0;
  for (const site of [...layout.sites, ...layout.plots]) {
    open = Math.min(open, smoothstep(wallDistance(site, x, z), CLEARANCE, CLEARANCE + 1.4));
  }
  return damp * open * (1 - smoothstep(turfHeight(layout, x, z), 0.6, 1.2));
}

interface Corner {
  at: Vector3;
  density: number;
}

/** The squares of ground that have any mist on them. */
export function mistCells(layout: Layout): Corner[][] {
  const reach = Math.ceil(layout.radius / CELL);
  const side = reach * 2 + 1;
  const corners = Array.from({ length: side * side }, (_, index) => {
    const x = ((index % side) - reach) * CELL;
    const z = (Math.floor(index / side) - reach) * CELL;
    return { at: new Vector3(x, turfHeight(layout, x, z), z), density: mistDensity(layout, x, z) };
  });
  return corners
    .map((_, index) => [0, side, side + 1, 1].flatMap((step) => corners[index + step] ?? []))
    .filter((cell) => cell.length === 4 && cell.some(({ density }) => density > 0.05));
}

const UP = new Vector3(0, 1, 0);

export function addMistSheet(mesher: Mesher, part: number, cells: Corner[][], lift: number): void {
  for (const cell of cells) {
    const [first = 0] = cell.map(({ at, density }) => {
      mesher.tag.set([part, density, lift, 0]);
      return mesher.vertex(at, UP, paint(0xffffff));
    });
    mesher.triangle(first, first + 1, first + 2);
    mesher.triangle(first, first + 2, first + 3);
  }
}
