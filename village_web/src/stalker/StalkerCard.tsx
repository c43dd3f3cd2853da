/** Who is on screen, what they are doing, and what is on their mind. */
import type { Part } from "../player/cueBook";
import { doing, linesFor } from "../ui/doing";
import { usePage, useTime } from "../ui/page";
import { open } from "../ui/parts";
import type { Profile, Shot } from "../wire.gen";
import "./stalker.css";

/** Seconds before the camera settles. Any sooner, it would name someone who is not yet on screen. */
const SHOWS_BEFORE = 0.85;

/** One who is telling news has a bubble instead, and one whose job has failed is not cheerful. */
function thoughtOf(part: Part, profile: Profile, shot: Shot): string | undefined {
  if (part.speech?.fact || part.prop?.mark === "failed") return undefined;
  const lines = linesFor(part, profile);
  return (part.prop?.mark !== "working" && shot.thought) || lines[shot.id % lines.length];
}

export function StalkerCard({ shot }: { shot: Shot }) {
  const { player } = usePage();
  const { stage } = useTime();
  const part = player.cues
    .partsAt(stage)
    .get(shot.kind === "order" ? "foreman" : (shot.subject ?? ""));
  const profile = part && player.cast.get(part.body.look);
  if (!part || !profile || stage < shot.settles - SHOWS_BEFORE) return null;
  const thought = thoughtOf(part, profile, shot);
  return (
    <button
      type="button"
      key={part.id}
      class="stalker-card"
      onClick={() => open({ kind: "actor", id: part.id })}
    >
      <b>{profile.name}</b>
      <span>{doing(part)}</span>
      {thought && <i>{thought}</i>}
    </button>
  );
}
