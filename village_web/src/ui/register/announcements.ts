/** What has changed between two looks at the village, as one sentence. */
import type { Tables } from "../../player/player";
import { needingYou, troublesIn } from "../troubles";
import { counted } from "../words";

/** Things that may be said, each under a key that stays the same for as long as it is no news. */
type Sayings = Map<string, string>;

export interface Standing {
  troubles: Sayings;
  /** The names of what is in trouble, by the trouble's own key. */
  troubled: Sayings;
  running: Sayings;
  finished: Sayings;
  needsYou: number;
}

const NAMED = 2;
const list = new Intl.ListFormat("en-GB");

export function standingOf(facts: Tables, wall: number): Standing {
  const troubles = troublesIn(facts, wall);
  const jobs = [...facts.jobs.values()];
  const running = jobs.filter(({ state }) => state === "running");
  const finished = jobs.filter(({ ended_at, failed }) => ended_at !== null && !failed);
  return {
    troubles: new Map(
      troubles.map(({ key, mood, name, says }) => [`${key} ${mood}`, `${name} ${says}`]),
    ),
    troubled: new Map(troubles.map(({ key, name }) => [key, name])),
    running: new Map(running.map((job) => [`${job.id} ${job.started_at}`, job.name])),
    finished: new Map(finished.map((job) => [`${job.id} ${job.ended_at}`, job.name])),
    needsYou: needingYou(facts),
  };
}

const onlyIn = (these: Sayings, others: Sayings) =>
  [...these].filter(([key]) => !others.has(key)).map(([, text]) => text);

/** The first few by name, and the rest as a number. */
function some(names: string[]): string {
  const more = names.length - NAMED;
  if (more < 2) return list.format(names);
  return list.format([...names.slice(0, NAMED), `${more.toLocaleString("en")} more`]);
}

export function sentenceFor(before: Standing, now: Standing, withWork: boolean): string {
  const fresh = onlyIn(now.troubles, before.troubles);
  const over = onlyIn(before.troubled, now.troubled);
  const started = withWork ? onlyIn(now.running, before.running) : [];
  const finished = withWork ? onlyIn(now.finished, before.finished) : [];
  const needs = `${counted(now.needsYou, "case")} ${now.needsYou === 1 ? "needs" : "need"} you`;
  const clauses = [
    fresh.length > 1 ? `${counted(fresh.length, "new trouble")}: ${some(fresh)}` : fresh[0],
    now.needsYou > before.needsYou && needs,
    over.length > 0 && `no more trouble from ${some(over)}`,
    started.length > 0 && `${some(started)} started`,
    finished.length > 0 && `${some(finished)} finished`,
  ].filter(Boolean);
  return clauses.length > 0 ? `${clauses.join("; ")}.` : "";
}
