/** The island of the Simple tier, built by code with no download. */
import { type BufferGeometry, Group, MathUtils, Mesh } from "three";
import type { BuildingView, Layout } from "../../wire.gen";
import { EXPLODED_DROP } from "../frame";
import type { Island } from "../index";
import { anchorOf, pickLot } from "../picking";
import { States } from "../states";
import { APPEARANCES } from "../states/appearance";
import { buildBuildings, buildWheel } from "./buildings";
import { buildLand } from "./land";
import { createPaint } from "./paint";
import { buildPaving } from "./paving";

const WHEEL_RADIANS_A_SECOND = 0.6;

export function createPlainIsland(layout: Layout): Island {
  const states = new States(layout);
  const drop = { value: 0 };
  const material = createPaint(states, drop);
  const solid = (geometry: BufferGeometry) =>
    Object.assign(new Mesh(geometry, material), { castShadow: true, receiveShadow: true });
  let built = buildBuildings(layout, new Map());
  const buildings = solid(built.geometry);
  const land = solid(buildLand(layout));
  land.frustumCulled = false; // Its plinth is lowered by the shader.

  const { geometry, axle, facing } = buildWheel(layout);
  const wheel = new Mesh(geometry, material);
  wheel.position.copy(axle);
  wheel.rotation.set(0, MathUtils.degToRad(facing), 0, "YXZ");
  wheel.receiveShadow = true;

  // Drawn just after the turf and without writing depth, so that its layers never flicker.
  const paving = new Mesh(buildPaving(layout), createPaint(states, drop));
  Object.assign(paving, { receiveShadow: true, renderOrder: 1 });
  paving.material.setValues({
    depthWrite: false,
    polygonOffset: true,
    polygonOffsetFactor: -1,
    polygonOffsetUnits: -2,
  });

  let builtFor = structure(layout, []);
  let millRuns = false;
  let shadowsStale = true;

  const island: Island = {
    root: new Group().add(land, paving, buildings, wheel, ...states.meshes),
    solids: [land, buildings, wheel],

    show({ buildings: views }) {
      const bySite = new Map(views.map((view) => [view.id, view]));
      const wanted = structure(layout, views);
      if (wanted !== builtFor) {
        builtFor = wanted;
        built.geometry.dispose();
        built = buildBuildings(layout, bySite);
        buildings.geometry = built.geometry;
        shadowsStale = true;
      }
      states.show(built.lots, bySite);
      millRuns = APPEARANCES[bySite.get("mill")?.state ?? "shuttered"].running;
    },

    update(frame) {
      states.update(frame);
      drop.value = frame.exploded * EXPLODED_DROP;
      if (millRuns) wheel.rotation.x = -states.uniforms.time.value * WHEEL_RADIANS_A_SECOND;
    },

    loadDetail: async () => {},
    lampLightAt: () => 0,
    pick: (ray) => pickLot(built.lots, ray),
    anchor: (site) => anchorOf(built.lots, site),

    shadowsChanged() {
      const changed = shadowsStale;
      shadowsStale = false;
      return changed;
    },
  };
  island.show({ buildings: [], storage: [] });
  return island;
}

/** The part of the views that shapes geometry: which plots are taken, and the hotel's rooms. */
function structure(layout: Layout, views: BuildingView[]): string {
  const taken = layout.plots.map((plot) => views.some((view) => view.id === plot.id));
  const rooms = views.find((view) => view.id === "hotel")?.rooms ?? [];
  return JSON.stringify([taken, rooms]);
}
