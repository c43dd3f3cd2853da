/** Everything that lies flat on the turf. Later pieces are painted over earlier ones. */
import { type BufferGeometry, MathUtils, Vector3 } from "three";
import { Mesher, paint } from "../../figures/simple/mesher";
import type { Layout, Strip } from "../../wire.gen";
import { groundBrush, turfNormal } from "./ground";
import {
  distance,
  type Position,
  pace,
  scatter,
  shoreDistance,
  stripDistance,
  turfHeight,
} from "./terrain";

const SAND = 0xdcc294;
const MORTAR = 0xb5a088;
const COBBLES = [0xdccbb4, 0xcfbba4, 0xe6d6bd, 0xd4bfb0];
const FLOWERS = [0xffffff, 0xffe066, 0xff9ec0, 0xffffff, 0xb9a4f5];
const MATS = [0xe8728c, 0x58b8c9, 0xf2c14e, 0x9b7fd1, 0xf08a4b];
const LAWNS: Record<string, number> = { yoga_lawn: 0xa5d165, boule_pitch: 0xecd9a8 };

class Paver {
  readonly mesher = new Mesher();
  private readonly brush;
  private readonly at = new Vector3();
  private readonly normal = new Vector3();

  constructor(private readonly layout: Layout) {
    this.brush = groundBrush(layout, this.mesher);
  }

  /** A polygon, cut into rings so that it follows the hills and takes the lamplight. */
  patch(color: number, [x, z]: Position, radius: number, sides: number, twist = 0): void {
    const rings = Math.ceil(radius / 0.9);
    const centre = this.vertex(x, z, color);
    for (let ring = 1; ring <= rings; ring++) {
      const first = centre + 1 + (ring - 1) * sides;
      for (let side = 0; side < sides; side++) {
        const angle = twist + (side / sides) * Math.PI * 2;
        const reach = (radius * ring) / rings;
        const here = this.vertex(x + Math.sin(angle) * reach, z + Math.cos(angle) * reach, color);
        const next = first + ((side + 1) % sides);
        this.mesher.triangle(ring === 1 ? centre : here - sides, here, next);
        if (ring > 1) this.mesher.triangle(here - sides, next, next - sides);
      }
    }
  }

  slab(color: number, [x, z]: Position, facing: number, width: number, depth: number): void {
    const sin = Math.sin(MathUtils.degToRad(facing)) / 2;
    const cos = Math.cos(MathUtils.degToRad(facing)) / 2;
    const corner = (across: number, along: number) =>
      this.vertex(x + across * cos + along * sin, z - across * sin + along * cos, color);
    const first = corner(-width, -depth);
    this.mesher.triangle(first, corner(-width, depth), corner(width, depth));
    this.mesher.triangle(first, first + 2, corner(width, -depth));
  }

  strip(color: number, { points, width }: Strip): void {
    const dry = (at: Position, margin: number) => shoreDistance(this.layout, ...at) > margin;
    for (const point of points) {
      if (dry(point, width / 2)) this.patch(color, point, width / 2, 12);
    }
    for (const { at, facing } of pace(points, 0.7)) {
      if (!dry(at, 0.7)) continue;
      // On a hill, a single slab would cut through the curve.
      const pieces = turfHeight(this.layout, ...at) > 0 ? 3 : 1;
      const angle = MathUtils.degToRad(facing);
      for (let piece = 0; piece < pieces; piece++) {
        const aside = ((piece + 0.5) / pieces - 0.5) * width;
        const middle = [at[0] + Math.cos(angle) * aside, at[1] - Math.sin(angle) * aside] as const;
        this.slab(color, middle, facing, width / pieces, 0.72);
      }
    }
  }

  private vertex(x: number, z: number, color: number): number {
    const at = this.at.set(x, 0, z).clampLength(0, this.layout.radius);
    const height = turfHeight(this.layout, at.x, at.z);
    // On a hill, the turf's flat facets stray from the curve and would show through.
    at.y = height + 0.012 + Math.min(height, 0.05);
    return this.brush(at, turfNormal(this.layout, x, z, this.normal), paint(color));
  }
}

function pick(colors: number[], chance: number): number {
  return colors[Math.floor(chance * colors.length)] ?? 0;
}

function cobble(paver: Paver, [x, z]: Position, radius: number): void {
  paver.patch(MORTAR, [x, z], radius, 32);
  const rings = Math.round(radius / 0.62);
  const course = (radius - 0.06) / (rings + 0.5);
  for (let ring = 1; ring <= rings; ring++) {
    const stones = Math.round(ring * 5.4);
    for (let stone = 0; stone < stones; stone++) {
      const angle = ring + (stone / stones) * Math.PI * 2;
      const at = [
        x + Math.sin(angle) * ring * course,
        z + Math.cos(angle) * ring * course,
      ] as const;
      const color = pick(COBBLES, scatter(ring, stone));
      paver.slab(color, at, MathUtils.radToDeg(angle), course * 1.02, course * 0.86);
    }
  }
}

function sowFlowers(layout: Layout, paver: Paver): void {
  for (let clump = 0; clump < 110; clump++) {
    const reach = Math.sqrt(scatter(clump, 1)) * (layout.radius - 1.5);
    const [x, z] = [Math.sin(clump * 2.4) * reach, Math.cos(clump * 2.4) * reach];
    if (shoreDistance(layout, x, z) < 1.5) continue;
    if (layout.lanes.some((lane) => stripDistance(lane, x, z) < 0.8)) continue;
    if (layout.places.some((place) => place.paved && distance(x, z, place.at) < place.radius))
      continue;
    for (let flower = 0; flower < 5; flower++) {
      const at = [
        x + scatter(clump, flower + 2) * 1.5 - 0.75,
        z + scatter(flower, clump) * 1.5 - 0.75,
      ] as const;
      paver.slab(pick(FLOWERS, scatter(clump, 9)), at, flower * 35, 0.16, 0.16);
    }
  }
}

export function buildPaving(layout: Layout): BufferGeometry {
  const paver = new Paver(layout);
  sowFlowers(layout, paver);
  for (const place of layout.places) {
    const lawn = LAWNS[place.id];
    if (lawn) paver.patch(lawn, place.at, place.radius, 24);
  }
  paver.strip(0xf4f6ff, { points: layout.snowboard_run, width: 2.2 });
  paver.strip(0xa39a8c, { points: layout.railway, width: 1.3 });
  for (const lane of layout.lanes) paver.strip(SAND, lane);
  for (const site of layout.sites)
    paver.patch(SAND, site.door, Math.min(1.1, site.size[0] / 3), 12);
  for (const lane of layout.lanes) {
    for (const { at, facing } of pace(lane.points, 0.8)) {
      const aside = (scatter(...at) - 0.5) * lane.width * 0.6;
      const stone = [at[0] + aside, at[1] - aside * 0.5] as const;
      if (shoreDistance(layout, ...stone) > 1)
        paver.slab(0xcbb083, stone, facing + aside * 60, 0.42, 0.3);
    }
  }
  for (const place of layout.places) {
    if (place.paved) cobble(paver, place.at, place.radius);
  }
  for (const [index, spot] of layout.spots.filter(({ use }) => use === "yoga").entries()) {
    paver.slab(pick(MATS, (index / MATS.length + 0.01) % 1), spot.at, spot.facing, 0.8, 1.4);
  }
  return paver.mesher.finish("tag");
}
