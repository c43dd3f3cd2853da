import { expect, test, vi } from "vitest";
import type { SceneFrame } from "../scene/frame";
import { type Subjects, tagsFor } from "./captions";

vi.mock("../ui/parts", () => ({}));

const SAY = { kind: "say", actor: "foreman", tone: "good", fact: "New order." };
const TUBE = { kind: "effect", actor: "foreman", name: "parachute" };

const member = (id: string, mark: string) => ({
  part: { id, prop: { name: id, mark } },
  pose: { x: 0, y: 0, z: 0 },
  figure: { height: 1 },
  isSeen: true,
  pixels: 300,
});

/** Each tag's kind and text, and whether it is above its actor or below. */
function shown(cues: object[], isInFlight = false) {
  const members = new Map([
    ["foreman", member("foreman", "news")],
    ["nora", member("nora", "working")],
  ]);
  const subjects = { members, cast: new Map(), shot: { subject: "foreman" }, isInFlight };
  return tagsFor({ cues } as SceneFrame, subjects as unknown as Subjects, 1e6).map(
    ({ className, parts, hangs }) =>
      `${className.split(" ")[0]} ${parts[1]?.[1]}${hangs ? " below" : ""}`,
  );
}

test("nothing stands over the foreman's head while a tube is coming down on it", () => {
  expect(shown([SAY])).toEqual(["bubble New order.", "badge nora"]);
  expect(shown([SAY, TUBE])).toEqual(["bubble New order. below", "badge nora"]);
  expect(shown([TUBE])).toEqual(["badge nora"]);
});

test("a lens in flight shows the tags only of whoever it is going to", () => {
  expect(shown([])).toEqual(["badge foreman", "badge nora"]);
  expect(shown([], true)).toEqual(["badge foreman"]);
});
