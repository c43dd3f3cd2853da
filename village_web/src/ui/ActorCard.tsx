import { useRef, useState } from "preact/hooks";
import { portraitUrl } from "../figures/felt/portraits";
import { options } from "../options";
import { isPast } from "../past/moment";
import type { Tables } from "../player/player";
import type { Badge } from "../wire.gen";
import { ReviewLink } from "./desk/ReviewLink";
import { useIsOwner } from "./desk/requests";
import { doing, linesFor } from "./doing";
import { JobFacts } from "./JobCard";
import { lazyCard } from "./lazy";
import { usePage, useTime } from "./page";
import { Card, open, type Row, Rows } from "./parts";
import { caseRow, crewRow, jobRow, milestoneRow, storageRow } from "./rows";
import { AboutMe } from "./story/AboutMe";
import { soulOf } from "./story/people";
import { isTalk } from "./story/reading";
import { Tabs } from "./story/Tabs";
import { WakeButton } from "./WakeButton";

/** The reading behind a badge. A job's has a fuller form of its own. */
function rowsFor({ table, item }: Badge, facts: Tables, wall: number): Row[] {
  const [agent, array] = [facts.crew.get(item), facts.storage.get(item)];
  const [desk, milestone] = [facts.cases.get(item), facts.milestones.get(item)];
  if (table === "crew" && agent) return [crewRow(agent, wall)];
  if (table === "storage" && array) return [storageRow(array, wall)];
  if (table === "cases" && desk) return [caseRow(desk, wall)];
  return table === "milestones" && milestone ? [milestoneRow(milestone, wall)] : [];
}

const SoulEditor = lazyCard("Soul", () =>
  import("./soul/SoulEditor").then((code) => code.SoulEditor),
);

let taps = Math.floor(Math.random() * 100);

export function ActorCard({
  id,
  tab,
  facts,
}: {
  id: string;
  tab: string | undefined;
  facts: Tables;
}) {
  const { player } = usePage();
  const { stage, wall } = useTime();
  const isOwner = useIsOwner();
  const [tap] = useState(() => taps++);
  const part = player.cues.partsAt(stage).get(id);
  // A robot may go home while its card is open.
  const lastSeen = useRef(part);
  lastSeen.current = part ?? lastSeen.current;
  // The chicks talk from indoors, with no body on stage.
  const look = lastSeen.current?.body.look ?? soulOf(id);
  const profile = look && player.cast.get(look);
  if (!profile) return null;

  const job = part?.prop?.table === "jobs" ? facts.jobs.get(part.prop.item) : undefined;
  const releases = [...facts.milestones.values()].filter(({ what }) => what === "release");
  const release = releases.sort((a, b) => b.at - a.at)[0];
  const others = [...facts.jobs.values()].filter((other) => other.resident === id && other !== job);
  const lines = part && part.prop?.mark !== "failed" ? linesFor(part, profile) : [];
  const picture = options.quality !== "simple" && (
    <img class="portrait" src={portraitUrl(profile.look)} alt="" />
  );
  // The story is not journalled, so there is no telling how anyone felt then.
  const soul = !isPast.value && soulOf(profile.look);
  const isInTalk = part?.body.activity === "listen" || (part?.speech && isTalk(part.speech));
  const now = (
    <>
      {isInTalk && (
        <button
          type="button"
          class="button plain"
          onClick={() => open({ kind: "story", tab: "Overheard" })}
        >
          Read this conversation
        </button>
      )}
      {!isInTalk && lines.length > 0 && <blockquote>{lines[tap % lines.length]}</blockquote>}
      <p>
        {part
          ? doing(part)
          : id === "chick"
            ? "Indoors at the post office."
            : "No longer on the island."}
      </p>
      {part && <WakeButton part={part} />}
      {job && <JobFacts job={job} />}
      {part?.prop && <Rows rows={rowsFor(part.prop, facts, wall)} />}
      {part?.prop?.table === "cases" && <ReviewLink about={facts.cases.get(part.prop.item)} />}
      {release && profile.opinions.length > 0 && (
        <p>
          On <b>{release.title ?? "the latest release"}</b>:{" "}
          <i>{profile.opinions[tap % profile.opinions.length]}</i>
        </p>
      )}
      <Rows title={job ? "Other jobs" : "Jobs"} rows={others.map((other) => jobRow(other, wall))} />
    </>
  );
  const tabs = soul && {
    Now: now,
    "About me": <AboutMe who={soul} />,
    ...(isOwner && { Soul: <SoulEditor who={soul} /> }),
  };
  return (
    <Card title={profile.name} subtitle={profile.about} picture={picture}>
      {tabs ? <Tabs key={tab} first={tab} tabs={tabs} /> : now}
    </Card>
  );
}
