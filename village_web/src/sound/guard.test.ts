import { expect, test } from "vitest";
import { Guard } from "./guard";

function allowed(times: number[]): number[] {
  const guard = new Guard({ most: 3, quiet: 10, merge: 0.5 });
  return times.filter((time) => guard.allows(time));
}

const every = (seconds: number, count: number) =>
  Array.from({ length: count }, (_, index) => index * seconds);

test.each([1, 9])("a loop of %i s is silenced for as long as it goes on", (seconds) => {
  expect(allowed(every(seconds, 1000))).toEqual(every(seconds, 3));
});

test("the quiet time counts from the last request, even one that was refused", () => {
  expect(allowed([0, 1, 2, 3, 12, 22, 23, 24, 25])).toEqual([0, 1, 2, 22, 23, 24]);
});

test("a sound that comes now and then is never silenced", () => {
  expect(allowed(every(10, 100))).toHaveLength(100);
});

test("a crowd makes one sound, and uses up one play", () => {
  expect(allowed([0, 0, 0, 0.1, 0.4, 2, 4])).toEqual([0, 2, 4]);
});
