/** The snowboard run. The stage sends a rider over the painted rock's heights on every tier. */
import { Vector3 } from "three";
import piste from "../../../../assets/island/piste.json";
import { type Mesher, paint } from "../../figures/simple/mesher";
import type { Layout } from "../../wire.gen";
import { turfHeight } from "./terrain";

/** The run's heights are the rider's, whose board is this thick. */
const BOARD = 0.12;
const HALF_WIDTH = 0.9;
/** Metres either side within which the peaks are cut down to below the run. */
const CUTTING = 2.9;
const [SNOW, ROCK] = [0xf4f7ff, 0x918da8];

/** From the spot at its foot to its top. It only ever runs north. */
export function runOf(layout: Layout): Vector3[] {
  const feet = layout.spots.filter(({ use }) => use === "piste");
  return [
    ...feet.map(({ at: [x, z] }) => new Vector3(x, turfHeight(layout, x, z), z)),
    ...piste.map((point) => new Vector3().fromArray(point).setY((point[1] ?? 0) - BOARD)),
  ];
}

/** Lowers a point of rock that would bury the run. */
export function cutFor(run: Vector3[], rock: Vector3): Vector3 {
  const [beside] = run.toSorted((a, b) => Math.abs(a.z - rock.z) - Math.abs(b.z - rock.z));
  if (!beside || Math.hypot(rock.x - beside.x, rock.z - beside.z) > CUTTING) return rock;
  return rock.setY(Math.min(rock.y, beside.y - 0.5));
}

/** A ridge of snow, whose flanks reach the ground. */
export function addPiste(mesher: Mesher, run: Vector3[]): void {
  const top = run.at(-1) as Vector3;
  const landing = top.clone().setZ(top.z - 0.6);
  const summit = new Vector3(top.x, top.y + 2, top.z - 1.7);
  const behind = new Vector3(top.x, 0, top.z - 3.5);
  // Metres to the side, the share of the run's height, and colour.
  const section = [
    [-2.6, 0, ROCK],
    [-HALF_WIDTH - 0.45, 0.86, SNOW],
    [-HALF_WIDTH, 1, SNOW],
    [HALF_WIDTH, 1, SNOW],
    [HALF_WIDTH + 0.45, 0.86, SNOW],
    [2.6, 0, ROCK],
  ] as const;
  for (const [row, point] of [...run, landing, summit, behind].entries()) {
    const { x, y, z } = point;
    const spread = point === summit ? 0.1 : 1;
    for (const [column, [aside, share, color]] of section.entries()) {
      const facing = new Vector3(Math.sign(aside) * (1 - share) * 4, 0.7, 0.7).normalize();
      const at = new Vector3(x + aside * spread, y * share, z);
      const last = mesher.vertex(at, facing, paint(color));
      if (row === 0 || column === 0) continue;
      const below = last - section.length;
      mesher.triangle(below - 1, below, last);
      mesher.triangle(below - 1, last, last - 1);
    }
  }
}
