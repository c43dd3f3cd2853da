/** Keys that work anywhere on the page. */
import { useEffect } from "preact/hooks";
import { characterKeys } from "./choices";

/** Whether a key is meant for the page as a whole, and not for a field or the browser. */
export function isShortcut(event: KeyboardEvent): boolean {
  const isTyping = (event.target as Element).closest?.("input, textarea, select");
  // Some keyboards need AltGr for a sign, and report it as Ctrl and Alt.
  const isChord =
    event.metaKey || ((event.ctrlKey || event.altKey) && !event.getModifierState("AltGraph"));
  const isTurnedOff = event.key.length === 1 && characterKeys.peek() === "off";
  return !isTyping && !isChord && !isTurnedOff && !event.defaultPrevented;
}

export function useKey(key: string, action: (event: KeyboardEvent) => void): void {
  useEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      if (event.key?.toLowerCase() !== key || !isShortcut(event) || event.repeat) return;
      event.preventDefault();
      action(event);
    };
    window.addEventListener("keydown", onKey);
    return () => window.removeEventListener("keydown", onKey);
  });
}
