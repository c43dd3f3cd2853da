/** The timeline, with its widths and its buttons. */
import { useEffect, useState } from "preact/hooks";
import { useReading } from "../ui/desk/requests";
import { open } from "../ui/parts";
import { ToolButton } from "../ui/ToolButton";
import type { Timeline } from "../wire.gen";
import { backToNow, goTo, pastUrl, toggleTimeline, visit } from "./moment";
import { BackToNow, Plate, Then, useMoment } from "./Plate";
import { useNow } from "./Present";
import { Track } from "./Track";
import { DAY, SPANS, type Span } from "./times";

/** A mark is watched from this many seconds before it. */
const LEAD = 3;
const READ_EVERY_MS = 60_000;
/** A timeline that ends now is drawn afresh this often across its width. */
const REDRAWS = 240;

export function Scrubber() {
  const now = useNow();
  const [span, setSpan] = useState<Span>(SPANS[2]);
  const [end, setEnd] = useState(Infinity);
  const [pointed, setPointed] = useState<number | null>(null);
  const played = useMoment();
  const moment = pointed ?? played;

  const beat = span.seconds / REDRAWS;
  const until = Math.min(end, Math.ceil(now / beat) * beat);
  const since = until - span.seconds;
  const url = pastUrl("timeline", { since, until });
  const { value: timeline, problem } = useReading<Timeline>(url, null, READ_EVERY_MS);
  const earliest = timeline?.earliest ?? now - 30 * DAY;

  function centre(time: number | null, { seconds }: Span) {
    setEnd(time === null || time + seconds / 2 >= now ? Infinity : time + seconds / 2);
  }
  const isOutside = moment !== null && (moment < since || moment > until);
  useEffect(() => {
    if (isOutside || moment === null) centre(moment, span);
  }, [visit.value, isOutside && pointed, moment === null]);

  // A young journal would be a sliver of a whole day.
  useEffect(() => {
    const fitting = SPANS.find(({ seconds }) => seconds >= now - earliest);
    if (fitting && fitting.seconds < span.seconds) setSpan(fitting);
  }, [timeline === null]);

  const within = (time: number) => Math.min(now, Math.max(earliest, time));
  function seek(time: number) {
    setPointed(null);
    if (time >= Math.min(now, end === Infinity ? (timeline?.until ?? now) : now)) backToNow();
    else goTo(within(time));
  }
  const watch = (time: number) => seek(time - LEAD);

  function pan(widths: number) {
    const moved = Math.max(until + widths * span.seconds, earliest + span.seconds / 2);
    setEnd(moved >= now ? Infinity : moved);
  }

  const pins = timeline?.bars.flatMap(({ gravest }) => gravest?.at ?? []) ?? [];
  // As on a record player, going back soon after a mark goes to the one before.
  const previous = pins.findLast((at) => at < (moment ?? Infinity) - 2 * LEAD);
  const next = pins.find((at) => at > (moment ?? Infinity) + LEAD + 0.5);
  return (
    <>
      <header>
        {moment === null ? (
          <>
            <h2>Time machine</h2>
            <p class="then">Drag the needle to watch any moment again.</p>
            <button type="button" class="close" aria-label="Close" onClick={toggleTimeline} />
          </>
        ) : (
          <>
            <Plate moment={moment} />
            <Then moment={played ?? moment} downtime={timeline?.downtime ?? []} />
            <BackToNow />
          </>
        )}
      </header>
      <div class="tape">
        <ToolButton label="Earlier" aria-disabled={since <= earliest} onClick={() => pan(-0.5)}>
          <path d="m14.500 6-6 6 6 6" />
        </ToolButton>
        {timeline ? (
          <Track
            {...{ timeline, span, moment, seek, watch }}
            point={(time) => setPointed(within(time))}
          />
        ) : (
          <p class="track">{problem}</p>
        )}
        <ToolButton label="Later" aria-disabled={end === Infinity} onClick={() => pan(0.5)}>
          <path d="m9.500 6 6 6-6 6" />
        </ToolButton>
      </div>
      <footer>
        <fieldset class="spans" aria-label="Width of the timeline">
          {SPANS.map((each) => (
            <button
              type="button"
              key={each.name}
              aria-pressed={each === span}
              onClick={() => {
                setSpan(each);
                centre(moment, each);
              }}
            >
              {each.name}
            </button>
          ))}
        </fieldset>
        <p class="key">
          {timeline?.is_being_indexed ? (
            "Older runs are still being read."
          ) : (
            <>
              <span class="runs">runs</span> <span class="trouble">trouble</span>{" "}
              <span class="down">Village off</span>
            </>
          )}
        </p>
        <ToolButton
          label="Previous mark"
          aria-disabled={!previous}
          onClick={() => previous && watch(previous)}
        >
          <path d="M6 6v12M18 6l-8 6 8 6z" />
        </ToolButton>
        <ToolButton label="Next mark" aria-disabled={!next} onClick={() => next && watch(next)}>
          <path d="M18 6v12M6 6l8 6-8 6z" />
        </ToolButton>
        <button
          type="button"
          class="to-gazette"
          onClick={() => open({ kind: "gazette", since: Math.max(since, earliest), until })}
        >
          Gazette
        </button>
      </footer>
    </>
  );
}
