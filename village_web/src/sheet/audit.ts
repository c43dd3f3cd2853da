import { Matrix4, type SkinnedMesh, Vector3 } from "three";
import type { FeltFigure } from "../figures/felt/feltFigure";
import { textureBytes } from "../figures/felt/library";
import { BONES, CLIPS } from "../figures/felt/manifest";
import type { Activity, Look } from "../wire.gen";
import { ACTIVITIES } from "./sheets";
import { performanceOf, type Studio } from "./studio";

const PHASES = 8;
const GAIT_SAMPLES = 48;
/** Tall enough for fine motion, small enough for the far model, whose parts are closed. */
const FRAME = { time: 0, delta: 0, pixels: 64 };
const TRUNK = ["hips", "chest", "head"];
const LIMBS = ["armL", "armR", "legL", "legR"];
/** These fly free, or are hidden by shrinking. */
const LOOSE = /^(tear|held|slung)/;

export interface ClipReport {
  /** Moments at which the middle of a paw or an elbow is inside the body or the head. */
  buried: number;
  /** Moments at which a limb has come away from the body. */
  detached: number;
  /** The widest gap that opens between vertices that touch at rest, in metres. */
  tear: number;
  /** How far the lowest vertex sinks under the ground, in metres. */
  sinking: number;
}

/** Solid angles add up to a whole sphere only from inside a surface. */
function isInside(point: Vector3, corners: Vector3[], triangles: number[][]): boolean {
  const rays = corners.map((corner) => corner.clone().sub(point).normalize());
  const normal = new Vector3();
  let total = 0;
  for (const triangle of triangles) {
    const [a, b, c] = triangle.map((index) => rays[index]);
    if (!a || !b || !c) continue;
    total += 2 * Math.atan2(normal.crossVectors(b, c).dot(a), 1 + a.dot(b) + b.dot(c) + c.dot(a));
  }
  return total > 2 * Math.PI;
}

/** A figure's far model, as it stands in some pose. */
class Specimen {
  private readonly body: SkinnedMesh;
  private readonly owners: string[] = [];
  private readonly trunk: number[][] = [];
  /** For each vertex, the first one of its own part that lies in the same place. */
  private readonly twins: number[];
  /** For each limb, the vertices sunk into the body that join it on. */
  private readonly roots: number[][];

  constructor(
    private readonly figure: FeltFigure,
    private readonly look: Look,
  ) {
    this.body = figure.body;
    figure.root.rotation.y = 0;
    this.strike("idle", 0);
    const { index, attributes } = this.body.geometry;
    for (let vertex = 0; vertex < (attributes.skinIndex?.count ?? 0); vertex++) {
      const slot = attributes.skinIndex?.getX(vertex);
      this.owners.push(BONES.find((name) => figure.rig.joint(name).slot === slot) ?? "");
    }
    for (let at = 0; index && at < index.count; at += 3) {
      const triangle = [0, 1, 2].map((corner) => index.getX(at + corner));
      if (TRUNK.includes(this.owners[index.getX(at)] ?? "")) this.trunk.push(triangle);
    }
    const corners = this.corners();
    const places = corners.map((corner, vertex) => `${corner.toArray()} ${this.owners[vertex]}`);
    this.twins = places.map((place) => places.indexOf(place));
    this.roots = LIMBS.map((limb) =>
      corners.flatMap((corner, vertex) =>
        this.owners[vertex] === limb && isInside(corner, corners, this.trunk) ? [vertex] : [],
      ),
    );
  }

  report(activity: Activity): ClipReport {
    const report = { buried: 0, detached: 0, tear: 0, sinking: 0 };
    for (let step = 0; step < PHASES; step++) {
      this.strike(activity, (step + 0.4) / PHASES);
      const corners = this.corners();
      const inside = (point?: Vector3) => point && isInside(point, corners, this.trunk);
      for (const name of ["pawL", "pawR", "forearmL", "forearmR"]) {
        if (inside(this.joint(name))) report.buried++;
      }
      for (const root of this.roots) {
        if (!root.some((vertex) => inside(corners[vertex]))) report.detached++;
      }
      corners.forEach((corner, vertex) => {
        if (LOOSE.test(this.owners[vertex] ?? "")) return;
        const twin = corners[this.twins[vertex] ?? vertex] ?? corner;
        report.tear = Math.max(report.tear, corner.distanceTo(twin));
        report.sinking = Math.max(report.sinking, -corner.y);
      });
    }
    return report;
  }

  /** The furthest that a planted foot slips over the ground during one step, in metres. */
  slip(activity: Activity): number {
    const planted: number[] = [];
    for (let step = 0; step < GAIT_SAMPLES; step++) {
      const walked = this.strike(activity, step / GAIT_SAMPLES);
      const ankle = this.joint("footL");
      if (ankle.y < 0.0708 * this.body.scale.y) planted.push(ankle.z + walked);
    }
    return planted.length > GAIT_SAMPLES / 4 ? Math.max(...planted) - Math.min(...planted) : 1;
  }

  private strike(activity: Activity, phase: number): number {
    const performance = performanceOf({ look: this.look, activity, phase });
    this.figure.perform(performance, FRAME);
    return performance.distance;
  }

  private joint(name: string): Vector3 {
    return this.figure.pointOn(name, new Vector3());
  }

  /** Skinned as the shader does it, but without shape keys: an opening mouth is not a tear. */
  private corners(): Vector3[] {
    const { geometry } = this.body;
    const position = geometry.getAttribute("position");
    const skinIndex = geometry.getAttribute("skinIndex");
    const skinWeight = geometry.getAttribute("skinWeight");
    const [skin, carried] = [new Matrix4(), new Vector3()];
    return this.owners.map((_, vertex) => {
      const corner = new Vector3();
      for (let nth = 0; nth < 4; nth++) {
        skin.fromArray(this.figure.rig.skin, skinIndex.getComponent(vertex, nth) * 16);
        carried.fromBufferAttribute(position, vertex).applyMatrix4(skin);
        corner.addScaledVector(carried, skinWeight.getComponent(vertex, nth));
      }
      return corner.applyMatrix4(this.body.matrixWorld);
    });
  }
}

/** Draw calls and triangles for one toy alone, shadow pass included. */
async function cost(studio: Studio, look: Look, pixels: number) {
  await studio.photograph({ look, pixels, framing: "face" }, 32, 32);
  const { calls, triangles } = studio.renderer.info.render;
  return { calls, triangles };
}

/** Measures what the eye might miss on a contact sheet. */
export async function audit(studio: Studio, looks: Look[]) {
  const toys = [];
  let peakTextureBytes = 0;
  for (const look of looks) {
    const [near, far] = [await cost(studio, look, 600), await cost(studio, look, 40)];
    peakTextureBytes = Math.max(peakTextureBytes, textureBytes());
    const specimen = new Specimen(await studio.figure(look), look);
    const clips = Object.fromEntries(ACTIVITIES.map((name) => [name, specimen.report(name)]));
    const gaits = ACTIVITIES.filter((name) => CLIPS[name].stride);
    const slips = Object.fromEntries(gaits.map((name) => [name, specimen.slip(name)]));
    toys.push({ look, near, far, clips, slips });
  }
  return { toys, peakTextureBytes };
}
