import { expect, test } from "vitest";
import { dimness, readNight } from "./dimming";

const through = (text: string | null, hours: number[]) =>
  hours.map((hour) => dimness(readNight(text) ?? null, hour));

test("the usual night fades in, lasts over midnight, and has gone by seven", () => {
  expect(through(null, [12, 22, 22.25, 23, 0, 6.5, 6.75, 7])).toEqual([0, 0, 0.5, 1, 1, 1, 0.5, 0]);
});

test("the hours may be any, or none", () => {
  expect(through("9:30-17", [3, 9.5, 10, 16, 23])).toEqual([0, 0, 1, 1, 0]);
  expect(through("20-24", [19, 23, 1])).toEqual([0, 1, 0]);
  expect(through("off", [0, 3, 23])).toEqual([0, 0, 0]);
});

test.each(["", "late", "25-7", "22:75-7", "22"])("%j is not understood", (text) => {
  expect(readNight(text)).toBeUndefined();
});
