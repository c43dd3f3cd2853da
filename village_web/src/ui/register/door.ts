/** Whether the register is open. It is no card: cards open over it, and close back to it. */
import { effect, signal } from "@preact/signals";
import { exploded, selection } from "../../selection";
import { stalking } from "../../stalker/mode";

export const isRegisterOpen = signal(false);

/** The one table that is shown, or null for the top of each. */
export const openTable = signal<string | null>(null);

effect(() => {
  const about = selection.value;
  if (about?.kind !== "everything") return;
  isRegisterOpen.value = true;
  openTable.value = about.table ?? null;
  stalking.value = false;
  selection.value = null;
});

// Both want the whole picture.
for (const view of [stalking, exploded]) {
  view.subscribe((isOn) => {
    if (isOn) isRegisterOpen.value = false;
  });
}

export function closeTopmost(): void {
  if (selection.peek()) selection.value = null;
  else isRegisterOpen.value = false;
}
