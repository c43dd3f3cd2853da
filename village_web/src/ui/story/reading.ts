import { useRef } from "preact/hooks";
import type { Cue } from "../../player/cueBook";
import type { StorySoFar } from "../../wire.gen";
import { useReading } from "../desk/requests";
import { usePage, useTime } from "../page";

const READ_EVERY_MS = 60_000;
/** Seconds. A longer silence is not a pause between two lines. */
const LONGEST_PAUSE = 3;

export const isTalk = (cue: Cue) =>
  cue.kind === "say" && (cue.tone === "talk" || cue.tone === "reveal");

/** Read again whenever a conversation begins on stage. */
export function useStory() {
  const { feed, player } = usePage();
  const { stage } = useTime();
  const talk = useRef({ began: 0, heard: Number.NEGATIVE_INFINITY }).current;
  if (player.cues.playingAt(stage).some(isTalk)) {
    if (stage - talk.heard > LONGEST_PAUSE) talk.began = stage;
    talk.heard = stage;
  }
  return useReading<StorySoFar>(feed.storyUrl(), talk.began, READ_EVERY_MS);
}
