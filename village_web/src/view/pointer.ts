/** Tells taps from drags and pinches, and follows what the mouse is over. */
import { Vector2 } from "three";
import { type Selection, selection } from "../selection";
import { stalking } from "../stalker/mode";

/** A pointer that moves further than this, in pixels, is dragging and not tapping. */
const TAP_SLOP = 7;

export class Pointer {
  /** The site under the mouse. */
  hovered: string | null = null;

  constructor(canvas: HTMLCanvasElement, under: (point: Vector2) => Selection | null) {
    let pressed: Vector2 | null = null;
    const pointOf = (event: PointerEvent) => new Vector2(event.offsetX, event.offsetY);

    const press = (event: PointerEvent) => {
      // A second finger makes it a pinch, and the press that ends a film only takes the camera.
      const mayTap = event.isPrimary && event.button === 0 && !stalking.peek();
      pressed = mayTap && event.target === canvas ? pointOf(event) : null;
    };
    // Heard on the window, because the film is over by the time that the canvas hears it.
    window.addEventListener("pointerdown", press, { capture: true });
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
