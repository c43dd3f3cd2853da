import { MathUtils, Matrix4, type SkinnedMesh, Vector3 } from "three";
import type { Rig } from "./rig";

const AROUND = 20;
const DOWN = 13;
/** A high power leans a mean towards the coat, and not the body under it. */
const POWER = 16;
/** How near a paw's centre may come, in toy units. It is less than its radius: felt gives. */
const PAW_CLEARANCE = 0.036;
const ELBOW_CLEARANCE = 0.015;

const offset = new Vector3();

/** The outside of a head or trunk, as its distance from the middle in each direction. */
export class Hull {
  private readonly centre = new Vector3();
  private readonly radii = new Float64Array(AROUND * DOWN);

  /** `points` are at rest, and `bone` is what they move with. */
  constructor(
    readonly bone: string,
    points: Vector3[],
  ) {
    for (const point of points) this.centre.addScaledVector(point, 1 / points.length);
    this.centre.x = 0;
    const counts = new Float32Array(this.radii.length);
    for (const point of points) {
      const [column, row] = this.bearing(point);
      const cell = this.cell(Math.round(column), Math.round(row));

      this.radii[cell] = (this.radii[cell] ?? 0) + offset.length() ** POWER;
      counts[cell] = (counts[cell] ?? 0) + 1;
    }
    const known = this.radii.map((sum, cell) =>
      counts[cell] ? (sum / counts[cell]) ** (1 / POWER) : 0,
    );
    this.radii.set(known.map((radius, cell) => radius || this.neighbourly(known, cell)));
  }

  /** How far outside a point lies; negative inside. */
  gap(point: Vector3): number {
    const [column, row] = this.bearing(point);
    const [left, top] = [Math.floor(column), Math.floor(row)];
    const at = (x: number, y: number) => this.radii[this.cell(x, y)] ?? 0;
    const across = (y: number) => MathUtils.lerp(at(left, y), at(left + 1, y), column - left);
    return offset.length() - MathUtils.lerp(across(top), across(top + 1), row - top);
  }

  /** Moves a point straight out until it has the clearance. Says whether it had to. */
  repel(point: Vector3, clearance: number): boolean {
    const short = clearance - this.gap(point);
    if (short > 0) point.add(offset.setLength(short));
    return short > 0;
  }

  private bearing(point: Vector3): [number, number] {
    offset.subVectors(point, this.centre);
    const around = Math.atan2(offset.x, offset.z) / (2 * Math.PI) + 1;
    const down = Math.atan2(Math.hypot(offset.x, offset.z), offset.y) / Math.PI;
    return [around * AROUND, down * (DOWN - 1)];
  }

  private cell(column: number, row: number): number {
    return MathUtils.clamp(row, 0, DOWN - 1) * AROUND + MathUtils.euclideanModulo(column, AROUND);
  }

  /** For a direction in which no vertex happened to lie. */
  private neighbourly(known: Float64Array, cell: number): number {
    const [column, row] = [cell % AROUND, Math.floor(cell / AROUND)];
    const near = [-1, 0, 1].flatMap((x) => [-1, 0, 1].map((y) => this.cell(column + x, row + y)));
    const radii = near.map((index) => known[index] ?? 0).filter(Boolean);
    const any = radii.length ? radii : known.filter(Boolean);
    return [...any].reduce((sum, radius) => sum + radius / any.length, 0);
  }
}

export function hullsOf({ geometry, skeleton }: SkinnedMesh): Hull[] {
  const [positions, owners] = [
    geometry.getAttribute("position"),
    geometry.getAttribute("skinIndex"),
  ];
  const pointsOn = (...bones: string[]) => {
    const points = [];
    for (let vertex = 0; vertex < positions.count; vertex++) {
      if (bones.includes(skeleton.bones[owners.getX(vertex)]?.name ?? "")) {
        points.push(new Vector3().fromBufferAttribute(positions, vertex));
      }
    }
    return points;
  };
  return [
    new Hull("chest", pointsOn("hips", "chest", "bag1", "bag2")),
    new Hull("head", pointsOn("head")),
  ];
}

const paw = new Vector3();
const elbow = new Vector3();
const skin = new Matrix4();
const inverse = new Matrix4();
const ARMS = [
  ["forearmL", "pawL"],
  ["forearmR", "pawR"],
] as const;

/** Moves a point out of every hull, as the toy now stands. */
function clear(point: Vector3, clearance: number, rig: Rig, hulls: Hull[]): boolean {
  let moved = false;
  for (const hull of hulls) {
    rig.skinOf(rig.joint(hull.bone), skin);
    point.applyMatrix4(inverse.copy(skin).invert());
    moved = hull.repel(point, clearance) || moved;
    point.applyMatrix4(skin);
  }
  return moved;
}

/** Clips are shared but bellies and snouts are not, so an arm that would sink in is moved out. */
export function keepPawsOut(rig: Rig, hulls: Hull[]): void {
  for (const arm of ARMS) {
    const [forearm, hand] = [rig.joint(arm[0]), rig.joint(arm[1])];
    rig.whereIs(hand, paw);
    // The elbow follows half of the paw's move.
    rig.whereIs(forearm, elbow).addScaledVector(paw, -0.5);
    const pawMoved = clear(paw, PAW_CLEARANCE, rig, hulls);
    const elbowMoved = clear(elbow.addScaledVector(paw, 0.5), ELBOW_CLEARANCE, rig, hulls);
    if (pawMoved || elbowMoved) {
      rig.moveTo(forearm, elbow);
      rig.moveTo(hand, paw);
    }
  }
}
