/** Where the signs are on the screen, so that no tag covers trouble or the railway's board. */
import { Box3, MathUtils, type PerspectiveCamera, type Vector2, type Vector3 } from "three";
import type { Island } from "../scene";
import { APPEARANCES } from "../scene/states/appearance";
import { POINTER_HEIGHT, SCREEN_METRES } from "../scene/states/signs";
import type { BuildingView, Layout } from "../wire.gen";
import type { Rect } from "./tags";

/** A sign with its pointer is this many times as tall as it is wide. */
const TALLNESS = 1.2;

/** The rectangle that holds some points, or none unless they are all in front of the lens. */
export function rectAround(points: Vector3[], camera: PerspectiveCamera, screen: Vector2): Rect[] {
  const box = new Box3().setFromPoints(points.map((point) => point.clone().project(camera)));
  const { min, max } = box;
  if (box.isEmpty() || max.z > 1) return [];
  return [
    {
      left: ((min.x + 1) / 2) * screen.x,
      top: ((1 - max.y) / 2) * screen.y,
      width: ((max.x - min.x) / 2) * screen.x,
      height: ((max.y - min.y) / 2) * screen.y,
    },
  ];
}

export function signRects(
  buildings: BuildingView[],
  layout: Layout,
  island: Island,
  camera: PerspectiveCamera,
  screen: Vector2,
): Rect[] {
  return buildings.flatMap(({ id, state }) => {
    const { sign } = APPEARANCES[state];
    const site = sign && [...layout.sites, ...layout.plots].find((each) => each.id === id);
    if (!sign || !site) return [];
    const tip = island.anchor(id);
    tip.y -= site.height * (1 - POINTER_HEIGHT);
    const metres =
      2 * tip.distanceTo(camera.position) * Math.tan(MathUtils.degToRad(camera.fov / 2));
    const width = (sign.size * screen.y) / MathUtils.clamp(metres, ...SCREEN_METRES);
    const { x, y, z } = tip.project(camera);
    if (z > 1) return [];
    const [height, foot] = [width * TALLNESS, ((1 - y) / 2) * screen.y];
    return { left: ((x + 1) / 2) * screen.x - width / 2, top: foot - height, width, height };
  });
}
