/** The stream's own text, as it reaches this browser. */
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { type LiveFeed, overhearing } from "../../feeds/live";
import { usePage } from "../page";
import { counted } from "../words";

/** A large village's snapshot is megabytes, which would stall the page to lay out. */
const CHARACTERS_SHOWN = 100_000;

export function LiveBytes() {
  const feed = usePage().feed as LiveFeed; // Only a live village has Settings.
  const [heard, setHeard] = useState({ text: "", bytes: 0, messages: 0 });
  const [held, setHeld] = useState<string | null>(null);
  const roll = useRef<HTMLElement>(null);
  useEffect(() => {
    const hear = (text: string, lines: string[]) =>
      setHeard((last) => ({
        text: (last.text + text).slice(-CHARACTERS_SHOWN),
        bytes: last.bytes + new TextEncoder().encode(text).length,
        messages: last.messages + lines.filter((line) => line.startsWith("data: ")).length,
      }));
    overhearing.add(hear);
    feed.connect(); // Most of what a browser is sent comes first, in the snapshot.
    return () => overhearing.delete(hear);
  }, []);
  const shown = held ?? heard.text;
  useLayoutEffect(() => roll.current?.scrollTo(0, roll.current.scrollHeight), [shown]);

  return (
    <>
      <p>
        The island is drawn from this stream, shown here from its start. An open card also fetches
        its own page, such as the story or a case.
      </p>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: Safari scrolls by keys only what has focus. */}
      <section class="ticker" aria-label="The stream" tabIndex={0} ref={roll}>
        {shown || "Listening…"}
      </section>
      <p class="note">
        {counted(heard.bytes, "byte")} in {counted(heard.messages, "message")} so far.
        {shown.length === CHARACTERS_SHOWN && " Only the latest are shown."}
      </p>
      <button
        type="button"
        class="button ticker-pause"
        onClick={() => setHeld(held === null ? heard.text : null)}
      >
        {held === null ? "Pause" : "Go on"}
      </button>
    </>
  );
}
