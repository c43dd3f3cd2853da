/** Who lives where, as one geometry. A vertex's `tag` is its kind and number, then its home. */
import { type BufferGeometry, RingGeometry } from "three";
import { Mesher } from "../../figures/simple/mesher";
import { ORIGIN, type Shape, shaper, type Triple } from "../../figures/simple/shapes";
import type { Layout } from "../../wire.gen";
import { turfHeight } from "../plain/terrain";
import { mark } from "./cards";
import { BIRD, butterfly, CLOUD, FISH, leaf, MOTH } from "./models";

export const KIND = { cloud: 0, bird: 1, butterfly: 2, moth: 3, leaf: 4, fish: 5, ripple: 6 };
/** The kind and the number share one float: the kind times this, plus the number. */
export const PER_KIND = 1000;
export const FLOCK = 7;
export const MOTHS_A_DOOR = 4;

/** Beside the Alps, where they cover no building. */
const CLOUDS: Triple[] = [
  [-18.5, 11.5, -23],
  [20.5, 10, -23],
  [-33, 7, -13],
];
const WING_COLORS = [0xffe14a, 0xffffff, 0x6fb8ff, 0xff9440];
const BUTTERFLIES_A_LAWN = 4;
const FALLING: Record<string, { colors: number[]; count: number }> = {
  autumn: { colors: [0xf59a23, 0xe2611f, 0xf7c53a], count: 9 },
  blossom: { colors: [0xffc2d8, 0xffe6ee], count: 9 },
  oak: { colors: [0xa6c844, 0xd9c23c], count: 2 },
};
/** Fish keep this share of a pond's radius to the east of its middle, clear of the jetty. */
const OFF_THE_JETTY = 0.25;
const RIPPLE = shaper(new RingGeometry(0.9, 1, 20).rotateX(-Math.PI / 2))(0xffffff, ORIGIN, 1);
export const RIPPLES_A_FISH = 4;

export interface Population {
  geometry: BufferGeometry;
  /** Clouds, birds and small life follow one another, so a draw range can leave out the last. */
  ends: { clouds: number; birds: number; smallLife: number };
}

type Add = (kind: number, number: number, home: Triple, shapes: Shape[]) => void;

function addSmallLife(layout: Layout, add: Add): void {
  const above = ([x, z]: [number, number], height: number): Triple => [
    x,
    turfHeight(layout, x, z) + height,
    z,
  ];
  const lawns = layout.places.filter(({ paved }) => !paved);
  const blossoms = layout.props.filter(({ kind }) => kind === "blossom");
  for (const [lawn, { at }] of [...lawns, ...blossoms].entries()) {
    for (let each = 0; each < BUTTERFLIES_A_LAWN; each++) {
      const shapes = butterfly(WING_COLORS[each % WING_COLORS.length] ?? 0);
      add(KIND.butterfly, lawn * BUTTERFLIES_A_LAWN + each, above(at, 1), shapes);
    }
  }
  for (const [lot, { door, height }] of [...layout.sites, ...layout.plots].entries()) {
    for (let each = 0; each < MOTHS_A_DOOR; each++) {
      add(KIND.moth, lot * MOTHS_A_DOOR + each, above(door, Math.min(height * 0.6, 2)), MOTH);
    }
  }
  let leaves = 0;
  for (const { kind, at } of layout.props) {
    const { colors, count } = FALLING[kind] ?? { colors: [], count: 0 };
    for (let each = 0; each < count; each++) {
      add(KIND.leaf, leaves++, above(at, 0), leaf(colors[each % colors.length] ?? 0));
    }
  }
  for (const [fish, { at, radius }] of layout.ponds.entries()) {
    const home: Triple = [at[0] + radius * OFF_THE_JETTY, layout.water_level, at[1]];
    add(KIND.fish, fish, home, FISH);
    for (let each = 0; each < RIPPLES_A_FISH; each++) {
      add(KIND.ripple, fish * RIPPLES_A_FISH + each, home, [RIPPLE]);
    }
  }
}

export function populate(layout: Layout): Population {
  const mesher = new Mesher();
  const add: Add = (kind, number, home, shapes) => {
    mesher.tag.set([kind * PER_KIND + number, ...home]);
    mesher.add(shapes);
  };
  for (const [cloud, home] of CLOUDS.entries()) add(KIND.cloud, cloud, home, CLOUD);
  const clouds = mark(mesher);
  for (let bird = 0; bird < FLOCK; bird++) add(KIND.bird, bird, ORIGIN, BIRD);
  const birds = mark(mesher);
  addSmallLife(layout, add);
  return { geometry: mesher.finish("tag"), ends: { clouds, birds, smallLife: mark(mesher) } };
}
