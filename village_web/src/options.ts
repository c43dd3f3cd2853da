/** What the page's address asks for. */
import { QUALITIES, type Quality } from "./quality";

const query = new URLSearchParams(location.search);

export const options = {
  quality: (QUALITIES.find((name) => name === query.get("quality")) ?? "medium") as Quality,
  camera: query.get("camera") ?? (query.has("wall") ? "stalker" : "overview"),
  /** A display that nobody touches. */
  wall: query.has("wall"),
  /** On a wall: the hours in which it is dimmed. */
  dim: query.get("dim"),
  debug: query.has("debug"),
  /** On a live village: watch the demo instead. */
  demo: query.has("demo"),
  isTape: document.documentElement.dataset.feed === "tape",
  /** On a tape: the second to start from. */
  start: Number(query.get("t")) || 0,
};

/** This page's address, with the demo turned on or off. */
export function addressWithDemo(demo: boolean): string {
  const changed = new URLSearchParams(query);
  if (demo) changed.set("demo", "");
  else changed.delete("demo");
  return changed.size ? `?${changed}` : "./";
}
