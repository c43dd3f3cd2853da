import { expect, test } from "vitest";
import type { Performance } from "../figure";
import { Expression } from "./expression";

const IDLE: Performance = {
  activity: "idle",
  elapsed: 0,
  previous: null,
  distance: 0,
  speed: 0,
  expression: "neutral",
  talking: false,
};

/** The weights over ten seconds, each frame reached by seeking. */
function watch(changes: Partial<Performance>): number[][] {
  const face = new Expression(0);
  return Array.from({ length: 600 }, (_, frame) => {
    const weights: number[] = [];
    face.update({ ...IDLE, ...changes }, { time: frame / 60, delta: 0, pixels: 100 }, weights);
    return weights;
  });
}

test.each(["neutral", "happy", "sad"] as const)("a %s toy blinks and keeps its mood", (mood) => {
  const frames = watch({ expression: mood, elapsed: 3 });
  const shut = frames.filter(([blink]) => blink === 1);
  expect(shut.length).toBeGreaterThan(4);
  expect(shut.length).toBeLessThan(30);
  for (const [, happy, sad] of frames) {
    expect([happy, sad]).toEqual([Number(mood === "happy"), Number(mood === "sad")]);
  }
});

test("a happy toy starts by beaming with its eyes shut", () => {
  expect(watch({ expression: "happy" })[0]).toEqual([1, 1, 0, 0]);
});

test("a happy toy's open smile closes between syllables", () => {
  const mouth = watch({ expression: "happy", talking: true }).map((weights) => weights[3] ?? 0);
  expect(Math.min(...mouth)).toBeLessThan(-0.7);
  expect(Math.max(...mouth)).toBeLessThan(0.15);
});

test("the mouth moves only while talking", () => {
  const widest = (talking: boolean) => Math.max(...watch({ talking }).map((weights) => weights[3]));
  expect(widest(true)).toBeGreaterThan(0.7);
  expect(widest(false)).toBe(0);
});

test("crying shuts the eyes and is sad, whatever the mood was", () => {
  expect(watch({ activity: "cry", expression: "happy" })[0]).toEqual([1, 0, 1, 0]);
});
