import { expect, test, vi } from "vitest";
import { Pacer } from "./pacer";

function framesInASecond(pace, hertz, hidden = false) {
  vi.stubGlobal("document", { hidden });
  const intervals = [];
  let frames = 0;
  const pacer = new Pacer(
    () => pace,
    () => frames++,
    (interval) => intervals.push(interval),
  );
  for (let tick = 0; tick < hertz; tick++) pacer.tick(tick / hertz);
  return { frames, longest: Math.max(...intervals) };
}

test.each([
  ["lively", 60, 60],
  ["lively", 120, 60],
  ["walking", 60, 30],
  ["walking", 30, 30],
  ["calm", 60, 20],
])("%s on a %i Hz screen draws %i frames a second", (pace, hertz, frames) => {
  expect(framesInASecond(pace, hertz).frames).toBe(frames);
});

test("frames that are skipped on purpose do not look slow to the governor", () => {
  expect(framesInASecond("calm", 60).longest).toBeCloseTo(1 / 60);
});

test("a hidden page draws nothing", () => {
  expect(framesInASecond("lively", 60, true).frames).toBe(0);
});
