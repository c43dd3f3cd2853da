/** The wooden rail that holds the timeline or a reel. */
import { useEffect } from "preact/hooks";
import { selection } from "../selection";
import { isRegisterOpen } from "../ui/register/door";
import { useFooting } from "./footing";
import { backToNow, isPast, reel, toggleTimeline } from "./moment";
import { Reel } from "./Reel";
import { Scrubber } from "./Scrubber";
import "./dock.css";

export function Dock() {
  const dock = useFooting();
  useEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    dock.current?.focus({ preventScroll: true });
    // Heard before a card is closed by it, so that one press does one thing.
    const onKey = ({ key }: KeyboardEvent) => {
      const isCovered = selection.peek() || isRegisterOpen.peek();
      if (key !== "Escape" || isCovered || document.querySelector(".menu ul")) return;
      if (isPast.peek()) backToNow();
      else toggleTimeline();
    };
    window.addEventListener("keydown", onKey, true);
    return () => {
      window.removeEventListener("keydown", onKey, true);
      opener?.focus({ preventScroll: true });
    };
  }, []);
  return (
    <section class="footing dock" aria-label="Time machine" tabIndex={-1} data-keep ref={dock}>
      {reel.value ? <Reel key={reel.value} of={reel.value} /> : <Scrubber />}
    </section>
  );
}
