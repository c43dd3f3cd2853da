import { expect, test } from "vitest";
import { EFFECTS } from "../quality";
import { Governor } from "./governor";

/** Runs a device whose frame time depends on the effects, and gives their count at each change. */
function run(governor, from, seconds, intervalFor) {
  const changes = [];
  for (let now = from, frame = 0; now < from + seconds; frame++) {
    const interval = intervalFor(governor.effects, frame);
    now += interval;
    if (governor.measure(interval, now)) changes.push(governor.effects.size);
  }
  return changes;
}

const ALL = EFFECTS.length;

test.each([
  ["60 fps", () => 1 / 60],
  ["a 50 Hz screen", () => 1 / 50],
  ["a 30 fps power-saving cap", (_, frame) => 1 / 30 + 0.001 * Math.sin(frame)],
  ["a hitch every second", (_, frame) => (frame % 60 === 0 ? 0.3 : 1 / 60)],
  ["a tab that keeps being hidden", (_, frame) => (frame % 200 === 0 ? 90 : 1 / 60)],
])("%s sheds nothing", (_, device) => {
  expect(run(new Governor(EFFECTS), 0, 600, device)).toEqual([]);
});

test("a slow device sheds one effect at a time, subtlest first, until it copes", () => {
  const governor = new Governor(EFFECTS);
  const changes = run(governor, 0, 25, (effects) => (effects.has("bloom") ? 1 / 15 : 1 / 60));
  expect(changes).toEqual([ALL - 1, ALL - 2, ALL - 3]);
  expect([...governor.effects]).toEqual(EFFECTS.slice(3));
});

test("uneven frames between 30 and 60 fps are a struggle, not a cap", () => {
  const uneven = (_, frame) => (frame % 3 === 0 ? 1 / 60 : 1 / 30);
  expect(run(new Governor(EFFECTS), 0, 5, uneven)).toEqual([ALL - 1]);
});

test("it climbs all the way back once the load has passed", () => {
  const governor = new Governor(EFFECTS);
  run(governor, 0, 60, () => 1 / 10);
  expect(governor.effects.size).toBe(0);
  run(governor, 60, 240, () => 1 / 60);
  expect(governor.effects.size).toBe(ALL);
});

test("a device on the edge tries the effect ever more rarely", () => {
  const governor = new Governor(EFFECTS);
  const onTheEdge = (effects) => (effects.has("small_life") ? 1 / 20 : 1 / 60);
  expect(run(governor, 0, 3600, onTheEdge).length).toBeLessThanOrEqual(9);
  expect(run(governor, 3600, 3600, onTheEdge)).toEqual([]);
});
