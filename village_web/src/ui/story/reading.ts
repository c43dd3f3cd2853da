import type { StorySoFar } from "../../wire.gen";
import { useReading } from "../desk/requests";
import { usePage, useTime } from "../page";

const READ_EVERY_MS = 60_000;

/** Read again whenever a conversation begins or ends on stage. */
export function useStory() {
  const { feed, player } = usePage();
  const { stage } = useTime();
  const isTalk = player.cues
    .playingAt(stage)
    .some((cue) => cue.track === "body" && cue.activity === "listen");
  return useReading<StorySoFar>(feed.storyUrl(), isTalk, READ_EVERY_MS);
}
