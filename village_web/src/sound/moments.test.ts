import { expect, test } from "vitest";
import { type Cue, CueBook } from "../player/cueBook";
import type { Effect } from "../wire.gen";
import { Prompter } from "./moments";

function effect(name: Effect["name"], start: number, end: number, beats: number[] = []): Effect {
  const places: Pick<Effect, "at" | "to"> = { at: [0, 0, 0], to: [1, 0, 0] };
  const times = { issued: start, start, end, beats };
  return { id: 1, actor: "pip", track: "effect", kind: "effect", name, ...times, ...places };
}

const frames = (from: number, to: number) =>
  Array.from({ length: (to - from) * 20 + 1 }, (_, frame) => from + frame / 20);

/** What is heard over the frames, of a cue that the page learns of at `arrives`. */
function heard(cue: Cue, times: number[], arrives = -Infinity): string[] {
  const book = new CueBook();
  book.replace([cue]);
  const prompter = new Prompter();
  return times
    .flatMap((time) => prompter.due(time < arrives ? [] : book.playingAt(time), time))
    .map(({ sound, time }) => `${sound} ${time}`);
}

test("a countdown ticks once for each whole second left", () => {
  const ticks = ["countdown 1.5", "countdown 2.5", "countdown 3.5"];
  expect(heard(effect("countdown", 1, 4.5), frames(0, 6))).toEqual(ticks);
  expect(heard(effect("countdown", 1.5, 4.5), frames(0, 6))).toEqual(ticks);
});

test("turning sound on plays no backlog, only what is still to come", () => {
  expect(heard(effect("float", 1, 9, [1, 5]), frames(2.1, 10.1))).toEqual(["float 6"]);
});

test("a seek either way plays nothing that it lands after", () => {
  const blast = effect("blast", 10, 14);
  expect(heard(blast, [...frames(0, 1), ...frames(10.1, 12.1)])).toEqual([]);
  expect(heard(blast, [...frames(20, 21), ...frames(10.1, 12.1)])).toEqual([]);
});

test("a cue that arrives a little late is heard once, and a stale one never", () => {
  expect(heard(effect("blast", 1, 5), frames(0, 6), 1.3)).toEqual(["blast 1"]);
  expect(heard(effect("blast", 1, 5), frames(0, 6), 3)).toEqual([]);
});

test("a beat at the very end of its cue is heard", () => {
  expect(heard(effect("parachute", 1, 4, [3]), frames(0, 6))).toEqual(["parachute 1", "caught 4"]);
});
