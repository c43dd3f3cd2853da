/** Who is on screen, what they are doing, and what is on their mind. */
import { doingOnScreen } from "../ui/doing";
import { usePage, useTime } from "../ui/page";
import { open } from "../ui/parts";
import type { Shot } from "../wire.gen";
import { thoughtOf } from "./thought";
import "./stalker.css";

/** Seconds before the camera settles. Any sooner, it would name someone who is not yet on screen. */
const SHOWS_BEFORE = 0.85;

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
      <span>{doingOnScreen(part)}</span>
      {thought && <i>{thought}</i>}
    </button>
  );
}
