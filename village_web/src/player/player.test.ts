import { expect, test } from "vitest";
import { Player } from "./player";

const now = { wall: 100, stage: 0, calendar: 0, calendar_rate: 96, utc_offset: 3600 };
const tables = {
  services: [],
  buildings: [],
  jobs: [],
  cases: [],
  sources: [],
  crew: [],
  storage: [],
  machines: [],
  milestones: [],
};
const stay = { id: 1, actor: "nora", track: "body", kind: "stay", start: 0, end: null };

function opened() {
  const player = new Player();
  player.take({
    type: "snapshot",
    epoch: "a",
    sequence: 4,
    now,
    state: tables,
    cues: [stay],
    cast: [],
    shots: [],
  });
  return player;
}

function update(fields) {
  return {
    type: "update",
    epoch: "a",
    sequence: 5,
    now,
    changes: [],
    cues: [],
    cuts: [],
    shots: [],
    ...fields,
  };
}

test.each([{ sequence: 6 }, { sequence: 4 }, { epoch: "b" }])(
  "%o asks for a snapshot",
  (fields) => {
    const player = opened();
    expect(player.take(update({ ...fields, cuts: [{ cue: 1, at: 1 }] }))).toBe(false);
    expect(player.cues.partsAt(2).size).toBe(1);
  },
);

test("a cut ends a cue at its time and not before", () => {
  const player = opened();
  expect(player.take(update({ cuts: [{ cue: 1, at: 1 }] }))).toBe(true);
  expect([player.cues.partsAt(0.99).size, player.cues.partsAt(1).size]).toEqual([1, 0]);
});

test("the calendar runs at its own rate, and the wall clock at the stage's", () => {
  const player = opened();
  expect([player.hourAt(75), player.wallAt(75)]).toEqual([3, 175]);
});
