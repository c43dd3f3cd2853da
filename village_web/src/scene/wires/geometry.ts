/** The mesh of wires, cables and pulses, and the texture of the ways that pulses follow. */
import {
  type BufferGeometry,
  type Color,
  CurvePath,
  DataTexture,
  FloatType,
  LineCurve3,
  Matrix4,
  RGBAFormat,
  Vector3,
} from "three";
import { FAMILIES } from "../../families";
import { Mesher, paint } from "../../figures/simple/mesher";
import type { Building, Site } from "../../wire.gen";
import { addCard, mark } from "../life/cards";
import { HUB, HUB_WINDOWS, pullAt } from "./cables";
import { METRES_A_BEAT } from "./pulses";
import { HALL, type Hook, span } from "./routes";
import { PART, WAY_POINTS } from "./shader";

const WIRE = { color: 0x2a2024, radius: 0.016 };
const CABLE_RADIUS = 0.17;
const TRUNK_RADIUS = 0.36;
const HALO_WIDTH = 3.4;
/** Between poles this near, a second, slacker wire hangs this much lower. */
const SHORT_SPAN = 11;
const LOWER = new Vector3(0, -0.4, 0);

/** One building's two ways to the hall. */
export interface Line {
  index: number;
  site: Site;
  hook: Hook;
  overhead: Vector3[];
  buried: Vector3[];
}

function pathThrough(points: Vector3[]): CurvePath<Vector3> {
  const path = new CurvePath<Vector3>();
  for (const [index, to] of points.slice(1).entries()) {
    path.add(new LineCurve3(points[index] as Vector3, to));
  }
  return path;
}

/** Two rows for each line: overhead, then buried. Each point has its pull towards the hub too. */
export function waysTexture(lines: Line[]): DataTexture {
  const rows = lines.flatMap(({ overhead, buried }) => [overhead, buried]);
  const values = new Float32Array(rows.length * WAY_POINTS * 4);
  for (const [row, points] of rows.entries()) {
    if (points.length < 2) continue;
    const spaced = pathThrough(points).getSpacedPoints(WAY_POINTS - 1);
    for (const [column, { x, y, z }] of spaced.entries()) {
      values.set([x, y, z, pullAt(column / (WAY_POINTS - 1))], (row * WAY_POINTS + column) * 4);
    }
  }
  const texture = new DataTexture(values, WAY_POINTS, rows.length, RGBAFormat, FloatType);
  texture.needsUpdate = true;
  return texture;
}

function addRibbon(mesher: Mesher, part: number, points: Vector3[], color: Color, radius: number) {
  const lengths = [0, ...pathThrough(points).getCurveLengths()];
  const along = new Vector3();
  for (const [index, point] of points.entries()) {
    along.subVectors(points[index + 1] ?? point, points[index - 1] ?? point).normalize();
    const pull = pullAt((lengths[index] ?? 0) / (lengths.at(-1) ?? 1));
    mesher.tag.set([part, -1, radius, pull]);
    const left = mesher.vertex(point, along, color);
    mesher.tag[1] = 1;
    mesher.vertex(point, along, color);
    if (index === 0) continue;
    mesher.triangle(left - 2, left - 1, left);
    mesher.triangle(left - 1, left + 1, left);
  }
}

function addWire(mesher: Mesher, from: Vector3, to: Vector3, slack = 1): void {
  addRibbon(mesher, PART.wire, span(from, to, slack), paint(WIRE.color), WIRE.radius);
}

function addPulses(mesher: Mesher, line: Line, color: Color, isBuried: boolean): void {
  const points = isBuried ? line.buried : line.overhead;
  if (points.length < 2) return;
  const part = isBuried ? PART.buriedPulse : PART.pulse;
  const length = pathThrough(points).getLength();
  for (let slot = 0; slot < length / METRES_A_BEAT; slot++) {
    mesher.tag.set([part, line.index * 2 + Number(isBuried), slot, length]);
    addCard(mesher, line.hook.at, color);
  }
}

/** What is buried comes first, so that a draw range can leave it out. */
export function buildWires(
  hall: Site,
  poles: Hook[],
  inUse: Map<Line, Building>,
): { geometry: BufferGeometry; firstOverhead: number } {
  const mesher = new Mesher();
  const lines = [...inUse].map(([line, family]) => ({
    line,
    color: paint(FAMILIES[family].color),
  }));
  const underTheHall = new Matrix4().makeTranslation(hall.at[0], 0, hall.at[1]);
  for (const [isLit, shapes] of [HUB, HUB_WINDOWS].entries()) {
    mesher.tag.set([PART.hub, isLit, 0, 0]);
    mesher.add(shapes, underTheHall);
  }
  const addCables = (part: number, widening: number) => {
    for (const { line, color } of lines) {
      const radius = line.site.id === HALL ? TRUNK_RADIUS : CABLE_RADIUS;
      addRibbon(mesher, part, line.buried, color, radius * widening);
    }
  };
  addCables(PART.cable, 1);
  for (const { line, color } of lines) addPulses(mesher, line, color, true);
  addCables(PART.halo, HALO_WIDTH); // Last, or it would cut holes in what lies behind it.
  const firstOverhead = mark(mesher);

  for (const { at, next } of poles) {
    if (!next) continue;
    addWire(mesher, at, next.at);
    if (at.distanceTo(next.at) > SHORT_SPAN) continue;
    addWire(mesher, at.clone().add(LOWER), next.at.clone().add(LOWER), 1.15);
  }
  for (const { hook } of inUse.keys()) if (hook.next) addWire(mesher, hook.at, hook.next.at);
  for (const { line, color } of lines) addPulses(mesher, line, color, false);
  return { geometry: mesher.finish("tag"), firstOverhead };
}
