/** The corner of the screen: how things stand, how fresh that is, and what is wrong. */
import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { isApp } from "../app/install";
import { addressWithDemo, options } from "../options";
import type { Tables } from "../player/player";
import type { Selection } from "../selection";
import { Bell } from "./desk/Bell";
import { usePage, useTime } from "./page";
import { Dot, open } from "./parts";
import { SeasonChip } from "./season/SeasonChip";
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
        <b>{reason}.</b>{" "}
        <span aria-live="off">
          {hasAge && `This is how things stood ${duration(feed.age())} ago.`}
        </span>
      </span>
      {/* An app has no reload button, and a proxy may be waiting to show its sign-in page. */}
      {isApp && !options.wall && (
        <button type="button" class="quiet-button" onClick={() => location.reload()}>
          Reload
        </button>
      )}
    </p>
  );
}

/** It leads to a card, except on a wall or with nothing to show. */
function Sign(props: { class: string; opens: Selection | null; children: ComponentChildren }) {
  if (options.wall || !props.opens) return <p class={props.class}>{props.children}</p>;
  return (
    <button type="button" class={props.class} onClick={() => open(props.opens)}>
      {props.children}
    </button>
  );
}

export function Summary({ children }: { children?: ComponentChildren }) {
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
      <Sign class="signboard" opens={facts && { kind: "everything" }}>
        <span class="title">The Village</span>
        {facts && (
          <span class="headline">
            {isStale && "Last seen: "}
            {headline(facts, troubles.length)}
          </span>
        )}
      </Sign>
      {player.demo.value && (
        <p class="chip demo">
          <span>
            <b>Demo.</b> This server is made up.{" "}
            {options.demo && <a href={addressWithDemo(false)}>Back to mine</a>}
          </span>
        </p>
      )}
      <SeasonChip />
      {isStale && <Age />}
      {children}
      {needed > 0 && (
        <Sign class="chip needs-you" opens={{ kind: "desk" }}>
          <Bell />
          <b>Needs you</b> <span class="count">{needed.toLocaleString("en")}</span>
        </Sign>
      )}
      {named.map(({ key, name, says, mood, opens }) => (
        <Sign key={key} class={`chip ${mood}`} opens={opens}>
          <Dot mood={mood} />
          <span>
            <b>{name}</b> {says}
          </span>
        </Sign>
      ))}
      {troubles.length > named.length && (
        <Sign class={`chip ${troubles[named.length]?.mood}`} opens={{ kind: "everything" }}>
          and {troubles.length - named.length} more
        </Sign>
      )}
    </nav>
  );
}
