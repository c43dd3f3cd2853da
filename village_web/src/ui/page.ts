/** What every part of the interface can reach. */
import { type Signal, signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Feed } from "../feeds/feed";
import type { Player } from "../player/player";
import type { Theatre } from "../view/theatre";

export interface Page {
  player: Player;
  feed: Feed;
  theatre: Signal<Theatre | "loading" | "unavailable">;
  signInProblem: Signal<string | null>;
}

export const PageContext = createContext<Page>(null as unknown as Page);
export const usePage = () => useContext(PageContext);

const beat = signal(0);
setInterval(() => {
  if (!document.hidden) beat.value++;
}, 500);

/** Stage time and the server's wall time. The component is drawn again as they pass. */
export function useTime(): { stage: number; wall: number } {
  const { player, feed } = usePage();
  void beat.value;
  const stage = feed.time();
  return { stage, wall: player.wallAt(stage) };
}
