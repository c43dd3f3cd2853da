/** Questions about the layout's ground. */
import { MathUtils, Matrix4, Vector3 } from "three";
import type { Layout, Strip } from "../../wire.gen";

export type Position = readonly [number, number];

export function distance(x: number, z: number, to: Position): number {
  const east = x - to[0];
  const south = z - to[1];
  return Math.sqrt(east * east + south * south);
}

/** The server's height rule, without the decks. */
export function turfHeight(layout: Layout, x: number, z: number): number {
  let height = 0;
  for (const hill of layout.hills) {
    const beyond = distance(x, z, hill.at) - hill.radius;
    if (beyond >= hill.skirt) continue;
    height = Math.max(height, hill.height * (1 - MathUtils.smoothstep(beyond, 0, hill.skirt)));
  }
  return height;
}

/** Metres to the edge of a strip, negative inside it. */
export function stripDistance({ points, width }: Strip, x: number, z: number): number {
  let nearest = Infinity;
  for (let index = 1; index < points.length; index++) {
    const from = points[index - 1] as Position;
    const to = points[index] as Position;
    const runX = to[0] - from[0];
    const runZ = to[1] - from[1];
    const along = ((x - from[0]) * runX + (z - from[1]) * runZ) / (runX * runX + runZ * runZ);
    const share = Math.min(Math.max(along, 0), 1);
    nearest = Math.min(nearest, distance(x - runX * share, z - runZ * share, from));
  }
  return nearest - width / 2;
}

/** Metres to the shore, negative in the water. */
export function shoreDistance(layout: Layout, x: number, z: number): number {
  let nearest = stripDistance(layout.stream, x, z);
  for (const pond of layout.ponds)
    nearest = Math.min(nearest, distance(x, z, pond.at) - pond.radius);
  return nearest;
}

/** The frame of something that stands on the turf, with +Z along its facing. */
export function standing(layout: Layout, [x, z]: Position, facing: number): Matrix4 {
  const frame = new Matrix4().makeRotationY(MathUtils.degToRad(facing));
  return frame.setPosition(new Vector3(x, turfHeight(layout, x, z), z));
}

/** Points about `step` apart along a line, each with the line's facing there. */
export function pace(points: Position[], step: number): { at: Position; facing: number }[] {
  return points.slice(1).flatMap(([toX, toZ], index) => {
    const [x, z] = points[index] as Position;
    const count = Math.ceil(distance(toX, toZ, [x, z]) / step);
    const facing = MathUtils.radToDeg(Math.atan2(toX - x, toZ - z));
    return Array.from({ length: count }, (_, stride) => {
      const share = (stride + 0.5) / count;
      return {
        at: [MathUtils.lerp(x, toX, share), MathUtils.lerp(z, toZ, share)] as const,
        facing,
      };
    });
  });
}

/** A number from 0 to 1 that depends only on its arguments. */
export function scatter(first: number, second = 0): number {
  return MathUtils.euclideanModulo(Math.sin(first * 127.1 + second * 311.7) * 43758.5453, 1);
}
