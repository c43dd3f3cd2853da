/** Tells a screen reader what has changed, whichever view is open. */
import { effect } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { announcing } from "../keyboard/choices";
import { usePage } from "../page";
import { type Standing, sentenceFor, standingOf } from "./announcements";

/** Facts change many times a second, and few changes are news. */
const LOOK_MS = 300;
/** From the first news, more is gathered for this long, so that a burst is one sentence. */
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

    function look(hasGathered: boolean) {
      timer = 0;
      const facts = player.facts.peek();
      if (!facts || feed.link.peek() !== "live") return;
      const now = standingOf(facts, player.wallAt(feed.time()));
      const level = announcing.peek();
      const sentence = told && level !== "nothing" && sentenceFor(told, now, level === "work");
      if (sentence && !hasGathered) {
        const wait = Math.max(GATHER_MS, spokeAt + SPEAK_MS - performance.now());
        timer = window.setTimeout(look, wait, true);
        return;
      }
      told = now;
      if (!sentence) return;
      spokeAt = performance.now();
      // A new node, so that the same words a second time are spoken too.
      region.current?.replaceChildren(sentence);
    }

    const stop = effect(() => {
      if (!player.facts.value || feed.link.value !== "live" || timer) return;
      if (told) timer = window.setTimeout(look, LOOK_MS, false);
      else look(false);
    });
    return () => {
      stop();
      clearTimeout(timer);
    };
  }, [player, feed]);
  return <p id="announcer" class="unseen" aria-live="polite" aria-atomic="true" ref={region} />;
}
