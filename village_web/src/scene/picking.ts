import { Box3, Matrix4, Ray, type Raycaster, Vector3 } from "three";
import type { Site } from "../wire.gen";
import type { Outline } from "./states/shared";

/** A site or plot, with whatever stands on it just now. */
export interface Lot {
  site: Site;
  frame: Matrix4;
  outline: Outline;
  /** True of a plot with no cottage. */
  vacant: boolean;
}

/** Metres round a footprint that still count as the building: its eaves. */
const MARGIN = 0.3;

const box = new Box3();
const toLocal = new Matrix4();
const localRay = new Ray();
const hit = new Vector3();

/** The nearest building along a ray, taking each as a box. */
export function pickLot(
  lots: Lot[],
  { ray }: Raycaster,
): { site: string; distance: number } | null {
  let nearest: { site: string; distance: number } | null = null;
  for (const { site, frame, outline, vacant } of lots) {
    if (vacant) continue;
    box.max.set(site.size[0] / 2 + MARGIN, outline.height, site.size[1] / 2 + MARGIN);
    box.min.set(-box.max.x, 0, -box.max.z);
    localRay.copy(ray).applyMatrix4(toLocal.copy(frame).invert());
    if (!localRay.intersectBox(box, hit)) continue;
    const distance = hit.distanceTo(localRay.origin);
    if (!nearest || distance < nearest.distance) nearest = { site: site.id, distance };
  }
  return nearest;
}

/** A point just above a site's roof. */
export function anchorOf(lots: Lot[], site: string): Vector3 {
  const outline = lots.find((lot) => lot.site.id === site)?.outline;
  return outline ? outline.base.clone().setY(outline.base.y + outline.height + 0.2) : new Vector3();
}
