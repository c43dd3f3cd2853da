/** Which way each wire goes to the town hall, worked out from the layout. */
import { MathUtils, Vector3 } from "three";
import type { Layout, Site } from "../../wire.gen";
import { distance, turfHeight } from "../plain/terrain";

export const HALL = "town_hall";
/** The switchboard is in the tower: this share of the hall's height up, and of its depth forward. */
const SWITCHBOARD = { up: 0.62, forward: 0.25 };
/** A wire ends well inside its building, so that it meets a wall whatever the model's shape. */
const HOOK_SHARE = 0.78;
const EAVES = 0.2;
const ROOF_SHARE = 0.4;
const STEPS = 10;
const SAMPLES_A_METRE = 3;
/** Costs, in the units of a span's squared length. Squaring favours many short spans. */
const THROUGH_BUILDING = 1e5;
const THROUGH_PROP = 150;
/** The sky over the square is in most pictures, so wires go round it. */
const OVER_SQUARE = 2000;
const CROWN_RADIUS = 1.2;

/** Where a wire is held, and the next such place on the way to the hall. */
export interface Hook {
  id: string;
  at: Vector3;
  next: Hook | null;
  cost: number;
}

export function hallOf(layout: Layout): Site {
  return layout.sites.find((site) => site.id === HALL) as Site;
}

function hangAt(from: Vector3, to: Vector3, share: number, slack: number, into: Vector3): Vector3 {
  const sag = slack * Math.min(0.15 + from.distanceTo(to) * 0.06, 1.1);
  into.lerpVectors(from, to, share);
  into.y -= sag * 4 * share * (1 - share);
  return into;
}

/** Points along a wire that sags between two others. */
export function span(from: Vector3, to: Vector3, slack = 1): Vector3[] {
  return Array.from({ length: STEPS + 1 }, (_, step) =>
    hangAt(from, to, step / STEPS, slack, new Vector3()),
  );
}

export function isInside(layout: Layout, site: Site, { x, y, z }: Vector3): boolean {
  if (distance(x, z, site.at) > site.size[0] + site.size[1]) return false;
  const angle = MathUtils.degToRad(site.facing);
  const east = x - site.at[0];
  const south = z - site.at[1];
  const across = east * Math.cos(angle) - south * Math.sin(angle);
  const along = east * Math.sin(angle) + south * Math.cos(angle);
  if (Math.abs(across) > site.size[0] / 2 + EAVES) return false;
  if (Math.abs(along) > site.size[1] / 2 + EAVES) return false;
  // The ridge may run either way, so only the corners are sure to be low.
  const fromRidge = 2 * Math.min(Math.abs(across) / site.size[0], Math.abs(along) / site.size[1]);
  return y < turfHeight(layout, ...site.at) + site.height * (1 - ROOF_SHARE * fromRidge);
}

function obstruction(layout: Layout, from: Hook, to: Hook): number {
  const others = [...layout.sites, ...layout.plots].filter(
    ({ id }) => id !== from.id && id !== to.id,
  );
  const tall = layout.props.filter(({ kind, height }) => kind !== "pole" && height > 4);
  const square = layout.places.find(({ id }) => id === "square");
  const samples = Math.ceil(from.at.distanceTo(to.at) * SAMPLES_A_METRE);
  const point = new Vector3();
  let cost = 0;
  for (let sample = 1; sample < samples; sample++) {
    hangAt(from.at, to.at, sample / samples, 1, point);
    if (others.some((site) => isInside(layout, site, point))) return THROUGH_BUILDING;
    if (square && distance(point.x, point.z, square.at) < square.radius + 2) cost = OVER_SQUARE;
    const brushes = tall.some(
      ({ at, height }) =>
        distance(point.x, point.z, at) < CROWN_RADIUS &&
        point.y < turfHeight(layout, ...at) + height,
    );
    if (brushes) cost = Math.max(cost, THROUGH_PROP);
  }
  return cost;
}

/** Hangs a wire from `hook` to `next`, if that is a better way to the hall than it has. */
function consider(layout: Layout, hook: Hook, next: Hook, weight: number): void {
  const clear = next.cost * weight + hook.at.distanceToSquared(next.at);
  if (clear >= hook.cost) return;
  const cost = clear + obstruction(layout, hook, next);
  if (cost < hook.cost) Object.assign(hook, { next, cost });
}

function hookAt(layout: Layout, id: string, [x, z]: [number, number], height: number): Hook {
  return { id, at: new Vector3(x, turfHeight(layout, x, z) + height, z), next: null, cost: 1e9 };
}

/** The poles form a tree with the switchboard at its root, and each building joins it nearby. */
export function routeWires(layout: Layout): { poles: Hook[]; buildings: Map<string, Hook> } {
  const hall = hallOf(layout);
  const switchboard = { ...hookAt(layout, HALL, hall.at, hall.height * SWITCHBOARD.up), cost: 0 };
  const forward = hall.size[1] * SWITCHBOARD.forward;
  switchboard.at.add(
    new Vector3().setFromCylindricalCoords(forward, MathUtils.degToRad(hall.facing), 0),
  );
  const poles = layout.props
    .filter(({ kind }) => kind === "pole")
    .map(({ id, at, height }) => hookAt(layout, id, at, height - 0.05));

  const waiting = [switchboard, ...poles];
  while (waiting.length > 0) {
    const nearest = waiting.sort((a, b) => b.cost - a.cost).pop() as Hook;
    for (const pole of waiting) consider(layout, pole, nearest, 1);
  }

  const buildings = new Map<string, Hook>([[HALL, switchboard]]);
  for (const { id, at, height } of [...layout.sites, ...layout.plots]) {
    if (id === HALL) continue;
    const hook = hookAt(layout, id, at, Math.min(height * HOOK_SHARE, 4.6));
    for (const pole of poles) consider(layout, hook, pole, 0.02);
    buildings.set(id, hook);
  }
  return { poles, buildings };
}

/** Every point from a hook to the switchboard. */
export function wayToHall(hook: Hook): Vector3[] {
  if (!hook.next) return [hook.at];
  return [...span(hook.at, hook.next.at).slice(0, -1), ...wayToHall(hook.next)];
}
