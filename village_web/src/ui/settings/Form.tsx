/** A few labelled fields with one button. What was typed stays until it has been saved. */
import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";
import { Problem } from "../desk/Problem";
import { type Changes, Locked, type Props, useSaving } from "./saving";
import "./forms.css";

export type Typed = Record<string, string>;

export interface Field {
  /** The setting, with a dot if it is in a table. */
  key: string;
  label: string;
  value?: string | number | null;
  example?: string;
  hint?: ComponentChildren;
  kind?: keyof typeof READERS;
  /** Values and their names, for a list to pick from. */
  choices?: [string, string][];
  isHalf?: boolean;
  isNeeded?: boolean;
  /** A button that fills the field in. */
  offer?: { label: string; value: () => string };
  /** What is known of a secret that is set. An empty field then keeps it. */
  kept?: string | null | false;
}

/** What cannot be read as a number is sent as it is, for the server to refuse in words. */
const READERS = {
  text: (text: string) => text,
  time: (text: string) => text,
  count: (text: string) =>
    /^(\d+|\d{1,3}([ ,_]\d{3})+)$/.test(text) ? Number(text.replace(/\D/g, "")) : text,
  degrees: (text: string) => (/^[-+]?\d+([.,]\d+)?$/.test(text) ? +text.replace(",", ".") : text),
};

/** As a `ref`, for something that unfolds and may do so below the fold. */
export const reveal = (element: Element | null) => element?.scrollIntoView({ block: "nearest" });

const textOf = ({ value }: Field) => String(value ?? "");

function changesIn(fields: Field[], typed: Typed): Changes {
  const changes: Record<string, Changes | string | number | null> = {};
  for (const field of fields) {
    const text = typed[field.key]?.trim() ?? textOf(field);
    if (text === textOf(field)) continue;
    const value = text ? READERS[field.kind ?? "text"](text) : null;
    const [setting, inner] = field.key.split(".") as [string, string?];
    changes[setting] = inner ? { ...(changes[setting] as Changes), [inner]: value } : value;
  }
  return changes;
}

/** A refusal is worded for the file. Beside a field, it needs no name of a setting or a type. */
export function plainly(problem: string | null): string | null {
  const reason = problem
    ?.replace(/^[a-z_]+(\.[^:]*)?: /, "")
    .replace(/^address \d+ is not/, "the address is not")
    .replace(/^Input should be/, "it must be")
    .replace(/a valid integer[^.]*/, "a whole number")
    .replace(/a valid number[^.]*/, "a number");
  return reason ? reason.charAt(0).toUpperCase() + reason.slice(1) : null;
}

interface EntryProps {
  field: Field;
  text: string;
  lock: string | undefined;
  problem: string | null;
  type: (text: string) => void;
  remove: () => void;
}

/** Removing a secret asks twice, since it cannot be typed in again from the page. */
function Aside({ field: { kept, offer }, text, type, remove }: EntryProps) {
  const [isAsking, setAsking] = useState(false);
  if (kept) {
    const press = () => {
      if (isAsking) remove();
      setAsking(!isAsking);
    };
    return (
      <button type="button" class="aside" onClick={press} onBlur={() => setAsking(false)}>
        {isAsking ? "Yes, remove" : "Remove"}
      </button>
    );
  }
  if (!offer || offer.value() === text) return null;
  return (
    <button type="button" class="aside" onClick={() => type(offer.value())}>
      {offer.label}
    </button>
  );
}

function Entry(props: EntryProps) {
  const { field, text, lock, problem, type } = props;
  const id = useId();
  const shared = {
    id,
    value: text,
    disabled: lock !== undefined,
    "aria-invalid": problem !== null,
    "aria-describedby": `${id}-notes`,
    onInput: (event: Event) => type((event.currentTarget as HTMLInputElement).value),
  };
  return (
    <div class={field.isHalf ? "entry half" : "entry"}>
      <label for={id}>{field.label}</label>
      {field.choices ? (
        <select {...shared}>
          {field.choices.map(([value, name]) => (
            <option key={value} value={value}>
              {name}
            </option>
          ))}
        </select>
      ) : (
        <input
          {...shared}
          {...(field.kind === "time" ? { type: "time" } : { type: "text" })}
          inputMode={field.kind === "count" ? "numeric" : "text"}
          placeholder={field.kept || field.example}
          required={field.isNeeded}
          pattern={field.isNeeded ? ".*\\S.*" : undefined}
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
        />
      )}
      {!lock && <Aside {...props} />}
      <div id={`${id}-notes`} class="notes">
        <Problem says={problem} />
        <Locked by={lock} />
        {field.hint && !lock && <p class="note">{field.hint}</p>}
      </div>
    </div>
  );
}

export function Form(
  props: Props & {
    fields: Field[];
    action?: string;
    /** For fields that are not settings of their own. */
    changesOf?: (typed: Typed) => Changes;
    onSaved?: () => void;
    above?: (type: (typed: Typed) => void) => ComponentChildren;
  },
) {
  const { fields, sheet } = props;
  const [typed, setTyped] = useState<Typed>({});
  const { save, status, problem, forget } = useSaving();
  const lockOf = ({ key }: Field) => sheet.locks[key.split(".")[0] as string];
  const blamed = fields.find(({ key }) => problem?.startsWith(`${key}: `));

  function type(more: Typed) {
    setTyped((before) => ({ ...before, ...more }));
    forget();
  }

  async function submit(event: Event) {
    event.preventDefault();
    if (status === "Saving…") return;
    if (!(await save(props.changesOf?.(typed) ?? changesIn(fields, typed)))) return;
    setTyped((now) => (now === typed ? {} : now));
    props.onSaved?.();
  }

  return (
    <form class="entries" onSubmit={submit}>
      {props.above?.(type)}
      {fields.map((field) => (
        <Entry
          key={field.key}
          field={field}
          text={typed[field.key] ?? textOf(field)}
          lock={lockOf(field)}
          problem={field === blamed ? plainly(problem) : null}
          type={(text) => type({ [field.key]: text })}
          remove={() => save({ [field.key]: null })}
        />
      ))}
      <Problem says={blamed ? null : plainly(problem)} />
      {!fields.every(lockOf) && (
        <div class="foot">
          <button type="submit" class="button">
            {props.action ?? "Save"}
          </button>
          <span role="status">{status}</span>
        </div>
      )}
    </form>
  );
}
