/** Tells taps from drags and pinches, and follows what the mouse is over. */
import { Vector2 } from "three";
import { type Selection, selection } from "../selection";

/** A pointer that moves further than this, in pixels, is dragging and not tapping. */
const TAP_SLOP = 7;

export class Pointer {
  /** The site under the mouse. */
  hovered: string | null = null;

  constructor(canvas: HTMLCanvasElement, under: (point: Vector2) => Selection | null) {
    let pressed: Vector2 | null = null;
    const pointOf = (event: PointerEvent) => new Vector2(event.offsetX, event.offsetY);

    canvas.addEventListener("pointerdown", (event) => {
      // A second finger makes it a pinch.
      pressed = event.isPrimary && event.button === 0 ? pointOf(event) : null;
    });
    canvas.addEventListener("pointermove", (event) => {
      if (pressed && pressed.distanceTo(pointOf(event)) > TAP_SLOP) pressed = null;
      const isHovering = event.pointerType === "mouse" && event.buttons === 0;
      const target = isHovering ? under(pointOf(event)) : null;
      this.hovered = target?.kind === "site" ? target.id : null;
      canvas.classList.toggle("pointing", target !== null);
    });
    canvas.addEventListener("pointerleave", () => {
      this.hovered = null;
    });
    canvas.addEventListener("pointerup", (event) => {
      if (pressed) selection.value = under(pointOf(event));
      pressed = null;
    });
  }
}
