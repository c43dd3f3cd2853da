import { Box3, Matrix4, Ray, type Raycaster, Vector3 } from "three";
import type { Lot } from "./plain/buildings";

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
