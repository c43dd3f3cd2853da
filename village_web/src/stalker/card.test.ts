import { expect, test } from "vitest";
import type { Part } from "../player/cueBook";
import { doingOnScreen } from "../ui/doing";
import type { Profile, Shot } from "../wire.gen";
import { thoughtOf } from "./thought";

const IDLE = { body: { kind: "stay", activity: "idle", place: "square" } } as Part;

test("whoever has a fact in their bubble is telling the news", () => {
  const saying = (fact: string) => doingOnScreen({ ...IDLE, speech: { fact } } as Part);
  expect(saying("plex has crashed.")).toBe("Telling the news.");
  expect(saying("")).toMatch(/^Off duty/);
});

test("there is no thought during talk, news or trouble, even between bubbles", () => {
  const during = (kind: string) =>
    thoughtOf(IDLE, { tapped_idle: ["Hello."] } as Profile, { kind, thought: "Tea." } as Shot);
  expect(["idle", "talk", "bench", "news", "trouble"].filter(during)).toEqual(["idle"]);
});

test("during an order, the card says what is in the tube", () => {
  const foreman = { ...IDLE, prop: { name: "A bird table" } } as Part;
  expect(thoughtOf(foreman, {} as Profile, { kind: "order" } as Shot)).toBe("A bird table");
});
