import { expect, test } from "vitest";
import type { Tables } from "../../player/player";
import { sentenceFor, standingOf } from "./announcements";

const TABLES = "services buildings jobs cases sources crew storage machines milestones".split(" ");

function village(tables: Record<string, object[]>, wall = 0) {
  const keyed = (name: string) =>
    (tables[name] ?? []).map((item, id) => [id, { id, ...item }] as const);
  const facts = Object.fromEntries(TABLES.map((name) => [name, new Map(keyed(name))]));
  return standingOf(facts as unknown as Tables, wall);
}

const job = (name: string, state: string, ended_at: number | null = null) => ({
  ...{ name, state, ended_at, started_at: 1, resident: null },
  failed: state === "failed",
});

test("trouble, recovery and cases share one sentence", () => {
  const before = village({ jobs: [job("mail", "failed", 1), job("backup", "idle")] });
  const now = village({
    jobs: [job("mail", "idle", 2), job("backup", "failed", 2)],
    cases: [{ needs_you: true }],
  });
  expect(sentenceFor(before, now, false)).toBe(
    "backup failed; 1 case needs you; no more trouble from mail.",
  );
});

test("work is told only to those who ask", () => {
  const before = village({ jobs: [job("mail", "running"), job("backup", "idle")] });
  const now = village({ jobs: [job("mail", "idle", 2), job("backup", "running")] });
  expect(sentenceFor(before, now, false)).toBe("");
  expect(sentenceFor(before, now, true)).toBe("backup started; mail finished.");
});

test("a wait that has only grown longer is no news", () => {
  const crew = [{ tool: "codex", state: "waiting", since: 0 }];
  expect(sentenceFor(village({}), village({ crew }, 5), true)).toBe("Codex waiting for you, 5 s.");
  expect(sentenceFor(village({ crew }, 5), village({ crew }, 500), true)).toBe("");
});
