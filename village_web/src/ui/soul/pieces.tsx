/** The kinds of field on a soul's pattern card. */
import { SPEAKERS, type Speaker } from "../../wire.gen";
import { Face, nameOf } from "../story/people";

interface LineProps {
  name: string;
  value: string;
  placeholder?: string;
  isFlawed: boolean;
  describedBy: string;
  onInput(value: string): void;
}

/** One line of text, which wraps and grows. */
export function Line({ name, value, placeholder, isFlawed, describedBy, onInput }: LineProps) {
  return (
    <span class="stitch-line" data-text={value}>
      <textarea
        rows={1}
        aria-label={name}
        aria-invalid={isFlawed}
        aria-describedby={describedBy}
        placeholder={placeholder}
        value={value}
        onInput={(event) => onInput(event.currentTarget.value)}
        onKeyDown={(event) => event.key === "Enter" && !event.isComposing && event.preventDefault()}
      />
    </span>
  );
}

interface ListProps {
  noun: string;
  items: string[];
  /** Counted among those that are not blank. */
  flawed: (number | null)[];
  describedBy: string;
  onInput(items: string[]): void;
}

/** There is always an empty line at the end, for one more. */
export function Lines({ noun, items, flawed, describedBy, onInput }: ListProps) {
  const rows = items.at(-1) === "" ? items : [...items, ""];
  const placeOf = (row: number) => rows.slice(0, row).filter((item) => item.trim()).length;
  return (
    <>
      {rows.map((item, row) => (
        <div key={row} class="stitch-row">
          <Line
            name={`${noun} ${row + 1}`}
            value={item}
            placeholder={`Add a ${noun.toLowerCase()}`}
            isFlawed={item !== "" && flawed.includes(placeOf(row))}
            describedBy={describedBy}
            onInput={(value) => onInput(rows.with(row, value))}
          />
          {row < rows.length - 1 && (
            <button
              type="button"
              aria-label={`Remove ${noun.toLowerCase()} ${row + 1}`}
              onClick={() => onInput(rows.toSpliced(row, 1))}
            >
              ×
            </button>
          )}
        </div>
      ))}
    </>
  );
}

export function Circle(props: { of: Speaker; chosen: Speaker[]; onToggle(who: Speaker): void }) {
  return (
    <div class="soul-circle">
      {SPEAKERS.filter((who) => who !== props.of).map((who) => (
        <button
          key={who}
          type="button"
          title={nameOf(who)}
          aria-label={nameOf(who)}
          aria-pressed={props.chosen.includes(who)}
          onClick={() => props.onToggle(who)}
        >
          <Face who={who} />
        </button>
      ))}
    </div>
  );
}
