/** The server's director works only while some page holds this request open. */
import { effect } from "@preact/signals";
import type { Feed } from "../feeds/feed";
import { ask } from "../feeds/session";
import { stalking } from "./mode";

const RETRY_MS = 2_000;

async function hold(url: string, signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    await ask(url, { signal, cache: "no-store" })
      .then((response) => response.body?.pipeTo(new WritableStream()))
      .catch(() => {}); // The stream's own trouble is what the page reports.
    await new Promise((resume) => setTimeout(resume, RETRY_MS));
  }
}

/** A hidden page has no live link, and so no booking. */
export function bookWhileStalking(feed: Feed, url: string): void {
  effect(() => {
    if (!stalking.value || feed.link.value !== "live") return;
    const booking = new AbortController();
    void hold(url, booking.signal);
    return () => booking.abort();
  });
}
