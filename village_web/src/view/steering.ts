/** Moves the camera by keys. */
import { options } from "../options";
import { stalking } from "../stalker/mode";
import { isShortcut } from "../ui/keyboard/keys";
import type { Orbit } from "./orbit";

const ARROWS: Record<string, [right: number, up: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};
const ZOOMS: Record<string, number> = { "+": 1, "=": 1, "-": -1 };
/** In these, the arrows scroll or choose. */
const HAS_OWN_ARROWS = ".card-body, .register, .legend, [role=menu], [role=slider]";

export function steerByKeys(orbit: Orbit): void {
  if (options.wall) return;
  window.addEventListener("keydown", (event) => {
    const [arrow, zoom] = [ARROWS[event.key], ZOOMS[event.key]];
    if (!(arrow || zoom || event.key === "0") || !isShortcut(event)) return;
    if (arrow && (event.target as Element).closest?.(HAS_OWN_ARROWS)) return;
    event.preventDefault();
    stalking.value = false;
    if (arrow && event.shiftKey) orbit.pan(...arrow);
    else if (arrow) orbit.turn(...arrow);
    else if (zoom) orbit.zoom(zoom);
    else orbit.overview();
  });
}
