import { useRef } from "preact/hooks";
import { options } from "../../options";
import { fetchPacked } from "../../packed";
import type { Cue } from "../../player/cueBook";
import type { StorySoFar } from "../../wire.gen";
import { type Answer, useReading } from "../desk/requests";
import { usePage, useTime } from "../page";

const READ_EVERY_MS = 60_000;
/** Seconds. A longer silence is not a pause between two lines. */
const LONGEST_PAUSE = 3;

export const isTalk = (cue: Cue) =>
  cue.kind === "say" && (cue.tone === "talk" || cue.tone === "reveal");

const fromTape = (url: string): Promise<Answer<StorySoFar>> =>
  fetchPacked<StorySoFar>(url).then(
    (value) => ({ value, problem: null }),
    () => ({ value: null, problem: "The story cannot be fetched just now." }),
  );

/** Read again whenever a conversation begins on stage. */
export function useStory() {
  const { feed, player } = usePage();
  const { stage } = useTime();
  const talk = useRef({ began: 0, heard: Number.NEGATIVE_INFINITY }).current;
  // A tape has one story for each minute, so only a new address brings news.
  if (!options.isTape && player.cues.playingAt(stage).some(isTalk)) {
    if (stage - talk.heard > LONGEST_PAUSE) talk.began = stage;
    talk.heard = stage;
  }
  const ask = options.isTape ? fromTape : undefined;
  return useReading<StorySoFar>(feed.storyUrl(), talk.began, READ_EVERY_MS, ask);
}
