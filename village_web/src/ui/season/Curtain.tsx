import { useRef } from "preact/hooks";
import { dayAt, useSeason } from "./playing";

/** Hides the jump to another day, or back to the first. */
export function Curtain() {
  const playing = useSeason();
  const destination = playing?.tape.destination.value;
  // The words stay while it opens again.
  const last = useRef(destination);
  last.current = destination ?? last.current;
  if (!playing) return null;
  return (
    <div class="season-curtain" data-closed={destination ? "" : undefined} role="status">
      {last.current && (
        <p>
          {last.current.isEncore && <small>The end. Once more, from the beginning</small>}
          Day {dayAt(playing.season, last.current.time)}
        </p>
      )}
    </div>
  );
}
