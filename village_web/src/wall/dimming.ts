/** How far a wall display is dimmed, by the island's hour. */

export type Night = { from: number; to: number } | null;

const USUAL: Night = { from: 22, to: 7 };
const FADE_HOURS = 0.5;
const HOURS = /^(\d\d?)(?::([0-5]\d))?-(\d\d?)(?::([0-5]\d))?$/;

/** Reads `23-6:30` or `off`. Undefined is something else. */
export function readNight(text: string | null): Night | undefined {
  if (text === null) return USUAL;
  if (text === "off") return null;
  const found = HOURS.exec(text);
  if (!found) return undefined;
  const hourAt = (group: number) => Number(found[group]) + Number(found[group + 1] ?? 0) / 60;
  const [from, to] = [hourAt(1), hourAt(3)];
  return from <= 24 && to <= 24 ? { from, to } : undefined;
}

/** From 0 to 1. It fades in after the night has begun, and out before it ends. */
export function dimness(night: Night, hour: number): number {
  if (!night) return 0;
  const sinceDusk = (hour - night.from + 24) % 24;
  const length = (night.to - night.from + 24) % 24;
  return Math.max(0, Math.min(1, sinceDusk / FADE_HOURS, (length - sinceDusk) / FADE_HOURS));
}
