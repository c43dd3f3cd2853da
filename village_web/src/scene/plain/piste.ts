/** The snowboard run. The stage sends a rider over the painted rock's heights on every tier. */
import { Triangle, Vector3 } from "three";
import piste from "../../../../assets/island/piste.json";
import { type Mesher, paint } from "../../figures/simple/mesher";
import type { Layout } from "../../wire.gen";
import { scatter, turfHeight } from "./terrain";

/** The run's heights are the rider's, whose board is this thick. */
const BOARD = 0.12;
/** Across the run: metres to the side, and the share of its height. */
const SECTION = [
  [-2.6, 0],
  [-1.35, 0.86],
  [-0.9, 1],
  [0.9, 1],
  [1.35, 0.86],
  [2.6, 0],
] as const;
/** Metres either side within which the peaks are cut down to below the run. */
const CUTTING = 2.9;
const [SNOW, ROCK] = [0xe4edff, 0xa09cb8];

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
  const rows = [...run, landing, summit, behind].map((point) => {
    const spread = point === summit ? 0.1 : 1;
    return SECTION.map(
      ([aside, share]) => new Vector3(point.x + aside * spread, point.y * share, point.z),
    );
  });
  for (let row = 1; row < rows.length; row++) {
    for (let strip = 0; strip < SECTION.length - 1; strip++) {
      const [left, right] = rows[row - 1]?.slice(strip) ?? [];
      const [farLeft, farRight] = rows[row]?.slice(strip) ?? [];
      const isFlank = strip === 0 || strip === SECTION.length - 2;
      const color = paint(isFlank ? ROCK : SNOW).clone();
      color.multiplyScalar(0.85 + 0.15 * scatter(row >> 2, strip));
      mesher.facet(new Triangle(left, right, farRight), color);
      mesher.facet(new Triangle(left, farRight, farLeft), color);
    }
  }
}
