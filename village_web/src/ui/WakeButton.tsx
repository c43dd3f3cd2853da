/** What tapping a sleeper's Zzz does, for those who cannot tap it. */
import { useRef, useState } from "preact/hooks";
import { isPast } from "../past/moment";
import type { Part } from "../player/cueBook";
import { usePage } from "./page";

/** Whoever dozes with a badge on is held there by real work. */
export const canBeWoken = ({ body, prop }: Part) => body.activity === "sleep" && !prop;

export function WakeButton({ part }: { part: Part }) {
  const { player, feed } = usePage();
  const button = useRef<HTMLButtonElement>(null);
  const [isRefused, setRefused] = useState(false);
  const isAsleep = canBeWoken(part) && !isPast.value;
  // It outlasts the sleep while it has the focus, which would otherwise be lost.
  if (!isAsleep && document.activeElement !== button.current) return null;
  const name = player.cast.get(part.body.look)?.name;
  const outcome = !isAsleep ? "is up" : isRefused && "sleeps on";
  return (
    <button
      type="button"
      class="wake"
      ref={button}
      aria-label={outcome ? `${name} ${outcome}` : `Wake ${name}`}
      onClick={async () => isAsleep && setRefused(!(await feed.wake(part.id)))}
    >
      {outcome || "Wake"}
    </button>
  );
}
