/** Where the focus goes as panels open and close. */
import type { RefObject } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";

const focused = () => document.activeElement as HTMLElement;

/** A panel takes the focus, and on closing gives it back, unless it has gone elsewhere. */
export function useBorrowedFocus(panel: RefObject<HTMLElement | null>, isWanted = true): void {
  const opener = useRef(document.body);
  useLayoutEffect(() => {
    opener.current = focused(); // Early, since a sheet may hide the button that opened it.
  }, []);
  useEffect(() => {
    const element = panel.current;
    if (!element || !isWanted) return;
    if (!element.contains(focused())) {
      // The panel before this one has handed it back by now.
      if (focused() !== document.body) opener.current = focused();
      element.focus({ preventScroll: true });
    }
    return () => {
      const isLost = focused() === document.body || element.contains(focused());
      if (isLost) opener.current.focus({ preventScroll: true });
    };
  }, [panel, isWanted]);
}

/** Safari scrolls by keys only round the focus, so a long text with no control must take it. */
export function useScrollingByKeys() {
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const element = box.current;
    if (!element || element.querySelector("a, button, input, select, summary, textarea")) return;
    if (element.scrollHeight > element.clientHeight) element.tabIndex = 0;
  });
  return box;
}
