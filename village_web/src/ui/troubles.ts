/** Everything that is wrong, or waits for the owner, gravest first. */
import type { Tables } from "../player/player";
import type { Selection } from "../selection";
import { counted, duration, FAULTS, gravity, isTrouble, MOODS, type Mood, TOOLS } from "./words";

export interface Trouble {
  key: string;
  name: string;
  says: string;
  mood: Mood;
  opens: Selection;
}

function* ofSources({ sources }: Tables): Generator<Trouble> {
  for (const { id, name, fault, scheduler, waiting } of sources.values()) {
    const about = { name, opens: { kind: "everything", table: "sources" } } as const;
    if (fault) yield { ...about, key: `source ${id}`, says: FAULTS[fault], mood: "unknown" };
    if (scheduler === "stopped" || scheduler === "failing") {
      yield { ...about, key: `scheduler ${id}`, says: `scheduler ${scheduler}`, mood: "bad" };
    }
    if (waiting > 0) {
      const says = `has ${counted(waiting, "task")} for you`;
      yield { ...about, key: `tasks ${id}`, says, mood: "warning" };
    }
  }
}

function* ofServicesAndJobs({ sources, services, jobs }: Tables): Generator<Trouble> {
  for (const item of [...services.values(), ...jobs.values()]) {
    const { id, name, state, source, host } = item;
    // A source that cannot be read is one trouble, not one for each thing that it has.
    if (!isTrouble(MOODS[state]) || sources.get(`${source}/${host}`)?.fault) continue;
    const isJob = "resident" in item;
    const opens: Selection = isJob ? { kind: "job", id } : { kind: "site", id: item.site };
    const says = isJob && state === "failed" && item.undelivered ? "not delivered" : state;
    yield { key: `${isJob ? "job" : "service"} ${id}`, name, says, mood: MOODS[state], opens };
  }
}

function* ofWorkshopAndStorage(facts: Tables, wall: number): Generator<Trouble> {
  const workshop = { kind: "site", id: "workshop" } as const;
  for (const { id, tool, state, since } of facts.crew.values()) {
    if (state !== "waiting") continue;
    const says = `waiting for you, ${duration(wall - since)}`;
    yield { key: `crew ${id}`, name: TOOLS[tool], says, mood: "warning", opens: workshop };
  }
  for (const { id, name, load } of facts.machines.values()) {
    if (load !== null) continue;
    yield { key: `machine ${id}`, name, says: "has gone quiet", mood: "unknown", opens: workshop };
  }
  for (const { id, name, errors } of facts.storage.values()) {
    if (!errors) continue;
    const opens = { kind: "site", id: "storehouse" } as const;
    yield { key: `array ${id}`, name, says: `has ${counted(errors, "error")}`, mood: "bad", opens };
  }
}

export const needingYou = ({ cases }: Tables) =>
  [...cases.values()].filter((item) => item.needs_you).length;

export function troublesIn(facts: Tables, wall: number): Trouble[] {
  const troubles = [
    ...ofSources(facts),
    ...ofServicesAndJobs(facts),
    ...ofWorkshopAndStorage(facts, wall),
  ];
  return troubles.sort((a, b) => gravity(a.mood) - gravity(b.mood) || a.key.localeCompare(b.key));
}
