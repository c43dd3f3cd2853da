import { useEffect } from "preact/hooks";
import { OutOfReach } from "../app/OutOfReach";
import { askWhoIsSignedIn } from "../feeds/session";
import { options } from "../options";
import { hasPast, isPast } from "../past/moment";
import { Present } from "../past/Present";
import { TimeMachine } from "../past/TimeMachine";
import type { Tables } from "../player/player";
import { type Selection, selection } from "../selection";
import { StalkerCard } from "../stalker/StalkerCard";
import { ActorCard } from "./ActorCard";
import { ConnectCard } from "./ConnectCard";
import { CaseCard } from "./desk/CaseCard";
import { DeskCard } from "./desk/DeskCard";
import { JobCard } from "./JobCard";
import { Keyboard } from "./keyboard/Keyboard";
import { KeyboardCard } from "./keyboard/KeyboardCard";
import { Legend } from "./Legend";
import { lazyCard } from "./lazy";
import { fragmentFor, useLinks } from "./links";
import { usePage } from "./page";
import { open } from "./parts";
import { Announcer } from "./register/Announcer";
import { closeTopmost, isRegisterOpen } from "./register/door";
import { Register } from "./register/Register";
import { SignIn } from "./SignIn";
import { SiteCard } from "./SiteCard";
import { Summary } from "./Summary";
import { Curtain } from "./season/Curtain";
import { StoryCard } from "./story/StoryCard";
import { Toolbar } from "./Toolbar";
import { Tuning } from "./Tuning";

const SeasonCard = lazyCard("The season", () =>
  import("./season/SeasonCard").then((code) => code.SeasonCard),
);
const SettingsCard = lazyCard("Settings", () =>
  import("./settings/SettingsCard").then((code) => code.SettingsCard),
);

const GazetteCard = lazyCard("The Village Gazette", () =>
  import("../past/GazetteCard").then((code) => code.GazetteCard),
);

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
    case "season":
      return <SeasonCard />;
    case "settings":
      return <SettingsCard section={about.section} />;
    case "everything":
      return null;
    case "gazette":
      return hasPast ? <GazetteCard since={about.since} until={about.until} /> : null;
    case "keyboard":
      return <KeyboardCard />;
    case "connect":
      return <ConnectCard isFirstRun={isEmpty(facts)} />;
  }
}

export function App() {
  const { player, feed, theatre } = usePage();
  const facts = player.facts.value;
  const view = theatre.value;
  const isFirstRun = facts !== null && isEmpty(facts) && !isPast.value;
  const hasNoPicture = view === "unavailable";

  const isMine = feed.link.value === "live" && !player.demo.value && !options.isTape;

  useLinks();
  useEffect(() => {
    if (isMine) void askWhoIsSignedIn();
  }, [isMine]);
  useEffect(() => {
    if (fragmentFor(selection.value)) return; // A link has led there.
    if (isFirstRun) open({ kind: "connect" });
  }, [isFirstRun]);
  useEffect(() => {
    const onKey = (event: KeyboardEvent) => event.key === "Escape" && closeTopmost();
    window.addEventListener("keydown", onKey);
    return () => window.removeEventListener("keydown", onKey);
  }, []);

  const isSignedOut = feed.link.value === "signed_out";
  const shot = typeof view === "object" ? view.operator.shot.value : null;
  return (
    <>
      {facts && !isSignedOut && <Keyboard facts={facts} hasPicture={!hasNoPicture} />}
      <Curtain />
      <Present>
        <Announcer />
        <Summary />
      </Present>
      {facts && !isSignedOut && <Toolbar facts={facts} />}
      {facts && !isSignedOut && !hasNoPicture && !shot && <Legend facts={facts} />}
      {facts && !isSignedOut && (hasNoPicture || isRegisterOpen.value) && (
        <Register isWholePage={hasNoPicture} />
      )}
      {shot && !isSignedOut && !selection.value && <StalkerCard shot={shot} />}
      {facts && !isSignedOut && hasPast && <TimeMachine />}
      <OutOfReach />
      {isSignedOut ? (
        <SignIn />
      ) : (
        facts && selection.value && <OpenCard about={selection.value} facts={facts} />
      )}
      {options.debug && typeof view === "object" && <Tuning theatre={view} />}
    </>
  );
}
