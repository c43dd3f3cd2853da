/** Which time the page shows. */
import { batch, computed, effect, signal } from "@preact/signals";
import { options } from "../options";
import { type Selection, selection } from "../selection";
import type { Page } from "../ui/page";
import type { Gazette } from "../wire.gen";

export interface Visit {
  /** The wall time that was asked for. The past plays on from there. */
  at: number;
  /** For a reel's scene, the actor that the director keeps to. */
  star?: string;
}

/** A tape has no journal behind it, and nobody is at a wall display to come back to now. */
export const hasPast = !options.isTape && !options.wall;

/** The visit that is wanted, and the one that is on screen, which lags by a request. */
export const visit = signal<Visit | null>(null);
export const shownVisit = signal<Visit | null>(null);
export const isPast = computed(() => visit.value !== null || shownVisit.value !== null);

/** While the page shows the past, this follows the present. */
export const present = signal<Page | null>(null);

export const isTimelineOpen = signal(false);
/** The issue whose reel is playing. */
export const reel = signal<Gazette | null>(null);

export function goTo(at: number): void {
  batch(() => {
    reel.value = null;
    isTimelineOpen.value = true;
    visit.value = { at };
  });
}

export function backToNow(): void {
  batch(() => {
    reel.value = null;
    visit.value = null;
  });
}

export function toggleTimeline(): void {
  backToNow();
  isTimelineOpen.value = !isTimelineOpen.value;
}

/** A route of the past's, for the village that is on this page. */
export function pastUrl(route: string, query: Record<string, number | string | undefined>): string {
  const given = Object.entries(query).filter(([, value]) => value !== undefined);
  const search = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
  return `api/${route}?${search}${options.demo ? "&demo" : ""}`;
}

// These only read. Any other card is about the present, and leads back to it.
const READ_ONLY = new Set<Selection["kind"]>([
  "actor",
  "site",
  "job",
  "case",
  "everything",
  "keyboard",
  "gazette",
]);
const isOfThePresent = () => selection.value !== null && !READ_ONLY.has(selection.value.kind);
effect(() => {
  if (isOfThePresent()) backToNow();
});
visit.subscribe((wanted) => {
  if (wanted && isOfThePresent()) selection.value = null;
});
