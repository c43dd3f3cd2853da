import { signal } from "@preact/signals";
import { render } from "preact";
import { isApp, keepShell } from "./app/install";
import { prepareRenewal } from "./app/renewal";
import { LiveFeed } from "./feeds/live";
import { signIn, takeKeyFromLink } from "./feeds/session";
import { TapeFeed } from "./feeds/tape";
import { options } from "./options";
import { cameraUrl, travelBy } from "./past/travel";
import { Player } from "./player/player";
import { bookWhileStalking } from "./stalker/booking";
import { App } from "./ui/App";
import { type Page, PageContext } from "./ui/page";
import { Wall } from "./wall/Wall";

const player = new Player();
const feed = options.isTape
  ? new TapeFeed(player, "tape")
  : new LiveFeed(player, options.demo ? "api/stream?demo" : "api/stream");
const page: Page = { player, feed, theatre: signal("loading"), signInProblem: signal(null) };

async function connect(live: LiveFeed): Promise<void> {
  const key = takeKeyFromLink();
  if (key) page.signInProblem.value = await signIn(key, isApp);
  live.connect();
}

/** The cards work without the picture, so three.js is loaded beside them and may fail alone. */
async function openTheatre(element: HTMLElement): Promise<void> {
  try {
    const { Theatre } = await import("./view/theatre");
    const theatre = await Theatre.open(element, player, feed, options.quality);
    if (options.debug) {
      const { createProbe } = await import("./probe");
      Object.assign(window, { village: createProbe(player, feed, theatre) });
    }
    page.theatre.value = theatre;
  } catch (error) {
    console.error(error);
    page.theatre.value = "unavailable";
  }
}

if (feed instanceof TapeFeed) {
  void feed.play(options.start);
} else {
  void connect(feed);
  bookWhileStalking(feed, cameraUrl());
  travelBy(feed, page);
  window.addEventListener("hashchange", () => void connect(feed));
}
const opened = openTheatre(document.getElementById("theatre") as HTMLElement);
if (!options.isTape) {
  const sunAltitude = () => player.cues.skyAt(feed.time())?.keys[0]?.sun[1] ?? 0;
  prepareRenewal(() => sunAltitude() < 0, opened);
  void opened.then(keepShell);
}
render(
  <PageContext.Provider value={page}>{options.wall ? <Wall /> : <App />}</PageContext.Provider>,
  document.getElementById("ui") as HTMLElement,
);
