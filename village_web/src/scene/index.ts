/** The island: land, buildings and their states. */
import {
  type BufferGeometry,
  Group,
  MathUtils,
  Mesh,
  type Object3D,
  type Raycaster,
  Vector3,
} from "three";
import type { Quality } from "../quality";
import type { BuildingView, Layout } from "../wire.gen";
import type { Layer, SceneFacts } from "./frame";
import { pickLot } from "./picking";
import { buildBuildings, buildWheel } from "./plain/buildings";
import { buildLand } from "./plain/land";
import { buildPaving } from "./plain/paving";
import { APPEARANCES } from "./states/appearance";
import { Paint } from "./states/paint";
import { Plumes } from "./states/plumes";
import { createAmbience } from "./states/shared";
import { Signs } from "./states/signs";

export interface Island extends Layer {
  /** The real meshes, for line-of-sight rays. */
  solids: Object3D[];
  show(facts: SceneFacts): void;
  /** The nearest site or occupied plot along a ray. */
  pick(ray: Raycaster): { site: string; distance: number } | null;
  /** A point just above a site's roof. */
  anchor(site: string): Vector3;
  /** True once after anything that needs the cached shadow map redrawn. */
  shadowsChanged(): boolean;
  /** Call after the first picture. `prepare` is awaited for new meshes before they are shown. */
  loadDetail(prepare: (object: Object3D) => Promise<void>): Promise<void>;
  /** From 0 to 1. */
  lampLightAt(x: number, z: number): number;
}

export async function loadIsland(
  layout: Layout,
  _quality: Quality,
  _onChange: () => void,
): Promise<Island> {
  return createIsland(layout);
}

/** Shaders have only single precision, so their clock starts afresh this often, in seconds. */
const SHADER_PERIOD = 3600;
const WHEEL_RADIANS_A_SECOND = 0.6;

export function createIsland(layout: Layout): Island {
  const ambience = createAmbience();
  const paint = new Paint(ambience, layout.sites.length + layout.plots.length);
  const signs = new Signs(ambience);
  const plumes = new Plumes(ambience);

  const material = paint.createMaterial();
  const solid = (geometry: BufferGeometry) =>
    Object.assign(new Mesh(geometry, material), { castShadow: true, receiveShadow: true });
  let built = buildBuildings(layout, new Map());
  const buildings = solid(built.geometry);
  const land = solid(buildLand(layout));

  const { geometry, axle, facing } = buildWheel(layout);
  const wheel = new Mesh(geometry, material);
  wheel.position.copy(axle);
  wheel.rotation.set(0, MathUtils.degToRad(facing), 0, "YXZ");
  wheel.receiveShadow = true;

  let builtFor = structure(layout, []);
  let millRuns = false;
  let shadowsStale = true;

  const island: Island = {
    root: new Group().add(
      land,
      createPaving(layout, paint),
      buildings,
      wheel,
      plumes.mesh,
      signs.mesh,
    ),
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
      const appearanceOf = (site: string) => APPEARANCES[bySite.get(site)?.state ?? "shuttered"];
      const showing = built.lots.map(({ site, outline }) => ({
        outline,
        appearance: appearanceOf(site.id),
      }));
      for (const [index, { appearance }] of showing.entries()) paint.set(index, appearance);
      signs.show(showing);
      plumes.show(showing);
      millRuns = appearanceOf("mill").running;
    },

    update({ time, light, reducedMotion }) {
      const clock = reducedMotion ? 0 : time % SHADER_PERIOD;
      ambience.time.value = clock;
      if (millRuns) wheel.rotation.x = -clock * WHEEL_RADIANS_A_SECOND;
      ambience.night.value = light.night;
      ambience.airLight.value.copy(light.direct).multiplyScalar(0.4).add(light.ambient);
    },

    loadDetail: async () => {},

    lampLightAt: () => 0,

    pick: (ray) => pickLot(built.lots, ray),

    anchor(site) {
      const outline = built.lots.find((lot) => lot.site.id === site)?.outline;
      return outline
        ? outline.base.clone().setY(outline.base.y + outline.height + 0.2)
        : new Vector3();
    },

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

/** Drawn just after the turf and without writing depth, so that its layers never flicker. */
function createPaving(layout: Layout, paint: Paint): Mesh {
  const material = paint.createMaterial();
  material.setValues({
    depthWrite: false,
    polygonOffset: true,
    polygonOffsetFactor: -1,
    polygonOffsetUnits: -2,
  });
  return Object.assign(new Mesh(buildPaving(layout), material), {
    receiveShadow: true,
    renderOrder: 1,
  });
}
