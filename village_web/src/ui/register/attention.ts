/** Whether somebody's hand or focus is on the rows, which must then stay where they are. */
import { useRef } from "preact/hooks";
import { selection } from "../../selection";

/** A finger does not hover, so after a touch another is expected for this long. */
const NEXT_TOUCH_MS = 8_000;

export function useAttention() {
  const sheet = useRef<HTMLDivElement>(null);
  const state = useRef({ isHovered: false, touchedAt: -Infinity, hasOpenedCard: false }).current;
  const touch = () => {
    state.touchedAt = performance.now();
  };
  // Focus will come back to the row when its card closes.
  state.hasOpenedCard &&= selection.peek() !== null;
  const isHeld =
    state.isHovered ||
    state.hasOpenedCard ||
    performance.now() - state.touchedAt < NEXT_TOUCH_MS ||
    // The offer to catch up must not vanish from under the focus either.
    Boolean(document.querySelector(".register :is(.sheet, .behind):focus-within"));
  const listeners = {
    ref: sheet,
    onTouchStart: touch,
    onTouchMove: touch,
    onPointerMove({ pointerType }: PointerEvent) {
      state.isHovered = pointerType !== "touch";
    },
    onPointerLeave() {
      state.isHovered = false;
    },
    onClick() {
      state.hasOpenedCard = true;
    },
  };
  return { isHeld, sheet, listeners };
}
