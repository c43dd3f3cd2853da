import { batch } from "@preact/signals";
import { usePage } from "../ui/page";
import { open } from "../ui/parts";
import type { Gazette } from "../wire.gen";
import { reel } from "./moment";

/** There is no reel without a picture, or of a time in which nothing happened. */
export function ReelButton({ of, onPlay }: { of: Gazette; onPlay?: () => void }) {
  const hasPicture = usePage().theatre.value !== "unavailable";
  if (!hasPicture || of.reel.length === 0) return null;
  const seconds = of.reel.reduce((sum, scene) => sum + scene.seconds, 0);
  function play() {
    batch(() => {
      open(null);
      reel.value = of;
      onPlay?.();
    });
  }
  return (
    <button type="button" class="button" onClick={play}>
      Watch the reel <small>{seconds} s</small>
    </button>
  );
}
