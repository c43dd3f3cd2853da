import { expect, test } from "vitest";
import layoutFile from "../../../../assets/layout.json";
import type { Layout } from "../../wire.gen";
import { mistCells, mistDensity, wallDistance } from "./mist";

const layout = layoutFile as unknown as Layout;
const place = (id: string) => layout.places.find((each) => each.id === id)?.at ?? [0, 0];

test("mist lies on the pond and the lawn, and not on the square", () => {
  expect(mistDensity(layout, ...place("pond"))).toBeGreaterThan(0.9);
  expect(mistDensity(layout, ...place("yoga_lawn"))).toBeGreaterThan(0.5);
  expect(mistDensity(layout, ...place("square"))).toBe(0);
});

test("mist touches no building and stays on the island", () => {
  const misty = mistCells(layout)
    .flat()
    .filter(({ density }) => density > 0);
  const lots = [...layout.sites, ...layout.plots];
  expect(misty.length).toBeGreaterThan(100);
  for (const { at } of misty) {
    expect(Math.min(...lots.map((lot) => wallDistance(lot, at.x, at.z)))).toBeGreaterThan(0.5);
    expect(Math.hypot(at.x, at.z)).toBeLessThan(layout.radius);
  }
});
