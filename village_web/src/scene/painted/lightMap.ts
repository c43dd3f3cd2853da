/** The lamplight on the ground, read back from the turf, for things that were not baked in place. */
import { MathUtils, Vector3 } from "three";
import type { Shape } from "./files";

const HALF = 32;
const SIDE = HALF * 2;
/** As `blender/island/lighting.py` stores light: the square root, in this many steps. */
export const LIGHT_STEPS = 31;

export class LightMap {
  /** For each square metre: the street's light, a building's light, and that building's number. */
  private street = new Uint8Array(SIDE * SIDE);
  private house = new Uint8Array(SIDE * SIDE);
  private lot = new Uint8Array(SIDE * SIDE);

  constructor({ count, points, light, unpack }: Shape) {
    const at = new Vector3();
    for (let index = 0; index < count * 4; index += 4) {
      at.fromArray(points, index).applyMatrix4(unpack);
      const cell = cellOf(at.x + 0.5, at.z + 0.5);
      this.street[cell] = Math.max(this.street[cell] ?? 0, light[index] ?? 0);
      if ((light[index + 1] ?? 0) <= (this.house[cell] ?? 0)) continue;
      this.house[cell] = light[index + 1] ?? 0;
      this.lot[cell] = light[index + 2] ?? 0;
    }
  }

  streetAt(x: number, z: number): number {
    return between(this.street, x, z);
  }

  houseAt(x: number, z: number): number {
    return between(this.house, x, z);
  }

  lotAt(x: number, z: number): number {
    return this.lot[cellOf(x + 0.5, z + 0.5)] ?? 0;
  }
}

function cellOf(x: number, z: number): number {
  return Math.floor(z + HALF) * SIDE + Math.floor(x + HALF);
}

function between(cells: Uint8Array, x: number, z: number): number {
  const cell = cellOf(x, z);
  const east = x - Math.floor(x);
  const north = MathUtils.lerp(cells[cell] ?? 0, cells[cell + 1] ?? 0, east);
  const south = MathUtils.lerp(cells[cell + SIDE] ?? 0, cells[cell + SIDE + 1] ?? 0, east);
  return MathUtils.lerp(north, south, z - Math.floor(z));
}
