/** The page for a screen that nobody touches: the film, and how things stand. */
import { useEffect } from "preact/hooks";
import { OutOfReach } from "../app/OutOfReach";
import { localSeconds } from "../feeds/feed";
import { wallKey } from "../feeds/session";
import { options } from "../options";
import { StalkerCard } from "../stalker/StalkerCard";
import { Bell } from "../ui/desk/Bell";
import { usePage, useTime } from "../ui/page";
import { Dot, Notice } from "../ui/parts";
import { SignIn } from "../ui/SignIn";
import { Summary } from "../ui/Summary";
import { needingYou } from "../ui/troubles";
import { duration } from "../ui/words";
import { dimness, readNight } from "./dimming";
import { useWakeLock } from "./wakeLock";
import "./wall.css";

/** Advice is for whoever sets the display up, and then gets out of the way. */
const ADVICE_SECONDS = 60;
const night = readNight(options.dim);

/** Where the summary would be silent, a wall says so: from across a room, silence may be a hang. */
function Assurance() {
  const { player, feed } = usePage();
  useTime();
  const facts = player.facts.value;
  const isLive = feed.link.value === "live";
  return (
    <>
      {isLive && !player.demo.value && (
        <p class="chip fresh">
          <Dot mood="well" />
          <span>
            <b>Live.</b> Heard {duration(feed.age())} ago
          </span>
        </p>
      )}
      {!(facts && needingYou(facts)) && (
        <p class="chip needs-you at-ease">
          <Bell />
          <b>Needs you</b> <span class="count">{isLive ? "0" : "?"}</span>
        </p>
      )}
    </>
  );
}

/** The island's clock goes on when the server is away, so that a wall still dims and wakes. */
function useHour(): number | null {
  const { player, feed } = usePage();
  const { stage } = useTime();
  if (!player.facts.value) return null;
  return player.hourAt(feed.link.value === "live" ? stage : stage + feed.age());
}

function Clock() {
  const hour = useHour();
  const dim = hour === null ? 0 : dimness(night ?? null, hour);
  const level = dim.toFixed(2);
  useEffect(() => document.body.style.setProperty("--dim", level), [level]);
  if (hour === null) return null;
  const time = new Date(hour * 3_600_000);
  return (
    <p class="signboard clock">
      <time class="title">
        {time.toLocaleTimeString([], { timeStyle: "short", timeZone: "UTC" })}
      </time>
    </p>
  );
}

function Advice() {
  const sleepy = useWakeLock();
  useTime();
  const lines = [
    night === undefined && "The hours to dim are not understood. Give dim=22-7, or dim=off.",
    usePage().theatre.value === "unavailable" && "The island cannot be drawn: it needs WebGL 2.",
    sleepy,
  ].filter(Boolean);
  if (lines.length === 0 || localSeconds() > ADVICE_SECONDS) return null;
  return <p class="chip advice">{lines.join(" ")}</p>;
}

const Revoked = () => (
  <Notice title="This link no longer works" who="frank">
    <p>It was revoked, or was not copied whole. Make a new one in Settings, under Wall display.</p>
  </Notice>
);

export function Wall() {
  const { feed, theatre } = usePage();
  const view = theatre.value;
  const shot = typeof view === "object" ? view.operator.shot.value : null;
  const isSignedOut = feed.link.value === "signed_out";
  useEffect(() => {
    document.getElementById("theatre")?.setAttribute("inert", "");
    // Added to a Home Screen, it must open at this address and not at the manifest's.
    document.querySelector("link[rel=manifest]")?.remove();
  }, []);
  return (
    <main class="wall">
      <Summary>
        <Assurance />
      </Summary>
      <Clock />
      <Advice />
      <div inert>{shot && !isSignedOut && <StalkerCard shot={shot} />}</div>
      <OutOfReach />
      {isSignedOut && (wallKey() ? <Revoked /> : <SignIn />)}
    </main>
  );
}
