/** Leads the page's feed into the past and back, with a second one kept on the present. */
import { effect, untracked } from "@preact/signals";
import { LiveFeed } from "../feeds/live";
import { Player } from "../player/player";
import type { Page } from "../ui/page";
import { isPast, pastUrl, present, shownVisit, type Visit, visit } from "./moment";

/** It tells the server which replay this page's camera is for. It is no secret. */
const PAGE_NAME = Math.random().toString(36).slice(2);

export const cameraUrl = () => pastUrl("camera", { page: PAGE_NAME });

export function travelBy(feed: LiveFeed, page: Page): void {
  const player = new Player();
  const lookout = new LiveFeed(player, feed.url);
  const presentPage = { ...page, player, feed: lookout };
  let tunedTo: Visit | null = null;

  lookout.address = () => (isPast.peek() ? feed.url : null);
  feed.address = () => {
    if (!tunedTo) return feed.url;
    // A stream that was broken carries on from where it had got to.
    const at = shownVisit.peek() === tunedTo ? page.player.wallAt(feed.time()) : tunedTo.at;
    return pastUrl("stream", { at, star: tunedTo.star, page: PAGE_NAME });
  };

  isPast.subscribe((isAway) => {
    if (!isAway) present.value = null;
    lookout.connect();
  });
  // The present is never let go of before the other feed has it.
  effect(() => {
    const wanted = visit.value;
    const mayLeave = present.value !== null || lookout.link.value === "live";
    if (wanted === tunedTo || (wanted && !mayLeave)) return;
    tunedTo = wanted;
    if (wanted) present.value = presentPage;
    untracked(() => feed.connect());
  });
  feed.link.subscribe((link) => {
    if (link === "live") shownVisit.value = tunedTo;
  });
}
