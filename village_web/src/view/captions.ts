/** Which tags the island shows. */
import { isLocal } from "../feeds/stirring";
import type { Cue } from "../player/cueBook";
import type { Island } from "../scene";
import type { SceneFrame } from "../scene/frame";
import { open } from "../ui/parts";
import { MARKS, siteName } from "../ui/words";
import type { BuildingView, Look, Profile, Say, Shot, Tally } from "../wire.gen";
import type { Tag } from "./tags";
import { type Member, pointOn } from "./troupe";

/** Below these heights in pixels, a bubble would hide its speaker's house and names the island. */
const SMALL = 45;
const TINY = 13;
/** Each bubble needs this many square pixels of screen, or a burst of news hides the island. */
const ROOM_FOR_A_BUBBLE = 220_000;
const BAD_NEWS: Say["tone"][] = ["trouble", "unknown"];
const GRAVEST_FIRST: Say["tone"][] = [...BAD_NEWS, "work", "good", "reveal", "talk", "chat"];
/** In a film, whoever is this much smaller than the subject is background, and has no tags. */
const BACKGROUND = 0.55;

export interface Subjects {
  members: Map<string, Member>;
  island: Island;
  cast: Map<Look, Profile>;
  wake(resident: string): void;
  /** Set while the director has the camera. */
  shot: Shot | null;
  isInFlight: boolean;
}

const toCard = (id: string) => () => open({ kind: "actor", id });

const isBad = (tone: Say["tone"]) => BAD_NEWS.includes(tone);

function isInShot(member: Member, { members, shot, isInFlight }: Subjects): boolean {
  if (!shot) return true;
  // Nobody could read the tags of those whom the lens is only passing.
  if (isInFlight) return member.part.id === shot.subject && member.isSeen;
  const subject = members.get(shot.subject ?? "");
  return subject !== undefined && member.isSeen && member.pixels >= subject.pixels * BACKGROUND;
}

/** Those that there is room for: an answer to a tap, then the gravest, and of those, whichever began first. */
function heard(cues: Cue[], subjects: Subjects, screenArea: number): Say[] {
  const { members, shot } = subjects;
  // In a film, only bad news comes before the one on screen, or from out of the picture.
  const gravity = ({ tone, actor }: Say) =>
    actor === shot?.subject && !isBad(tone) ? BAD_NEWS.length - 0.5 : GRAVEST_FIRST.indexOf(tone);
  const belongs = ({ tone, actor }: Say) => {
    const member = members.get(actor);
    if (!shot || isBad(tone)) return true;
    return member ? isInShot(member, subjects) : tone === "talk" && shot.kind === "talk";
  };
  // A remark to nobody is overheard only from nearby.
  const carries = ({ tone, actor }: Say) =>
    tone !== "chat" || (members.get(actor)?.pixels ?? 0) >= SMALL;
  return cues
    .filter((cue) => cue.kind === "say")
    .filter((speech) => isLocal(speech) || (carries(speech) && belongs(speech)))
    .sort((a, b) => +isLocal(b) - +isLocal(a) || gravity(a) - gravity(b) || a.start - b.start)
    .slice(0, Math.max(1, screenArea / ROOM_FOR_A_BUBBLE));
}

/** A tube comes down through the place where its catcher's tags would stand. */
const isCatching = (actor: string, cues: Cue[]) =>
  cues.some((cue) => cue.kind === "effect" && cue.name === "parachute" && cue.actor === actor);

function bubble(speech: Say, { members, island, cast }: Subjects, cues: Cue[]): Tag {
  const member = members.get(speech.actor);
  const hangs = member !== undefined && (member.pixels < SMALL || isCatching(speech.actor, cues));
  const overhead = member?.activity === "sit" ? 1.05 : 1.15;
  return {
    key: `say ${speech.id} ${speech.fact}`,
    at: member ? pointOn(member, hangs ? -0.1 : overhead) : island.anchor(speech.home),
    hangs,
    className: `bubble ${speech.tone}`,
    parts: [
      ["who", cast.get(speech.look)?.name ?? ""],
      ["fact", speech.fact],
      ["remark", speech.remark],
    ],
    onTap: toCard(speech.actor),
    clings: speech.fact !== "",
  };
}

function badge(member: Member): Tag | null {
  const { id, prop } = member.part;
  if (!prop?.name) return null; // A chick's is its parent's.
  const isSmall = member.pixels < SMALL && prop.mark === "finished";
  // Gnomes stand shoulder to shoulder, and their hats say what they do.
  const isCrew = prop.table === "crew" && prop.mark === "working";
  const isTerse = prop.mark !== "waiting" && (member.pixels < TINY || isSmall || isCrew);
  const more = prop.more ? (isTerse ? `+${prop.more}` : `and ${prop.more} more`) : "";
  return {
    key: `badge ${id} ${prop.id} ${prop.name} ${isTerse}`,
    at: pointOn(member, 1.15),
    className: `badge ${prop.mark} ${isTerse ? "terse" : ""}`,
    parts: [
      ["mark", ""],
      ["what", prop.name],
      ["outcome", MARKS[prop.mark]],
      ["more", more],
    ],
    onTap: toCard(id),
    isPinned: isCrew,
    clings: false,
  };
}

function tally({ site, more }: Tally, island: Island): Tag {
  return {
    key: `tally ${site} ${more}`,
    at: island.anchor(site),
    className: "badge tally",
    parts: [["more", `and ${more} more`]],
    onTap: () => open({ kind: "everything" }),
    clings: true,
  };
}

function snores(member: Member, { cast, wake }: Subjects): Tag {
  const isSmall = member.pixels < SMALL;
  return {
    key: `zzz ${member.part.id} ${isSmall}`,
    at: pointOn(member, 1),
    className: `zzz ${isSmall ? "small" : ""}`,
    parts: [..."zzZ"].map((letter) => ["z", letter]),
    label: `zzZ: wake ${cast.get(member.part.body.look)?.name}`,
    onTap: () => wake(member.part.id),
    clings: false,
  };
}

function countdown(member: Member, left: number): Tag {
  return {
    key: `countdown ${member.part.id} ${left}`,
    at: pointOn(member, 1.15),
    className: "countdown",
    parts: [["left", `${left}`]],
    onTap: toCard(member.part.id),
    clings: false,
  };
}

export function tagsFor({ cues, time }: SceneFrame, subjects: Subjects, screenArea: number): Tag[] {
  const { members, island } = subjects;
  const speeches = heard(cues, subjects, screenArea);
  const tags = speeches.map((speech) => bubble(speech, subjects, cues));
  for (const cue of cues) {
    const member = members.get(cue.actor);
    if (cue.kind === "tally" && !subjects.shot) tags.push(tally(cue, island));
    if (member && cue.kind === "effect" && cue.name === "countdown") {
      tags.push(countdown(member, Math.ceil((cue.end ?? time) - time)));
    }
  }
  for (const member of members.values()) {
    if (!isInShot(member, subjects)) continue;
    // Close up, a bubble stands where the badge does. A count of further work always shows.
    const { id, prop } = member.part;
    const isCovered =
      member.pixels >= SMALL &&
      (speeches.some(({ actor }) => actor === id) ||
        (prop?.mark === "news" && isCatching(id, cues)));
    const worn = (!isCovered || prop?.more) && badge(member);
    if (worn) tags.push(worn);
    if (member.activity === "sleep") tags.push(snores(member, subjects));
  }
  return tags;
}

/** The name of the building under the pointer. */
export function plateTag(island: Island, site: string, view: BuildingView | undefined): Tag {
  const name = siteName(site, view);
  const state = view?.state ?? "";
  return {
    key: `plate ${name} ${state}`,
    at: island.anchor(site),
    className: "plate",
    parts: [
      ["name", name],
      ["state", state],
    ],
    onTap: () => open({ kind: "site", id: site }),
    clings: false,
  };
}
