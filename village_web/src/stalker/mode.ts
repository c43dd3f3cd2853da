/** Whether the director has the camera. */
import { effect, signal } from "@preact/signals";
import { options } from "../options";
import { exploded, selection } from "../selection";

export const stalking = signal(options.camera === "stalker");

export function stalk(): void {
  selection.value = null;
  exploded.value = false;
  stalking.value = true;
}

// These have a view of their own. Any other card opens over the film.
effect(() => {
  const kind = selection.value?.kind;
  if (exploded.value || kind === "actor" || kind === "site") stalking.value = false;
});
