/** Rays into the scene: what is under the pointer, and whether a point can be seen. */
import { type PerspectiveCamera, Raycaster, Vector2, type Vector3 } from "three";
import type { Island } from "../scene";
import type { Selection } from "../selection";
import { type Member, pointOn } from "./troupe";

/** A fingertip, in pixels. From the overview an animal is smaller than that. */
const FINGER = 22;

const raycaster = new Raycaster();

export function isClear(island: Island, from: Vector3, to: Vector3): boolean {
  raycaster.set(from, to.clone().sub(from).normalize());
  raycaster.far = from.distanceTo(to);
  return raycaster.intersectObjects(island.solids, false).length === 0;
}

export function isOnScreen(point: Vector3, camera: PerspectiveCamera): boolean {
  const { x, y, z } = point.clone().project(camera);
  return Math.abs(x) <= 1 && Math.abs(y) <= 1 && z <= 1;
}

export function pick(
  pointer: Vector2,
  screen: Vector2,
  camera: PerspectiveCamera,
  island: Island,
  members: Iterable<Member>,
): Selection | null {
  raycaster.far = Infinity;
  const across = (pointer.x / screen.x) * 2 - 1;
  raycaster.setFromCamera(new Vector2(across, 1 - (pointer.y / screen.y) * 2), camera);
  const building = island.pick(raycaster);
  const inPixels = (point: Vector3) => {
    const { x, y } = point.clone().project(camera);
    return new Vector2(((x + 1) / 2) * screen.x, ((1 - y) / 2) * screen.y);
  };

  let nearest: { id: string; miss: number } | null = null;
  for (const member of members) {
    const middle = pointOn(member, 0.5);
    const away = camera.position.distanceTo(middle);
    const isHidden = building !== null && building.distance < away - 1.5;
    const reach = Math.max(FINGER, inPixels(middle).distanceTo(inPixels(pointOn(member, 1.05))));
    const miss = inPixels(middle).distanceTo(pointer) / reach;
    if (!isHidden && isOnScreen(middle, camera) && miss < (nearest?.miss ?? 1)) {
      nearest = { id: member.part.id, miss };
    }
  }
  if (nearest) return { kind: "actor", id: nearest.id };
  return building && { kind: "site", id: building.site };
}
