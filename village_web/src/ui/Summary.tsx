/** The corner of the screen: how things stand, how fresh that is, and what is wrong. */
import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { addressWithDemo, options } from "../options";
import type { Tables } from "../player/player";
import { Bell } from "./desk/Bell";
import { usePage, useTime } from "./page";
import { Dot, open } from "./parts";
import { needingYou, troublesIn } from "./troubles";
import { counted, duration } from "./words";

const smallScreen = matchMedia("(width < 720px), (height < 480px)");
const isSmall = signal(smallScreen.matches);
smallScreen.addEventListener("change", ({ matches }) => {
  isSmall.value = matches;
});

function headline({ services, jobs, crew, cases }: Tables, troubles: number): string {
  const states = [...services.values()].map((service) => service.state);
  const up = states.filter((state) => state === "up").length;
  const running = [...jobs.values()].filter((job) => job.state === "running").length;
  const coding = [...crew.values()].filter((agent) => agent.state === "working").length;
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
    coding > 0 && `${counted(coding, "agent")} at work`,
  ];
  const otherwise = cases.size
    ? counted(cases.size, "open case")
    : troubles
      ? counted(troubles, "trouble")
      : "All quiet";
  return parts.filter(Boolean).join(" · ") || otherwise;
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
  const { wall } = useTime();
  const facts = player.facts.value;
  const link = feed.link.value;
  const isStale = link === "offline" || (link === "signed_out" && facts !== null);
  const troubles = facts ? troublesIn(facts, wall) : [];
  const rows = isSmall.value ? 2 : 4;
  const named = troubles.slice(0, troubles.length > rows ? rows - 1 : rows);
  const needed = facts ? needingYou(facts) : 0;
  // Most troubles have a case, so the two are not added up.
  const count = Math.max(troubles.length, needed);
  const prefix = isStale ? "(offline) " : count ? `(${count}) ` : "";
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
            {headline(facts, troubles.length)}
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
      {needed > 0 && (
        <button type="button" class="chip needs-you" onClick={() => open({ kind: "desk" })}>
          <Bell />
          <b>Needs you</b> <span class="count">{needed.toLocaleString("en")}</span>
        </button>
      )}
      {named.map(({ key, name, says, mood, opens }) => (
        <button type="button" key={key} class={`chip ${mood}`} onClick={() => open(opens)}>
          <Dot mood={mood} />
          <span>
            <b>{name}</b> {says}
          </span>
        </button>
      ))}
      {troubles.length > named.length && (
        <button
          type="button"
          class={`chip ${troubles[named.length]?.mood}`}
          onClick={() => open({ kind: "everything" })}
        >
          and {troubles.length - named.length} more
        </button>
      )}
    </nav>
  );
}
