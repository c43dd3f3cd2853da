import { expect, test } from "vitest";
import type { Performance } from "../figure";
import { act } from "./acting";
import type { Clips } from "./clips";
import { boneIndex, CLIPS } from "./manifest";
import { type Pose, restPose, STRIDE } from "./pose";

const NAMES = Object.keys(CLIPS);
const [FOOT, HEAD] = [boneIndex("footL") * STRIDE, boneIndex("head") * STRIDE];

/** Clips that shift a foot and the head by their own number and by the time they were read at. */
const clips = Object.fromEntries(
  NAMES.map((name, number) => {
    const read = (seconds: number, into: Pose) => {
      Object.assign(into, restPose());
      for (const bone of [FOOT, HEAD]) into.splice(bone, 2, number, seconds);
    };
    return [name, { read }];
  }),
) as unknown as Clips;

function played(changes: Partial<Performance>, scale = 1) {
  const pose = restPose();
  const still = { elapsed: 0, previous: null, distance: 0, speed: 0, talking: false };
  act(clips, { activity: "idle", expression: "neutral", ...still, ...changes }, scale, pose);
  return { foot: NAMES[pose[FOOT]], head: NAMES[pose[HEAD]], mix: pose[HEAD], at: pose[FOOT + 1] };
}

test("a walk follows distance and the toy's size, and not the clock", () => {
  const walk = { activity: "walk", speed: 1, distance: CLIPS.walk.stride * 3.25 } as const;
  expect(played({ ...walk, elapsed: 7.7 }).at).toBeCloseTo(0.25);
  expect(played(walk, 0.5).at).toBeCloseTo(0.5);
});

test("loops wrap, and a catch holds its last frame", () => {
  expect(played({ activity: "wave", elapsed: CLIPS.wave.seconds * 4 + 0.2 }).at).toBeCloseTo(0.2);
  expect(played({ activity: "catch", elapsed: 60 }).at).toBe(CLIPS.catch.seconds);
});

test("legs walk under a wave on the move, and stand under a parcel at rest", () => {
  expect(played({ activity: "wave", speed: 1 })).toMatchObject({ foot: "walk", head: "wave" });
  expect(played({ activity: "carry" })).toMatchObject({ foot: "idle", head: "carry" });
  expect(played({ activity: "snowboard", speed: 3 }).foot).toBe("snowboard");
});

test("a change of activity fades from the old pose to the new", () => {
  const change = { activity: "wave", previous: { activity: "sit", elapsed: 3 } } as const;
  expect(played(change).head).toBe("sit");
  const halfway = (NAMES.indexOf("sit") + NAMES.indexOf("wave")) / 2;
  expect(played({ ...change, elapsed: 0.14 }).mix).toBeCloseTo(halfway);
  expect(played({ ...change, elapsed: 1 }).head).toBe("wave");
});
