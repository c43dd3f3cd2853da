/** The corner of the screen: how things stand, how fresh that is, and what is wrong. */
import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { addressWithDemo, options } from "../options";
import type { Tables } from "../player/player";
import type { Selection } from "../selection";
import { usePage, useTime } from "./page";
import { Dot, open } from "./parts";
import { counted, duration, FAULTS, gravity, isTrouble, MOODS, type Mood } from "./words";

interface Trouble {
  key: string;
  name: string;
  says: string;
  mood: Mood;
  opens: Selection;
}

const smallScreen = matchMedia("(width < 720px), (height < 480px)");
const isSmall = signal(smallScreen.matches);
smallScreen.addEventListener("change", ({ matches }) => {
  isSmall.value = matches;
});

function troublesIn(facts: Tables): Trouble[] {
  const troubles: Trouble[] = [];
  for (const { id, name, fault } of facts.sources.values()) {
    if (!fault) continue;
    const opens = { kind: "everything" } as const;
    troubles.push({ key: `source ${id}`, name, says: FAULTS[fault], mood: "unknown", opens });
  }
  for (const { id, name, state, site, source, host } of facts.services.values()) {
    // A host that cannot be read is one trouble, not one for each of its containers.
    if (!isTrouble(MOODS[state]) || facts.sources.get(`${source}/${host}`)?.fault) continue;
    const opens = { kind: "site", id: site } as const;
    troubles.push({ key: `service ${id}`, name, says: state, mood: MOODS[state], opens });
  }
  for (const { id, name, state } of facts.jobs.values()) {
    if (!isTrouble(MOODS[state])) continue;
    const opens = { kind: "job", id } as const;
    troubles.push({ key: `job ${id}`, name, says: state, mood: MOODS[state], opens });
  }
  return troubles.sort((a, b) => gravity(a.mood) - gravity(b.mood) || a.key.localeCompare(b.key));
}

function headline({ services, jobs }: Tables): string {
  const states = [...services.values()].map((service) => service.state);
  const up = states.filter((state) => state === "up").length;
  const running = [...jobs.values()].filter((job) => job.state === "running").length;
  const total = counted(states.length, "service");
  const isBlind = states.every((state) => state === "unknown");
  const parts = [
    states.length > 0 &&
      (isBlind
        ? `${total} unknown`
        : up === states.length
          ? `${total} up`
          : `${up} of ${total} up`),
    jobs.size > 0 && (running ? `${counted(running, "job")} running` : "no jobs running"),
  ];
  return parts.filter(Boolean).join(" · ") || "Nothing to show yet";
}

function Age() {
  const { player, feed } = usePage();
  useTime();
  const reason = feed.link.value === "signed_out" ? "Signed out" : "No connection, trying again";
  const hasAge = player.facts.value !== null && !options.isTape;
  return (
    <p class="chip stale" role="status">
      <Dot mood="unknown" />
      <span>
        <b>{reason}.</b> {hasAge && `This is how things stood ${duration(feed.age())} ago.`}
      </span>
    </p>
  );
}

export function Summary() {
  const { player, feed } = usePage();
  const facts = player.facts.value;
  const link = feed.link.value;
  const isStale = link === "offline" || (link === "signed_out" && facts !== null);
  const troubles = facts ? troublesIn(facts) : [];
  const rows = isSmall.value ? 2 : 4;
  const named = troubles.slice(0, troubles.length > rows ? rows - 1 : rows);
  const prefix = isStale ? "(offline) " : troubles.length ? `(${troubles.length}) ` : "";
  useEffect(() => {
    document.title = `${prefix}The Village`;
    document.body.classList.toggle("is-stale", isStale);
  }, [prefix, isStale]);

  return (
    <nav class="summary" aria-label="Summary">
      <button
        type="button"
        class="signboard"
        disabled={!facts}
        onClick={() => open({ kind: "everything" })}
      >
        <span class="title">The Village</span>
        {facts && (
          <span class="headline">
            {isStale && "Last seen: "}
            {headline(facts)}
          </span>
        )}
      </button>
      {player.demo.value && (
        <p class="chip demo">
          <span>
            <b>Demo.</b> This server is made up.{" "}
            {options.demo && <a href={addressWithDemo(false)}>Back to mine</a>}
          </span>
        </p>
      )}
      {isStale && <Age />}
      {named.map(({ key, name, says, mood, opens }) => (
        <button type="button" key={key} class={`chip ${mood}`} onClick={() => open(opens)}>
          <Dot mood={mood} />
          <span>
            <b>{name}</b> {says}
          </span>
        </button>
      ))}
      {troubles.length > named.length && (
        <button type="button" class="chip" onClick={() => open({ kind: "everything" })}>
          and {troubles.length - named.length} more
        </button>
      )}
    </nav>
  );
}
