/** Text pinned to points on the island: bubbles, badges and name plates. It is only ever text. */
import { type Camera, type Vector2, Vector3 } from "three";

export interface Tag {
  /** A tag's content never changes. New content needs a new key. */
  key: string;
  at: Vector3;
  className: string;
  /** Each part is a class name and its text. */
  parts: [string, string][];
  /** For a screen reader, where the parts are no words. */
  label?: string;
  onTap(): void;
  /** Whether it stays at the screen's edge when its point is beyond it. */
  clings: boolean;
  /** Whether it hangs below its point instead of standing on it. */
  hangs?: boolean;
  /** Whether it may overlap other tags rather than leave its point. */
  isPinned?: boolean;
}

export interface Rect {
  left: number;
  top: number;
  width: number;
  height: number;
}

interface Shown {
  element: HTMLElement;
  width: number;
  height: number;
  /** How far it has been raised to clear others, eased so that tags do not jump. */
  lift: number | null;
  tail?: number;
}

const EDGE = 8;
const GAP = 7;
const MEASURE_EVERY_MS = 300;
const EASE_SECONDS = 0.12;

const overlap = (a: Rect, b: Rect) =>
  a.left < b.left + b.width + 2 &&
  b.left < a.left + a.width + 2 &&
  a.top < b.top + b.height + 2 &&
  b.top < a.top + a.height + 2;

export class Tags {
  readonly layer = Object.assign(document.createElement("div"), { className: "tags" });
  private shown = new Map<string, Shown>();
  private point = new Vector3();
  private panels: Rect[] = [];
  private measuredAt = -Infinity;

  /** Earlier tags get their own place, and later ones are stacked. None covers one of `signs`. */
  show(tags: Tag[], signs: () => Rect[], camera: Camera, screen: Vector2, delta: number): void {
    const { x: width, y: height } = screen;
    const fixed = tags.length ? [...this.furniture(), ...signs()] : [];
    const taken = [...fixed];
    const kept = new Set<string>();
    for (const tag of tags) {
      const { x, y, z } = this.point.copy(tag.at).project(camera);
      const isInView = Math.abs(x) < 1 && Math.abs(y) < 1;
      if (z > 1 || !(isInView || tag.clings)) continue;
      kept.add(tag.key);
      const shown = this.shown.get(tag.key) ?? this.create(tag);
      const pinX = ((x + 1) / 2) * width;
      const within = (value: number, room: number) => Math.max(EDGE, Math.min(value, room - EDGE));
      const left = within(pinX - shown.width / 2, width - shown.width);
      const pinY = ((1 - y) / 2) * height;
      const wantedTop = tag.hangs ? pinY + GAP : pinY - shown.height - GAP;
      const top = within(wantedTop, height - shown.height);
      const rect = clearOf(
        { left, top, width: shown.width, height: shown.height },
        tag.isPinned ? fixed : taken,
        screen,
        tag.hangs === true,
      );
      shown.element.classList.toggle("crowded-out", !rect);
      if (!rect) continue;
      taken.push(rect);

      const lift = top - rect.top;
      // Two bubbles that eased to their places could cross on the way.
      const share =
        delta > 0 && !tag.className.startsWith("bubble") ? 1 - Math.exp(-delta / EASE_SECONDS) : 1;
      shown.lift = shown.lift === null ? lift : shown.lift + (lift - shown.lift) * share;
      const { style, classList } = shown.element;
      classList.toggle("hangs", tag.hangs === true);
      const isAside = Math.abs(rect.left - left) > shown.width / 2;
      classList.toggle("adrift", !isInView || isAside || Math.abs(rect.top - wantedTop) > 20);
      style.translate = `${rect.left.toFixed(1)}px ${(top - shown.lift).toFixed(1)}px`;
      const tail = Math.round(pinX - rect.left);
      if (tail !== shown.tail) style.setProperty("--tail", `${tail}px`);
      shown.tail = tail;
    }
    for (const [key, { element }] of this.shown) {
      if (kept.has(key)) continue;
      element.remove();
      this.shown.delete(key);
    }
  }

  /** The panels over the picture. Measuring forces a layout, so it is done only now and then. */
  private furniture(): Rect[] {
    const now = performance.now();
    if (now - this.measuredAt > MEASURE_EVERY_MS) {
      const panels = document.querySelectorAll(
        ".summary > *, .toolbar, .card, .legend, .stalker-card",
      );
      this.panels = [...panels].map((panel) => panel.getBoundingClientRect());
      this.measuredAt = now;
    }
    return this.panels;
  }

  private create(tag: Tag): Shown {
    const element = Object.assign(document.createElement("button"), {
      className: `tag ${tag.className}`,
      onclick: tag.onTap,
      tabIndex: -1, // Tags come and go, and would take the focus with them. Keys lead to each card.
    });
    if (tag.label) element.ariaLabel = tag.label;
    for (const [className, textContent] of tag.parts) {
      element.append(Object.assign(document.createElement("span"), { className, textContent }));
    }
    this.layer.append(element);
    const shown = { element, width: element.offsetWidth, height: element.offsetHeight, lift: null };
    this.shown.set(tag.key, shown);
    return shown;
  }
}

/** A free place on the screen, if there is one: by choice away from the actor, and not over it. */
export function clearOf(
  wanted: Rect,
  taken: Rect[],
  screen: Vector2,
  hangs: boolean,
): Rect | undefined {
  const slide = (past: (other: Rect) => number) => {
    const rect = { ...wanted };
    const blocker = () => taken.find((other) => overlap(rect, other));
    for (let other = blocker(); other; other = blocker()) rect.top = past(other);
    return rect;
  };
  const above = slide((other) => other.top - wanted.height - GAP);
  const below = slide((other) => other.top + other.height + GAP);
  // By a panel in a corner there is no way up, and the way down leads over a face.
  const beside = (hangs ? [] : taken)
    .filter((other) => overlap(wanted, other))
    .flatMap((other) => [other.left - wanted.width - GAP, other.left + other.width + GAP])
    .map((left) => ({ ...wanted, left }))
    .filter((rect) => Math.abs(rect.left - wanted.left) < wanted.width)
    .filter((rect) => !taken.some((other) => overlap(rect, other)));
  const fitting = [above, ...beside, below].filter(
    ({ left, top }) =>
      Math.min(left, top) >= 0 &&
      top + wanted.height <= screen.y &&
      left + wanted.width <= screen.x,
  );
  return hangs ? fitting.at(-1) : fitting[0];
}
