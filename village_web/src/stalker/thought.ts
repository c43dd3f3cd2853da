/** What the card says is on its subject's mind. */
import type { Part } from "../player/cueBook";
import { linesFor } from "../ui/doing";
import type { Profile, Shot } from "../wire.gen";

/** These have words or worries of their own, beside which a thought would be off the point. */
const SPEAK_FOR_THEMSELVES: Shot["kind"][] = [
  "talk",
  "bench",
  "reveal",
  "news",
  "trouble",
  "unmended",
];

export function thoughtOf(part: Part, profile: Profile, shot: Shot): string | undefined {
  // The foreman is far below his tube, so the card tells what it holds.
  if (shot.kind === "order") return part.prop?.name;
  const isOccupied = part.speech?.fact || part.prop?.mark === "failed";
  if (isOccupied || SPEAK_FOR_THEMSELVES.includes(shot.kind)) return undefined;
  const lines = linesFor(part, profile);
  return (part.prop?.mark !== "working" && shot.thought) || lines[shot.id % lines.length];
}
