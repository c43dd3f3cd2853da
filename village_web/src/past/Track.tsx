/** The paper tape: runs as stitches, trouble as pins, and a needle that can be dragged. */
import { useEffect, useRef, useState } from "preact/hooks";
import { Dot } from "../ui/parts";
import { counted } from "../ui/words";
import type { Bar, Stretch, Timeline } from "../wire.gen";
import { dayOf, minuteOf, type Span, ticksOf } from "./times";

/** A press that moves no further than this is a tap, and one this near a pin is on it. */
const TAP_PIXELS = 10;
/** The island follows the needle once it has rested this long. */
const REST_MS = 300;
const BARS_BY_KEY: Record<string, number> = {
  ArrowLeft: -1,
  ArrowDown: -1,
  ArrowRight: 1,
  ArrowUp: 1,
  PageDown: -12,
  PageUp: 12,
  Home: -Infinity,
  End: Infinity,
};

interface Props {
  timeline: Timeline;
  span: Span;
  /** Null is now. */
  moment: number | null;
  /** The needle has moved, and may move on. */
  point(time: number): void;
  seek(time: number): void;
  watch(time: number): void;
}

const percent = (share: number) => `${100 * Math.min(1, Math.max(0, share))}%`;

function inWords({ runs, troubles, gravest }: Bar): string {
  const more = troubles > 1 && counted(troubles - 1, "more trouble");
  return [gravest?.text, more, counted(runs, "run")].filter(Boolean).join(" · ");
}

export function Track({ timeline, span, moment, point, seek, watch }: Props) {
  const { since, until, earliest, bars } = timeline;
  const track = useRef<HTMLDivElement>(null);
  const press = useRef<{ x: number; isDrag: boolean } | null>(null);
  const resting = useRef(0);
  const [hovered, setHovered] = useState<number | null>(null);
  useEffect(() => {
    // The dock holds the focus only until there is a tape for the arrow keys to move along.
    if (document.activeElement?.matches(".dock")) track.current?.focus({ preventScroll: true });
    return () => clearTimeout(resting.current);
  }, []);

  const shareOf = (time: number) => (time - since) / (until - since);
  const barAt = (time: number) => bars[Math.floor(shareOf(time) * bars.length)];
  const over = (stretch: Stretch) => ({
    left: percent(shareOf(stretch.since)),
    right: percent(1 - shareOf(stretch.until)),
  });

  function timeAt(x: number): number {
    const { left, width } = (track.current as HTMLElement).getBoundingClientRect();
    return since + (until - since) * Math.min(1, Math.max(0, (x - left) / width));
  }

  function pinNear(x: number) {
    const [from, time, to] = [timeAt(x - TAP_PIXELS), timeAt(x), timeAt(x + TAP_PIXELS)];
    const near = bars.flatMap(({ gravest }) => gravest ?? []);
    return near
      .filter(({ at }) => from <= at && at <= to)
      .sort((a, b) => Math.abs(a.at - time) - Math.abs(b.at - time))[0];
  }

  function move(time: number) {
    point(time);
    clearTimeout(resting.current);
    resting.current = window.setTimeout(() => seek(time), REST_MS);
  }

  function onPointerMove({ clientX }: PointerEvent) {
    const pressed = press.current;
    if (pressed) pressed.isDrag ||= Math.abs(clientX - pressed.x) > TAP_PIXELS;
    if (pressed?.isDrag) move(timeAt(clientX));
    setHovered((!pressed?.isDrag && pinNear(clientX)?.at) || timeAt(clientX));
  }

  function onPointerUp({ clientX }: PointerEvent) {
    if (!press.current) return;
    const pin = !press.current.isDrag && pinNear(clientX);
    press.current = null;
    clearTimeout(resting.current);
    if (pin) watch(pin.at);
    else seek(timeAt(clientX));
  }

  function onKeyDown(event: KeyboardEvent) {
    const steps = BARS_BY_KEY[event.key];
    if (!steps || event.altKey || event.metaKey) return;
    event.preventDefault();
    move((moment ?? until) + (steps * span.seconds) / bars.length);
  }

  const most = Math.max(1, ...bars.map(({ runs }) => runs));
  const needle = moment ?? until;
  const [bar, hoveredBar] = [barAt(needle), hovered && barAt(hovered)];
  // To the minute, or a screen reader would read it out every second.
  const said = `${dayOf(needle)}, ${minuteOf(needle)}${bar ? `. ${inWords(bar)}` : ""}`;
  return (
    <div
      class="track"
      ref={track}
      role="slider"
      tabIndex={0}
      aria-label="Moment"
      aria-valuemin={0}
      aria-valuemax={bars.length}
      aria-valuenow={Math.round(Math.min(1, Math.max(0, shareOf(needle))) * bars.length)}
      aria-valuetext={moment === null ? "Now" : said}
      onPointerDown={(event) => {
        if (event.button !== 0) return;
        event.currentTarget.setPointerCapture(event.pointerId);
        press.current = { x: event.clientX, isDrag: false };
      }}
      onPointerMove={onPointerMove}
      onPointerUp={onPointerUp}
      onPointerCancel={() => {
        press.current = null;
      }}
      onPointerLeave={() => setHovered(null)}
      onKeyDown={onKeyDown}
    >
      {earliest > since && <i class="unwritten" style={over({ since, until: earliest })} />}
      {timeline.downtime.map((stretch) => (
        <i key={stretch.since} class="downtime" style={over(stretch)} />
      ))}
      <div class="stitches">
        {bars.map(({ runs }, index) => (
          <i key={index} style={{ height: runs ? percent(0.2 + 0.8 * (runs / most)) : 0 }} />
        ))}
      </div>
      {timeline.troubled.map((stretch) => (
        <i key={stretch.since} class="troubled" style={over(stretch)} />
      ))}
      {bars.map(
        ({ gravest }) =>
          gravest && (
            <span key={gravest.at} class="pin" style={{ left: percent(shareOf(gravest.at)) }}>
              <Dot mood={gravest.mood} />
            </span>
          ),
      )}
      {ticksOf(span, since, until).map(([time, label]) => (
        <span key={time} class="tick" style={{ left: percent(shareOf(time)) }}>
          {Math.abs(shareOf(time) - 0.5) < 0.44 && label}
        </span>
      ))}
      <i class="needle" style={{ left: percent(shareOf(needle)) }} />
      {hovered && hoveredBar && (
        <span class="hint" style={{ "--share": percent(shareOf(hovered)) }}>
          <b>
            {dayOf(hovered)}, {minuteOf(hovered)}
          </b>{" "}
          {inWords(hoveredBar)}
        </span>
      )}
    </div>
  );
}
