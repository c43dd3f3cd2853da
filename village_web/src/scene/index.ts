/** The island: land, buildings and their states. */
import type { Object3D, Raycaster, Vector3 } from "three";
import type { Quality } from "../quality";
import type { Layout } from "../wire.gen";
import type { Layer, SceneFacts } from "./frame";
import { createPlainIsland } from "./plain";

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

/** `onChange` is called when the island looks different for a reason of its own. */
export async function loadIsland(
  layout: Layout,
  quality: Quality,
  onChange: () => void,
): Promise<Island> {
  if (quality === "simple") return createPlainIsland(layout);
  try {
    const { loadPaintedIsland } = await import("./painted");
    return await loadPaintedIsland(layout, quality, onChange);
  } catch (error) {
    console.warn("The painted island could not be loaded, so the plain one is shown.", error);
    return createPlainIsland(layout);
  }
}
