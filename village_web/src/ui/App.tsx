import { useEffect } from "preact/hooks";
import { askWhoIsSignedIn } from "../feeds/session";
import { options } from "../options";
import type { Tables } from "../player/player";
import { exploded, type Selection, selection } from "../selection";
import { SoundButton } from "../sound/SoundButton";
import { NeedsYouButton, StalkerButton } from "../stalker/Buttons";
import { stalking } from "../stalker/mode";
import { StalkerCard } from "../stalker/StalkerCard";
import { ActorCard } from "./ActorCard";
import { ConnectCard } from "./ConnectCard";
import { BELL } from "./desk/Bell";
import { CaseCard } from "./desk/CaseCard";
import { DeskCard } from "./desk/DeskCard";
import { isAtDesk, useDeskLinks } from "./desk/links";
import { EverythingCard } from "./EverythingCard";
import { JobCard } from "./JobCard";
import { Legend } from "./Legend";
import { usePage } from "./page";
import { open } from "./parts";
import { SignIn } from "./SignIn";
import { SiteCard } from "./SiteCard";
import { Summary } from "./Summary";
import { SettingsCard } from "./story/SettingsCard";
import { StoryCard } from "./story/StoryCard";
import { ToolButton } from "./ToolButton";
import { Tuning } from "./Tuning";

/** The Village's own machine is always there, and so does not count as something connected. */
const isEmpty = ({ machines, ...others }: Tables) =>
  Object.values(others).every((table) => table.size === 0) &&
  [...machines.values()].every(({ source }) => source === "local");

function OpenCard({ about, facts }: { about: Selection; facts: Tables }) {
  switch (about.kind) {
    case "actor":
      return <ActorCard key={about.id} id={about.id} tab={about.tab} facts={facts} />;
    case "site":
      return <SiteCard key={about.id} id={about.id} facts={facts} />;
    case "job":
      return <JobCard key={about.id} id={about.id} facts={facts} />;
    case "case":
      return <CaseCard key={about.number} number={about.number} facts={facts} />;
    case "desk":
      return <DeskCard facts={facts} />;
    case "story":
      return <StoryCard tab={about.tab} />;
    case "settings":
      return <SettingsCard />;
    case "everything":
      return <EverythingCard facts={facts} />;
    case "connect":
      return <ConnectCard isFirstRun={isEmpty(facts)} />;
  }
}

export function App() {
  const { player, feed, theatre } = usePage();
  const facts = player.facts.value;
  const view = theatre.value;
  const isFirstRun = facts !== null && isEmpty(facts);
  const hasNoPicture = view === "unavailable";

  const isMine = feed.link.value === "live" && !player.demo.value;

  useDeskLinks();
  useEffect(() => {
    if (isMine) void askWhoIsSignedIn();
  }, [isMine]);
  useEffect(() => {
    if (isAtDesk(selection.value)) return; // A link has led there.
    if (isFirstRun) open({ kind: "connect" });
    else if (hasNoPicture) open({ kind: "everything" });
  }, [isFirstRun, hasNoPicture]);
  useEffect(() => {
    const onKey = (event: KeyboardEvent) => event.key === "Escape" && open(null);
    window.addEventListener("keydown", onKey);
    return () => window.removeEventListener("keydown", onKey);
  }, []);

  function showWholeIsland() {
    stalking.value = false;
    open(null);
    if (typeof view === "object") view.orbit.overview();
  }

  const isSignedOut = feed.link.value === "signed_out";
  const shot = typeof view === "object" ? view.operator.shot.value : null;
  return (
    <>
      <Summary />
      {hasNoPicture && (
        <p class="no-picture">This browser cannot draw the island: it needs WebGL 2.</p>
      )}
      {facts && !isSignedOut && (
        <div class="toolbar">
          <NeedsYouButton facts={facts} />
          {!hasNoPicture && <StalkerButton onLeave={showWholeIsland} />}
          <ToolButton label="Show the whole island" onClick={showWholeIsland}>
            <path d="M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5M8.500 14.500 12 9l3.500 5.500z" />
          </ToolButton>
          <ToolButton
            label="Show the buried cables"
            isPressed={exploded.value}
            onClick={() => {
              open(null);
              exploded.value = !exploded.value;
            }}
          >
            <path d="m3 8 9-4.500L21 8l-9 4.500zM3 16l9 4.500 9-4.500M12 12.500v4" />
          </ToolButton>
          <SoundButton />
          <ToolButton label="Read the story so far" onClick={() => open({ kind: "story" })}>
            <path d="M12 7c-2-2-5-2-8.500-2v13c3.500 0 6.500 0 8.500 2 2-2 5-2 8.500-2V5C17 5 14 5 12 7zv13" />
          </ToolButton>
          <ToolButton label="Open the case desk" onClick={() => open({ kind: "desk" })}>
            <path d={BELL} />
          </ToolButton>
          {!player.demo.value && (
            <ToolButton label="Connect a source" onClick={() => open({ kind: "connect" })}>
              <path d="M12 5v14M5 12h14" />
            </ToolButton>
          )}
        </div>
      )}
      {facts && !isSignedOut && !hasNoPicture && !shot && <Legend facts={facts} />}
      {shot && !isSignedOut && !selection.value && <StalkerCard shot={shot} />}
      {isSignedOut ? (
        <SignIn />
      ) : (
        facts && selection.value && <OpenCard about={selection.value} facts={facts} />
      )}
      {options.debug && typeof view === "object" && <Tuning theatre={view} />}
    </>
  );
}
