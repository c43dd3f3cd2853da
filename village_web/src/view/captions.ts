/** Which tags the island shows. */
import type { Island } from "../scene";
import { MARKS, siteName } from "../ui/words";
import type { BuildingView, Look, Profile } from "../wire.gen";
import type { Tag } from "./tags";
import { type Member, pointOn } from "./troupe";

/** Below these heights in pixels, a bubble would hide its speaker's house and names the island. */
const SMALL = 45;
const TINY = 13;
/** Each bubble needs this many square pixels of screen, or a burst of news hides the island. */
const ROOM_FOR_A_BUBBLE = 220_000;
const GRAVEST_FIRST = ["trouble", "unknown", "work", "good"];

/** Those whose bubbles there is room for: the gravest, and of those, whoever began first. */
function heard(members: Member[], screenArea: number): Member[] {
  const gravity = ({ part }: Member) => GRAVEST_FIRST.indexOf(part.speech?.tone ?? "");
  const began = ({ part }: Member) => part.speech?.start ?? 0;
  return members
    .filter(({ part }) => part.speech)
    .sort((a, b) => gravity(a) - gravity(b) || began(a) - began(b))
    .slice(0, Math.max(1, screenArea / ROOM_FOR_A_BUBBLE));
}

export function actorTags(members: Member[], cast: Map<Look, Profile>, screenArea: number): Tag[] {
  const badges: Tag[] = [];
  const bubbles: Tag[] = [];
  const speakers = heard(members, screenArea);
  for (const member of members) {
    const { id, body, prop } = member.part;
    const speech = speakers.includes(member) ? member.part.speech : null;
    if (!speech && !prop) continue;
    const opens = { kind: "actor", id } as const;
    const overhead = pointOn(member, 1.15);
    const hangs = member.pixels < SMALL;
    if (speech) {
      bubbles.push({
        key: `say ${speech.id} ${speech.fact}`,
        at: hangs ? pointOn(member, -0.1) : overhead,
        hangs,
        className: `bubble ${speech.tone}`,
        parts: [
          ["who", cast.get(body.look)?.name ?? ""],
          ["fact", speech.fact],
          ["remark", speech.remark],
        ],
        opens,
        clings: true,
      });
    }
    if (prop && (hangs || !speech)) {
      const isTerse = member.pixels < TINY || (hangs && prop.mark === "finished");
      const more: Tag["parts"] = prop.more ? [["more", `+${prop.more}`]] : [];
      badges.push({
        key: `badge ${id} ${prop.item} ${prop.mark} ${prop.more} ${isTerse}`,
        at: overhead,
        className: `badge ${prop.mark} ${isTerse ? "terse" : ""}`,
        parts: [["mark", ""], ["what", prop.name], ["outcome", MARKS[prop.mark]], ...more],
        opens,
        clings: false,
      });
    }
  }
  return [...bubbles, ...badges];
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
    opens: { kind: "site", id: site },
    clings: false,
  };
}
