import { MathUtils, Vector3 } from "three";
import { expect, test } from "vitest";
import layoutFile from "../../../../assets/layout.json";
import { FAMILIES } from "../../families";
import type { Layout } from "../../wire.gen";
import { turfHeight } from "../plain/terrain";
import { cableOf } from "./cables";
import { shareOfBeats } from "./pulses";
import { hallOf, isInside, routeWires, span, wayToHall } from "./routes";

const layout = layoutFile as unknown as Layout;
const lots = [...layout.sites, ...layout.plots];
const { poles, buildings } = routeWires(layout);
/** Huts such as the kennel stand for no services, so no wire is ever hung from them. */
const wired = [...buildings.values()].filter(({ id }) => id in FAMILIES || id.startsWith("plot"));

test.each([null, 0, -5, Number.NaN])("traffic of %s gives no pulses", (traffic) => {
  expect(shareOfBeats(traffic)).toBe(0);
});

test("any traffic gives some pulses, and more gives more, up to one a beat", () => {
  const shares = [0.01, 1e3, 1e4, 1e6, 1e7, 1e12].map(shareOfBeats);
  expect(shares[0]).toBeGreaterThan(0);
  expect(shares).toEqual([...new Set(shares)].sort((a, b) => a - b));
  expect(shares.at(-1)).toBe(1);
});

test("every building's wire reaches the town hall", () => {
  for (const hook of wired) {
    expect(isInside(layout, hallOf(layout), wayToHall(hook).at(-1) as Vector3), hook.id).toBe(true);
  }
});

test("wires are short, sag, stay above heads and pass through no other building", () => {
  for (const { id, at, next } of [...poles, ...wired]) {
    if (!next) continue;
    const points = span(at, next.at);
    const others = lots.filter((lot) => lot.id !== id && lot.id !== next.id);
    expect(at.distanceTo(next.at), id).toBeLessThan(20);
    expect(points[5]?.y, id).toBeLessThan(MathUtils.lerp(at.y, next.at.y, 0.5) - 0.15);
    for (const point of points) {
      expect(point.y - turfHeight(layout, point.x, point.z), id).toBeGreaterThan(2.5);
      expect(others.filter((lot) => isInside(layout, lot, point))).toEqual([]);
    }
  }
});

test("a cable runs underground from its building to the hub", () => {
  const [x, z] = hallOf(layout).at;
  for (const [index, lot] of lots.entries()) {
    const cable = cableOf(layout, lot, index);
    expect([cable[0]?.x, cable[0]?.z]).toEqual(lot.at);
    expect(
      cable
        .at(-1)
        ?.clone()
        .setY(0)
        .distanceTo(new Vector3(x, 0, z)),
    ).toBeCloseTo(0);
    expect(Math.max(...cable.map(({ y }) => y))).toBeLessThan(0);
  }
});
