/** The toolbar's film camera, and the jump to whatever needs the owner. Each has a key too. */
import { useEffect } from "preact/hooks";
import type { Tables } from "../player/player";
import { selection } from "../selection";
import { usePage } from "../ui/page";
import { open } from "../ui/parts";
import { stalk, stalking } from "./mode";
import { nextStop, stopsFor } from "./needsYou";

function useKey(key: string, action: () => void): void {
  useEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      const isTyping = (event.target as Element).closest?.("input, textarea, select");
      const isChord = event.ctrlKey || event.metaKey || event.altKey;
      if (event.key.toLowerCase() === key && !isTyping && !isChord && !event.repeat) action();
    };
    window.addEventListener("keydown", onKey);
    return () => window.removeEventListener("keydown", onKey);
  });
}

export function StalkerButton({ onLeave }: { onLeave: () => void }) {
  const toggle = () => (stalking.value ? onLeave() : stalk());
  useKey("c", toggle);
  return (
    <button
      type="button"
      aria-label="Follow the action"
      aria-keyshortcuts="C"
      title="Follow the action (C)"
      aria-pressed={stalking.value}
      onClick={toggle}
    >
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d="M3 12h13v8H3zM16 15l5-2.500v7L16 17" />
        <circle cx="6" cy="7.500" r="2.700" />
        <circle cx="13" cy="7" r="3.200" />
      </svg>
    </button>
  );
}

export function NeedsYouButton({ facts }: { facts: Tables }) {
  const { player, feed } = usePage();
  function stops() {
    const time = feed.time();
    return stopsFor(facts, player.cues.partsAt(time), player.wallAt(time));
  }
  function jump() {
    const stop = nextStop(stops(), selection.peek());
    if (stop) open(stop);
  }
  useKey("n", jump);
  if (stops().length === 0) return null;
  return (
    <button
      type="button"
      class="needs-you"
      aria-label="Go to what needs you"
      aria-keyshortcuts="N"
      title="Go to what needs you (N)"
      onClick={jump}
    >
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <circle cx="12" cy="12" r="8.500" />
        <path d="M12 7.500v5M12 16.300v.1" />
      </svg>
    </button>
  );
}
