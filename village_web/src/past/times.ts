/** Times as the timeline and the Gazette write them, in this browser's zone. */

const format = (parts: Intl.DateTimeFormatOptions) => {
  const formatter = new Intl.DateTimeFormat(undefined, parts);
  return (time: number) => formatter.format(time * 1000);
};

export const dayOf = format({ weekday: "short", day: "numeric", month: "short" });
export const fullDateOf = format({ dateStyle: "full" });
export const secondOf = format({ timeStyle: "medium" });
export const minuteOf = format({ timeStyle: "short" });
export const weekdayOf = format({ weekday: "short" });
const shortDateOf = format({ day: "numeric", month: "short" });

const HOUR = 3_600;
export const DAY = 86_400;

/** Each width of the timeline, and the minutes or days between its labels. */
export const SPANS = [
  { name: "Hour", seconds: HOUR, minutes: 15, days: 0, label: minuteOf },
  { name: "6 hours", seconds: 6 * HOUR, minutes: 120, days: 0, label: minuteOf },
  { name: "Day", seconds: DAY, minutes: 360, days: 0, label: minuteOf },
  { name: "Week", seconds: 7 * DAY, minutes: 0, days: 1, label: weekdayOf },
  { name: "30 days", seconds: 30 * DAY, minutes: 0, days: 7, label: shortDateOf },
] as const;
export type Span = (typeof SPANS)[number];

/** Round times of the local clock, which keep their places when summer time begins or ends. */
export function ticksOf(span: Span, since: number, until: number): [number, string][] {
  const date = new Date(since * 1000);
  date.setHours(0, 0, 0, 0);
  if (span.days === 7) date.setDate(date.getDate() - ((date.getDay() + 6) % 7));
  const [year, month, day] = [date.getFullYear(), date.getMonth(), date.getDate()];
  const ticks = new Map<number, string>();
  for (let step = 0, time = since; time < until; step++) {
    const minutes = step * span.minutes;
    time = new Date(year, month, day + step * span.days, 0, minutes).getTime() / 1000;
    const isMidnight = span.minutes > 0 && minutes % 1440 === 0;
    if (since < time && time < until) ticks.set(time, (isMidnight ? weekdayOf : span.label)(time));
  }
  return [...ticks];
}
