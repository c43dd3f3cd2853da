/** The toolbar's film camera, and the jump to whatever needs the owner. Each has a key too. */
import { useRef } from "preact/hooks";
import type { Tables } from "../player/player";
import { type Selection, selection } from "../selection";
import { useKey } from "../ui/keyboard/keys";
import { usePage } from "../ui/page";
import { open } from "../ui/parts";
import { ToolButton } from "../ui/ToolButton";
import { stalk, stalking } from "./mode";
import { nextStop, stopsFor } from "./needsYou";

export function StalkerButton({ onLeave }: { onLeave: () => void }) {
  const toggle = () => (stalking.value ? onLeave() : stalk());
  useKey("c", toggle);
  return (
    <ToolButton label="Follow the action" shortcut="C" isPressed={stalking.value} onClick={toggle}>
      <path d="M3 12h13v8H3zM16 15l5-2.500v7L16 17" />
      <circle cx="6" cy="7.500" r="2.700" />
      <circle cx="13" cy="7" r="3.200" />
    </ToolButton>
  );
}

export function NeedsYouButton({ facts }: { facts: Tables }) {
  const { player, feed } = usePage();
  const last = useRef<Selection | null>(null);
  function stops() {
    const time = feed.time();
    return stopsFor(facts, player.cues.partsAt(time), player.wallAt(time));
  }
  function jump() {
    const stop = nextStop(stops(), selection.peek(), last.current);
    if (!stop) return;
    last.current = stop;
    open(stop);
  }
  useKey("n", jump);
  if (stops().length === 0) return null;
  return (
    <ToolButton class="needs-you" label="Go to what needs you" shortcut="N" onClick={jump}>
      <circle cx="12" cy="12" r="8.500" />
      <path d="M12 7.500v5M12 16.300v.1" />
    </ToolButton>
  );
}
