/** Where the key and the button lead: to whatever needs the owner, one after another. */
import type { Part } from "../player/cueBook";
import type { Tables } from "../player/player";
import type { Selection } from "../selection";
import { troublesIn } from "../ui/troubles";

/** Cases first, then whoever waits, then trouble. An actor comes before a card, to be flown to. */
export function stopsFor(facts: Tables, parts: Map<string, Part>, wall: number): Selection[] {
  const wearer = (table: string, item: string): Selection | undefined => {
    const wears = ({ prop }: Part) => prop?.table === table && prop.item === item;
    const part = [...parts.values()].find(wears);
    return part && { kind: "actor", id: part.id };
  };
  const cases = [...facts.cases.values()]
    .filter(({ needs_you }) => needs_you)
    .map(({ id, number }): Selection => wearer("cases", id) ?? { kind: "case", number });
  const agents = [...facts.crew.values()]
    .filter(({ state }) => state === "waiting")
    .map(({ id }): Selection => wearer("crew", id) ?? { kind: "site", id: "workshop" });
  const troubles = troublesIn(facts, wall)
    .filter(({ key }) => !key.startsWith("crew "))
    .map(({ opens }) => (opens.kind === "job" && wearer("jobs", opens.id)) || opens);
  const stops = [...cases, ...agents, ...troubles];
  return [...new Map(stops.map((stop) => [JSON.stringify(stop), stop])).values()];
}

/** The one after that which is open, or else after the last visited, whose card may be closed. */
export function nextStop(stops: Selection[], open: Selection | null, last: Selection | null) {
  const indexOf = (sought: Selection | null) =>
    stops.findIndex((stop) => JSON.stringify(stop) === JSON.stringify(sought));
  const index = indexOf(open) >= 0 ? indexOf(open) : indexOf(last);
  return stops[(index + 1) % stops.length];
}
