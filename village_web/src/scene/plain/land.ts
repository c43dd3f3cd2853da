/** Everything solid that never changes: ground, Alps, props, decks and railway. */
import { type BufferGeometry, MathUtils, Triangle, Vector3 } from "three";
import { Mesher, paint } from "../../figures/simple/mesher";
import { block, pair, type Shape, stick, times } from "../../figures/simple/shapes";
import type { Deck, Layout, Peak } from "../../wire.gen";
import { addGround } from "./ground";
import { boulder, PLANK, STONE, shade, TIMBER } from "./kit";
import { ROLE, type Role } from "./paint";
import { addPiste, cutFor, runOf } from "./piste";
import { PROPS } from "./props";
import { pace, scatter, shoreDistance, standing, turfHeight } from "./terrain";

const PEAK_SIDES = 11;
/** A peak's radius, as a share of its foot, at even steps of height. */
const PEAK_PROFILE = [1, 0.98, 0.88, 0.72, 0.52, 0.29, 0];

/** A lower shoulder between each peak and the next along, so that they read as one range. */
function shoulders(peaks: Peak[]): Peak[] {
  const range = peaks.toSorted((west, east) => west.at[0] - east.at[0]);
  return range.slice(1).map((east, index) => {
    const west = range[index] ?? east;
    return {
      at: [(west.at[0] + east.at[0]) / 2, (west.at[1] + east.at[1]) / 2],
      radius: Math.min(west.radius, east.radius) * 0.8,
      height: Math.min(west.height, east.height) * 0.78,
    };
  });
}

function addPeak(layout: Layout, mesher: Mesher, peak: Peak, run: Vector3[]): void {
  const [x, z] = peak.at;
  const rings = PEAK_PROFILE.length - 1;
  const place = (ring: number, side: number) => {
    const chance = scatter(x + ring, side);
    const radius = peak.radius * (PEAK_PROFILE[ring] ?? 0) * (1 - chance * 0.26);
    const angle = ((side + ring / 2) / PEAK_SIDES) * Math.PI * 2;
    const uneven = ring < rings ? scatter(chance) - 0.5 : 0;
    const at = new Vector3().setFromCylindricalCoords(
      radius,
      angle,
      ((ring + uneven * 0.6) / rings) * peak.height,
    );
    at.add(new Vector3(x, 0, z));
    return ring === 0 ? at.setY(turfHeight(layout, at.x, at.z) - 0.3) : cutFor(run, at);
  };
  const points = PEAK_PROFILE.map((_, ring) => times(PEAK_SIDES, (side) => place(ring, side)));
  const corner = (ring: number, side: number) => points[ring]?.[side % PEAK_SIDES] as Vector3;
  const facet = (first: Vector3, second: Vector3, third: Vector3) => {
    const face = new Triangle(first, second, third);
    const middle = face.getMidpoint(new Vector3());
    const chance = scatter(middle.x, middle.y);
    const snowy = middle.y > peak.height * (0.5 + chance * 0.14);
    const color = snowy
      ? paint(0xffffff)
      : paint(0xa09cb8)
          .clone()
          .multiplyScalar(0.8 + chance * 0.3);
    mesher.facet(face, color);
  };
  for (let ring = 0; ring < rings; ring++) {
    for (let side = 0; side < PEAK_SIDES; side++) {
      facet(corner(ring, side), corner(ring, side + 1), corner(ring + 1, side));
      if (ring < rings - 1)
        facet(corner(ring, side + 1), corner(ring + 1, side + 1), corner(ring + 1, side));
    }
  }
}

/** Planks whose tops follow the height rule. Only an arched deck has rails, and outside it. */
function deck({ size: [width, length], rise }: Deck): Shape[] {
  const planks = Math.round(length / 0.42);
  return times(planks, (plank) => {
    const z = ((plank + 0.5) / planks - 0.5) * length;
    const y = rise * (1 - ((2 * z) / length) ** 2) + 0.02;
    const pitch = MathUtils.radToDeg(Math.atan((8 * rise * z) / length ** 2));
    const step = length / planks;
    const shapes = [
      block(
        shade(PLANK, plank % 2 ? 1 : 1.25),
        [0, y - 0.06, z],
        [width, 0.12, step],
        [pitch, 0, 0],
      ),
    ];
    const edge = width / 2 + 0.05;
    if (rise)
      shapes.push(
        ...pair(block(0xcf4434, [edge, y + 0.7, z], [0.1, 0.1, step * 1.15], [pitch, 0, 0])),
      );
    if (plank % 2 === 0 || plank === planks - 1) {
      const top = y + (rise ? 0.7 : 0);
      shapes.push(...pair(stick(rise ? 0xcf4434 : TIMBER, [edge, top - 0.5, z], [0.12, 1, 0.12])));
    }
    return shapes;
  });
}

const TRACK = [
  block(TIMBER, [0, 0.03, 0], [1.05, 0.08, 0.24]),
  ...pair(block(0xc4c8d0, [0.32, 0.09, 0], [0.07, 0.06, 0.62])),
];

function addShoreStones(layout: Layout, mesher: Mesher): void {
  for (const {
    at: [x, z],
    radius,
  } of layout.ponds) {
    for (let stone = 0; stone < 14; stone++) {
      const chance = scatter(x, stone);
      const angle = stone * 0.45 + chance * 0.3;
      const at = [
        x + Math.sin(angle) * (radius - 0.15),
        layout.water_level,
        z + Math.cos(angle) * (radius - 0.15),
      ] as const;
      if (shoreDistance(layout, at[0], at[2]) < -0.2) continue;
      mesher.add([
        boulder(shade(STONE, 0.8 + chance * 0.4), at, 0.45 + chance * 0.3, [0, chance * 90, 0]),
      ]);
    }
  }
}

export function buildLand(layout: Layout): BufferGeometry {
  const mesher = new Mesher();
  addGround(layout, mesher);
  mesher.tag.set([ROLE.scenery, 0, 0, 0]);
  const run = runOf(layout);
  for (const peak of [...layout.peaks, ...shoulders(layout.peaks)]) {
    addPeak(layout, mesher, peak, run);
  }
  addPiste(mesher, run);
  for (const each of layout.decks) mesher.add(deck(each), standing(layout, each.at, each.facing));
  for (const { at, facing } of pace(layout.railway, 0.6))
    mesher.add(TRACK, standing(layout, at, facing));
  addShoreStones(layout, mesher);
  for (const prop of layout.props) {
    const model = PROPS[prop.kind](prop, scatter(...prop.at));
    for (const [role, shapes] of Object.entries(model)) {
      mesher.tag.set([ROLE[role as Role], 0, 0.12, 0]);
      mesher.add(shapes, standing(layout, prop.at, prop.facing));
    }
  }
  return mesher.finish("tag");
}
