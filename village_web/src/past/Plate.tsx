/** The dock's first line: which time is shown, how things stood then, and the way back. */
import { LiveFeed } from "../feeds/live";
import { usePage, useTime } from "../ui/page";
import { Dot, open } from "../ui/parts";
import { needingYou, troublesIn } from "../ui/troubles";
import { counted, duration } from "../ui/words";
import type { Stretch } from "../wire.gen";
import { backToNow, shownVisit, visit } from "./moment";
import { useNow, usePresent } from "./Present";
import { dayOf, secondOf } from "./times";

/** The moment that is on screen, or that is on its way there. Null is now. */
export function useMoment(): number | null {
  const { wall } = useTime();
  const [wanted, shown] = [visit.value, shownVisit.value];
  if (wanted && wanted !== shown) return wanted.at;
  return shown && wall;
}

export function Plate({ moment }: { moment: number }) {
  const now = useNow();
  return (
    <p class="plate-of-time">
      <b>The past</b>
      <span>{dayOf(moment)}</span>
      <time dateTime={new Date(moment * 1000).toISOString()}>{secondOf(moment)}</time>
      <span>{duration(now - moment)} ago</span>
    </p>
  );
}

/** It also says what is wrong now, since on a phone the corner may be covered. */
export function BackToNow() {
  const facts = usePresent().player.facts.value;
  const now = useNow();
  const needed = facts ? needingYou(facts) : 0;
  const troubles = facts ? troublesIn(facts, now).length : 0;
  const call = needed ? `Needs you: ${needed}` : troubles > 0 && counted(troubles, "trouble");
  return (
    <button type="button" class="back-to-now" onClick={backToNow}>
      Back to now {call && <small>{call}</small>}
    </button>
  );
}

/** Why the picture is not of the moment that the plate names, if it is not. */
export function useHitch(): string | null {
  const { feed } = usePage();
  if (feed.link.value === "offline") {
    return (feed instanceof LiveFeed && feed.refusal.value) || "No connection, trying again.";
  }
  return visit.value === shownVisit.value ? null : "Winding the clock…";
}

export function Then({ moment, downtime }: { moment: number; downtime: Stretch[] }) {
  const facts = usePage().player.facts.value;
  const hitch = useHitch();
  if (hitch) return <p class="then">{hitch}</p>;
  if (downtime.some(({ since, until }) => since <= moment && moment < until)) {
    return (
      <p class="then">
        <Dot mood="unknown" /> The Village was not running, and saw nothing.
      </p>
    );
  }
  const [first, ...others] = facts ? troublesIn(facts, moment) : [];
  const needed = facts ? needingYou(facts) : 0;
  if (!first) {
    return (
      <p class="then">
        <Dot mood={needed ? "warning" : "well"} />
        {needed ? `${counted(needed, "case")} needed you then.` : "Nothing was wrong then."}
      </p>
    );
  }
  const opens = others.length ? ({ kind: "everything" } as const) : first.opens;
  return (
    <button type="button" class="then" onClick={() => open(opens)}>
      <Dot mood={first.mood} />
      <span>
        Then: <b>{first.name}</b> {first.says}
        {others.length > 0 && `, and ${others.length} more`}
      </span>
    </button>
  );
}
