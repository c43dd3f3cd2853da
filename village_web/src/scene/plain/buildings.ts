/** Stands a building, or a garden, on every site and plot. */
import { type BufferGeometry, Vector3 } from "three";
import { Mesher } from "../../figures/simple/mesher";
import type { BuildingView, Layout, Site } from "../../wire.gen";
import type { Lot } from "../picking";
import { cottage, HOUSES } from "./designs";
import { type Built, buildHouse } from "./house";
import { garden, LANDMARKS, WHEEL } from "./landmarks";
import { ROLE, type Role } from "./paint";
import { standing } from "./terrain";

function design(site: Site, index: number, rooms: boolean[]): Built {
  const landmark = LANDMARKS[site.id];
  return landmark?.(site.size, rooms) ?? buildHouse(HOUSES[site.id] ?? cottage(index), site.size);
}

/** The lots come in the order of the geometry's site indices: sites, then plots. */
export function buildBuildings(
  layout: Layout,
  views: Map<string, BuildingView>,
): { geometry: BufferGeometry; lots: Lot[] } {
  const mesher = new Mesher();
  const lots = [...layout.sites, ...layout.plots].map((site, index): Lot => {
    const view = views.get(site.id);
    const vacant = !view && layout.plots.includes(site);
    const built = vacant ? garden(site.size, index) : design(site, index, view?.rooms ?? []);
    const frame = standing(layout, site.at, site.facing);
    for (const [role, shapes] of built.models.flatMap((model) => Object.entries(model))) {
      mesher.tag.set([ROLE[role as Role], index, 0, 0]);
      mesher.add(shapes, frame);
    }
    const outline = {
      base: new Vector3().setFromMatrixPosition(frame),
      height: built.height,
      radius: Math.max(...site.size) / 2,
      chimney: built.chimney ? new Vector3(...built.chimney).applyMatrix4(frame) : null,
    };
    return { site, frame, outline, vacant };
  });
  return { geometry: mesher.finish("tag"), lots };
}

/** The mill's wheel, and where its axle lies. */
export function buildWheel(layout: Layout): {
  geometry: BufferGeometry;
  axle: Vector3;
  facing: number;
} {
  const index = layout.sites.findIndex((site) => site.id === "mill");
  const mill = layout.sites[index];
  if (!mill) throw new Error("The layout has no mill");
  const mesher = new Mesher();
  mesher.tag.set([ROLE.wall, index, 0, 0]);
  mesher.add(WHEEL);
  const axle = new Vector3(mill.size[0] / 2 + 0.75, 0.85, 0.5);
  axle.applyMatrix4(standing(layout, mill.at, mill.facing));
  return { geometry: mesher.finish("tag"), axle, facing: mill.facing };
}
