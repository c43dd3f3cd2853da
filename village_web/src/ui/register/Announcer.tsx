/** Tells a screen reader what has changed, whichever view is open. */
import { effect } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { isPast } from "../../past/moment";
import { announcing } from "../keyboard/choices";
import { usePage } from "../page";
import { type Standing, sentenceFor, standingOf } from "./announcements";

/** Changes are gathered for this long, so that a burst is one sentence. */
const GATHER_MS = 1_500;
/** And a sentence has this long to be spoken before the next. */
const SPEAK_MS = 6_000;

export function Announcer() {
  const { player, feed } = usePage();
  const region = useRef<HTMLParagraphElement>(null);
  useEffect(() => {
    let told: Standing | null = null;
    let spokeAt = -Infinity;
    let timer = 0;

    function tell() {
      timer = 0;
      const facts = player.facts.peek();
      if (!facts || isPast.peek()) return;
      const now = standingOf(facts, player.wallAt(feed.time()));
      const level = announcing.peek();
      const sentence = told && level !== "nothing" && sentenceFor(told, now, level === "work");
      told = now;
      if (!sentence) return;
      spokeAt = performance.now();
      // A new node, so that the same words a second time are spoken too.
      region.current?.replaceChildren(sentence);
    }

    const stop = effect(() => {
      if (!player.facts.value || timer) return;
      if (told)
        timer = window.setTimeout(
          tell,
          Math.max(GATHER_MS, spokeAt + SPEAK_MS - performance.now()),
        );
      else tell();
    });
    return () => {
      stop();
      clearTimeout(timer);
    };
  }, [player, feed]);
  return <p id="announcer" class="unseen" aria-live="polite" aria-atomic="true" ref={region} />;
}
