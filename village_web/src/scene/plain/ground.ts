/** The turf, the water, and the soil and plinth beneath them. */
import { Color, MathUtils, Vector3 } from "three";
import { type Mesher, paint } from "../../figures/simple/mesher";
import { ORIGIN, shaper, turned } from "../../figures/simple/shapes";
import type { Layout } from "../../wire.gen";
import { ROLE } from "./paint";
import { distance, type Position, shoreDistance, turfHeight } from "./terrain";

const CELL = 0.7;
const RIM_SIDES = 160;
const SOIL_DEPTH = 2.8;
const LAMP_REACH = 3.8;
const DOOR_REACH = 3.2;
const UP = new Vector3(0, 1, 0);

const GRASS = new Color(0x6fae45);
const SUNNY_GRASS = new Color(0x9cc653);
const BANK = new Color(0xb9a46e);
const SHALLOWS = new Color(0x62c4d6);
const DEEPS = new Color(0x2b8cc4);

/** Bands down the cut edge: colour, and depth of the lower edge as a share of the whole. */
const STRATA = [
  [0x62a03e, 0.17],
  [0x6e4228, 0.42],
  [0xd3a468, 0.6],
  [0x96582f, 0.8],
  [0x573422, 1.1],
] as const;

/** The exploded view parts the island under this band, at this height. */
const TOPSOIL = 1;
const CUT = -1.1;

/** Rings of the plinth, from the bottom up: colour, then metres past the rim and height. */
// biome-ignore format: one ring a line
const PLINTH: [number, [number, number][]][] = [
  [0x8a4a26, [[-28, -2.2], [1.9, -2.2], [2.25, -2], [2.25, -1.55], [1.95, -1.3], [1.55, -1.28]]],
  [0xa85f30, [[1.55, -1.28], [1.15, -1.05], [1.1, -0.7], [1.4, -0.52], [1.4, -0.2], [1.1, 0], [0.35, 0]]],
  [0xe3b04b, [[0.4, 0], [0.3, 0.14], [-0.2, 0.14]]],
];

/** Adds vertices that know how much lamplight and door light falls on them. */
export function groundBrush(layout: Layout, mesher: Mesher) {
  const lamps = layout.props.filter((prop) => prop.kind === "lamp").map((lamp) => lamp.at);
  const doors = [...layout.sites, ...layout.plots].map((site) => site.door);
  const lampsNear = nearby(lamps, LAMP_REACH);
  const doorsNear = nearby(doors, DOOR_REACH);
  return (at: Vector3, normal: Vector3, color: Color, role: number = ROLE.scenery): number => {
    let lamplight = 0;
    for (const lamp of lampsNear(at)) lamplight += pool(distance(at.x, at.z, lamp), LAMP_REACH);
    let site = 0;
    let doorLight = 0;
    for (const door of doorsNear(at)) {
      const light = pool(distance(at.x, at.z, door), DOOR_REACH);
      if (light <= doorLight) continue;
      site = doors.indexOf(door);
      doorLight = light;
    }
    mesher.tag[0] = role;
    mesher.tag[1] = site;
    mesher.tag[2] = lamplight;
    mesher.tag[3] = doorLight;
    return mesher.vertex(at, normal, color);
  };
}

/** Finds the few positions that may be within reach of a point, from a coarse grid. */
function nearby<Item extends Position>(positions: Item[], reach: number): (at: Vector3) => Item[] {
  const cells = new Map<number, Item[]>();
  return (at) => {
    const column = Math.round(at.x / reach);
    const row = Math.round(at.z / reach);
    const key = column * 1000 + row;
    let found = cells.get(key);
    if (!found) {
      found = positions.filter(
        (each) => distance(column * reach, row * reach, each) < reach * 1.75,
      );
      cells.set(key, found);
    }
    return found;
  };
}

function pool(away: number, radius: number): number {
  const share = Math.max(0, 1 - away / radius);
  return share * Math.sqrt(share);
}

export function turfNormal(layout: Layout, x: number, z: number, normal: Vector3): Vector3 {
  const here = turfHeight(layout, x, z);
  if (here === 0) return normal.copy(UP);
  const east = turfHeight(layout, x + 0.1, z);
  const south = turfHeight(layout, x, z + 0.1);
  return normal.set(here - east, 0.1, here - south).normalize();
}

/** How far the bed lies below the turf. The slope meets the water at the layout's shore. */
function bedDepth(layout: Layout, shore: number): number {
  return -2 * layout.water_level * (1 - MathUtils.smoothstep(shore, -0.5, 0.4));
}

export function addGround(layout: Layout, mesher: Mesher): void {
  addSurface(layout, mesher);
  addSoil(layout, mesher);
  addCutFace(layout, mesher, ROLE.scenery, -1);
  addCutFace(layout, mesher, ROLE.base, 1);
  for (const [color, profile] of PLINTH) {
    const form = turned(
      72,
      profile.map(([past, y]) => [layout.radius + past, y - SOIL_DEPTH]),
    );
    mesher.add([shaper(form)(color, ORIGIN, 1)]);
  }
}

/** A square grid whose outermost points are drawn in to the rim. */
function addSurface(layout: Layout, mesher: Mesher): void {
  const brush = groundBrush(layout, mesher);
  // The margin stays empty, so that no cell joins the end of one row to the start of the next.
  const half = Math.ceil(layout.radius / CELL) + 2;
  const side = half * 2 + 1;
  const turf = new Int32Array(side * side).fill(-1);
  const water = new Int32Array(side * side).fill(-1);
  const [at, normal, color] = [new Vector3(), new Vector3(), new Color()];

  for (let node = 0; node < side * side; node++) {
    at.set(((node % side) - half) * CELL, 0, (Math.floor(node / side) - half) * CELL);
    const reach = at.length();
    if (reach > layout.radius + CELL * 1.5) continue;
    if (reach > layout.radius) at.setLength(layout.radius);
    const { x, z } = at;
    const height = turfHeight(layout, x, z);
    const shore = shoreDistance(layout, x, z);
    const patchiness = Math.sin(x * 0.45 + Math.sin(z * 0.3) * 2) * Math.sin(z * 0.5 + x * 0.13);
    color.lerpColors(GRASS, SUNNY_GRASS, 0.4 + patchiness * 0.35);
    color.lerp(BANK, 1 - MathUtils.smoothstep(shore, 0, 0.55));
    at.y = height - bedDepth(layout, shore);
    turf[node] = brush(at, turfNormal(layout, x, z, normal), color);
    if (shore < CELL * 1.6) {
      color.lerpColors(DEEPS, SHALLOWS, MathUtils.smoothstep(shore, -1.6, 0.2));
      water[node] = brush(at.setY(height + layout.water_level), UP, color, ROLE.water);
    }
  }
  weave(mesher, turf, side);
  weave(mesher, water, side);
}

/** Joins a grid of vertices, leaving out cells that lack a corner. */
function weave(mesher: Mesher, grid: Int32Array, side: number): void {
  for (let node = 0; node < grid.length - side; node++) {
    const here = grid[node] ?? -1;
    const east = grid[node + 1] ?? -1;
    const south = grid[node + side] ?? -1;
    const beyond = grid[node + side + 1] ?? -1;
    if (Math.min(here, east, south, beyond) < 0) continue;
    mesher.triangle(here, south, east);
    mesher.triangle(east, south, beyond);
  }
}

function addSoil(layout: Layout, mesher: Mesher): void {
  const [at, outwards, color] = [new Vector3(), new Vector3(), new Color()];
  const edge = (band: number, angle: number, top: number) => {
    if (band === TOPSOIL) return CUT;
    const share = STRATA[band]?.[1];
    if (share === undefined) return top;
    const wave = Math.sin(angle * (band === 0 ? 40 : 9 + band * 4) + band) * 0.04;
    return band === 0 ? top - (share + wave) * SOIL_DEPTH : -(share + wave) * SOIL_DEPTH;
  };
  for (const [band, [hex]] of STRATA.entries()) {
    mesher.tag.set([band > TOPSOIL ? ROLE.base : ROLE.scenery, 0, 0, 0]);
    for (let side = 0; side <= RIM_SIDES; side++) {
      const angle = (side / RIM_SIDES) * Math.PI * 2;
      outwards.setFromCylindricalCoords(1, angle, 0);
      const { x, z } = at.copy(outwards).multiplyScalar(layout.radius);
      const shore = shoreDistance(layout, x, z);
      const top = turfHeight(layout, x, z) - Math.min(bedDepth(layout, shore), -layout.water_level);
      // The stream spills over the edge.
      if (shore < 0) color.lerpColors(SHALLOWS, DEEPS, band / STRATA.length);
      else color.copy(paint(hex));
      at.y = edge(band - 1, angle, top);
      const upper = mesher.vertex(at, outwards, color);
      at.y = edge(band, angle, top);
      const lower = mesher.vertex(at, outwards, color);
      if (side === 0) continue;
      mesher.triangle(upper - 2, lower - 2, lower);
      mesher.triangle(upper - 2, lower, upper);
    }
  }
}

/** One side of the cut: the turf's underside, facing down, or the soil's top, facing up. */
function addCutFace(layout: Layout, mesher: Mesher, role: number, facing: 1 | -1): void {
  const sides = RIM_SIDES / 2;
  const normal = UP.clone().multiplyScalar(facing);
  const color = paint(0xd09458);
  mesher.tag.set([role, 0, 0, 0]);
  const middle = mesher.vertex(new Vector3(0, CUT, 0), normal, color);
  for (let side = 0; side <= sides; side++) {
    const angle = (facing * side * Math.PI * 2) / sides;
    const at = new Vector3().setFromCylindricalCoords(layout.radius, angle, CUT);
    const corner = mesher.vertex(at, normal, color);
    if (side > 0) mesher.triangle(middle, corner - 1, corner);
  }
}
