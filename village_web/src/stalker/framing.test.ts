import { expect, test } from "vitest";
import type { Shot } from "../wire.gen";
import { fitTo, framingAt } from "./framing";
import { Reel } from "./reel";

const key = (time: number, x: number) => [time, x, 1, 0, 0, 0, 4, 0.4, 0.55, 1, 3];
/** A dash in close keys, and then a slow drift in far ones. */
const KEYS = [key(0, 0), key(0.1, 1), key(0.2, 5), key(0.3, 6), key(0.9, 6.02), key(1.5, 6.04)];

test("the lens goes through every key, with no overshoot and no jolt", () => {
  const xAt = (time: number) => framingAt(KEYS, time).x;
  for (const [time = 0, x = 0] of KEYS) expect(xAt(time)).toBeCloseTo(x);
  for (let time = 0; time < 1.5; time += 0.004) {
    expect(xAt(time + 0.004)).toBeGreaterThanOrEqual(xAt(time));
  }
  for (const time of [0.1, 0.2, 0.3, 0.9]) {
    const [before, after] = [xAt(time) - xAt(time - 1e-6), xAt(time + 1e-6) - xAt(time)];
    expect(after * 1e6).toBeCloseTo(before * 1e6, 2);
  }
  expect([xAt(-1), xAt(9)]).toEqual([0, 6.04]);
});

test.each([0.45, 0.75, 1, 1.78, 3.6])("the safe region fits a screen of aspect %f", (aspect) => {
  const framing = framingAt(KEYS, 1);
  const { fov, pan, tilt } = fitTo(framing, aspect);
  const across = Math.atan(Math.tan(fov / 2) * aspect);
  const spare = [across - Math.abs(pan) - framing.wide / 2, fov / 2 - tilt - framing.tall / 2];
  expect(Math.min(...spare)).toBeGreaterThan(-0.01);
  expect(Math.min(...spare)).toBeLessThan(0.01);
});

test("looking room is given only where there is width to spare", () => {
  expect(fitTo(framingAt(KEYS, 1), 0.45).pan).toBeCloseTo(0);
  expect(fitTo(framingAt(KEYS, 1), 1.78).pan).toBeLessThan(-0.1);
});

test("on a screen of any shape, a single has the listener wholly out or wholly in", () => {
  // Each head is 0.26 rad wide, and the listener's begins at the edge of the safe region.
  const single = { ...framingAt(KEYS, 1), wide: 0.32, tall: 0.45, lead: 0, flank: 1 };
  const seen = [0.46, 0.75, 1.33, 1.78, 2, 2.4, 3.6].map((aspect) => {
    const { fov, pan } = fitTo(single, aspect);
    const across = Math.atan(Math.tan(fov / 2) * aspect);
    expect(across - Math.abs(pan)).toBeGreaterThan(0.13);
    const rightEdge = across - pan;
    return rightEdge < 0.161 ? "out" : rightEdge > 0.42 ? "in" : "halved";
  });
  expect(seen).toEqual(["out", "out", "out", "out", "out", "in", "in"]);
});

test("a shot plays until the next one starts, and not for ever", () => {
  const shot = (id: number, start: number) => ({ id, keys: [key(start, 0), key(start + 7, 0)] });
  const reel = new Reel();
  reel.add([shot(1, 10), shot(2, 15)] as Shot[]);
  const ids = [9, 10, 14.9, 15, 23, 40].map((time) => reel.at(time)?.id);
  expect(ids).toEqual([undefined, 1, 1, 2, 2, undefined]);
});
