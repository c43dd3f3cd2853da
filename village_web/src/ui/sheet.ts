/** On a phone a card is a sheet, which is dragged up to enlarge it and down to put it away. */
import type { RefObject } from "preact";
import { useEffect, useState } from "preact/hooks";

/** Pixels. A shorter drag is a tap, or a change of mind. */
const SLOP = 8;
const FAR_ENOUGH = 56;
/** A tall sheet that is let go above this share of the screen comes to rest, and does not leave. */
const RESTING_LINE = 0.62;

function isScrolled(element: Element | null): boolean {
  return element !== null && (element.scrollTop > 0 || isScrolled(element.parentElement));
}

/** The head always drags the sheet. The body does so downwards, once it has no more to scroll. */
function takesDrag(target: Element, across: number, down: number): boolean {
  if (Math.abs(across) > Math.abs(down)) return false;
  if (!target.closest(".card-body")) return true;
  return down > 0 && !target.closest("input, textarea, select, svg") && !isScrolled(target);
}

function follow(sheet: HTMLElement, settle: (down: number, top: number) => void): () => void {
  let from: { x: number; y: number; top: number; height: number } | null = null;
  let down: number | null = null;

  function begin({ touches }: TouchEvent) {
    const isSheet = sheet.querySelector(".grip")?.clientHeight;
    const { top, height } = sheet.getBoundingClientRect();
    const [touch] = touches;
    from = isSheet && touch ? { x: touch.clientX, y: touch.clientY, top, height } : null;
  }

  function move(event: TouchEvent) {
    const [touch] = event.touches;
    if (!from || !touch) return;
    const [x, y] = [touch.clientX - from.x, touch.clientY - from.y];
    if (down === null && Math.hypot(x, y) < SLOP) return;
    if (down === null && !(event.cancelable && takesDrag(event.target as Element, x, y))) {
      from = null;
      return;
    }
    event.preventDefault();
    down = y;
    sheet.dataset.dragged = "";
    sheet.style.setProperty("--dragged", `${from.height - y}px`);
  }

  function end() {
    if (from && down !== null) settle(down, from.top + down);
    delete sheet.dataset.dragged;
    from = down = null;
  }

  const listening = new AbortController();
  const options = { signal: listening.signal, passive: false };
  sheet.addEventListener("touchstart", begin, options);
  sheet.addEventListener("touchmove", move, options);
  sheet.addEventListener("touchend", end, options);
  sheet.addEventListener("touchcancel", end, options);
  return () => listening.abort();
}

export function useSheet(card: RefObject<HTMLElement | null>, dismiss: () => void) {
  const [isTall, setIsTall] = useState(false);
  useEffect(() => {
    return follow(card.current as HTMLElement, (down, top) => {
      if (down < -FAR_ENOUGH) setIsTall(true);
      if (down < FAR_ENOUGH) return;
      if (isTall && top < innerHeight * RESTING_LINE) setIsTall(false);
      else dismiss();
    });
  }, [isTall]);
  return { isTall, toggle: () => setIsTall(!isTall) };
}
