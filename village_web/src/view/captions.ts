/** Which tags the island shows. */
import type { Island } from "../scene";
import { MARKS, siteName } from "../ui/words";
import type { BuildingView, Look, Profile } from "../wire.gen";
import type { Tag } from "./tags";
import { type Member, pointOn } from "./troupe";

export function actorTags(members: Iterable<Member>, cast: Map<Look, Profile>): Tag[] {
  const badges: Tag[] = [];
  const bubbles: Tag[] = [];
  for (const member of members) {
    const { id, body, prop, speech } = member.part;
    const pinned = { at: pointOn(member, 1.12), opens: { kind: "actor", id } as const };
    if (speech) {
      bubbles.push({
        ...pinned,
        key: `say ${speech.id} ${speech.fact}`,
        className: `bubble ${speech.tone}`,
        parts: [
          ["who", cast.get(body.look)?.name ?? ""],
          ["fact", speech.fact],
          ["remark", speech.remark],
        ],
        clings: true,
      });
    } else if (prop) {
      const more: Tag["parts"] = prop.more ? [["more", `+${prop.more}`]] : [];
      badges.push({
        ...pinned,
        key: `badge ${id} ${prop.job} ${prop.mark} ${prop.more}`,
        className: `badge ${prop.mark}`,
        parts: [["mark", ""], ["what", prop.job], ["outcome", MARKS[prop.mark]], ...more],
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
