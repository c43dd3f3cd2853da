/** A soul's fields, laid out like the pieces on a maker's pattern card. */
import type { ComponentChildren } from "preact";
import type { Flaw, Speaker } from "../../wire.gen";
import { nameOf } from "../story/people";
import { type Draft, type Field, type Fields, savedIn } from "./draft";
import { Circle, Line, Lines } from "./pieces";

export const TITLES: Record<Field, string> = {
  voice: "Voice",
  goal: "Hope",
  catchphrases: "Catchphrases",
  quirks: "Habits",
  fond_of: "Fond of",
  wary_of: "Wary of",
  secret: "Secret",
  pronoun: "Spoken of as",
};
const HINTS: Partial<Record<Field, string>> = {
  voice: "how they talk",
  goal: "“I want to…”",
  catchphrases: "said on leaving",
  secret: "only you can read it",
};
const PRONOUNS = ["she", "he", "they"] as const;

interface Props {
  who: Speaker;
  draft: Draft;
  flaws: Flaw[];
  type(fields: Partial<Fields>): void;
}

function Clash({ field, draft, type }: Pick<Props, "draft" | "type"> & { field: Field }) {
  const theirs = savedIn(draft)[field];
  const isOfResidents = field === "fond_of" || field === "wary_of";
  const items = [theirs].flat().map((item) => (isOfResidents ? nameOf(item as Speaker) : item));
  if (!draft.clashes.includes(field) || draft.typed[field] === theirs) return null;
  return (
    <p class="clash">
      <b>Saved elsewhere meanwhile:</b> {items.join(" · ") || "nothing"}{" "}
      <button type="button" class="quiet-button" onClick={() => type({ [field]: theirs })}>
        Use that instead
      </button>
    </p>
  );
}

export function Pattern({ who, draft, flaws, type }: Props) {
  const { typed } = draft;
  const flawsIn = (field: Field) => flaws.filter((flaw) => flaw.field === field);

  const piece = (field: Field, children: ComponentChildren, hint = HINTS[field]) => (
    <fieldset class={`piece ${field}`}>
      <legend>
        {TITLES[field]} <small>{hint}</small>
      </legend>
      {children}
      <p class="problem" id={`flaws-${field}`} role="status">
        {flawsIn(field)
          .map(({ cause }) => `${TITLES[field]}: ${cause}.`)
          .join(" ")}
      </p>
      <Clash field={field} draft={draft} type={type} />
    </fieldset>
  );
  const text = (field: "voice" | "goal" | "secret") =>
    piece(
      field,
      <Line
        name={TITLES[field]}
        value={typed[field]}
        isFlawed={flawsIn(field).length > 0}
        describedBy={`flaws-${field}`}
        onInput={(value) => type({ [field]: value })}
      />,
    );
  const list = (field: "quirks" | "catchphrases", noun: string) =>
    piece(
      field,
      <Lines
        noun={noun}
        items={typed[field]}
        flawed={flawsIn(field).map(({ item }) => item)}
        describedBy={`flaws-${field}`}
        onInput={(items) => type({ [field]: items })}
      />,
    );
  const circle = (field: "fond_of" | "wary_of") => {
    function toggle(other: Speaker) {
      const without = (others: Speaker[]) => others.filter((each) => each !== other);
      const rest = { fond_of: without(typed.fond_of), wary_of: without(typed.wary_of) };
      type(typed[field].includes(other) ? rest : { ...rest, [field]: [...typed[field], other] });
    }
    const faces = <Circle of={who} chosen={typed[field]} onToggle={toggle} />;
    const names = typed[field].map((other) => nameOf(other, "the"));
    return piece(field, faces, names.join(", ") || "nobody");
  };

  return (
    <div class="pattern">
      {text("voice")}
      {text("goal")}
      {list("catchphrases", "Catchphrase")}
      {list("quirks", "Habit")}
      {circle("fond_of")}
      {circle("wary_of")}
      {text("secret")}
      {piece(
        "pronoun",
        PRONOUNS.map((pronoun) => (
          <label key={pronoun}>
            <input
              type="radio"
              name="pronoun"
              checked={typed.pronoun === pronoun}
              onChange={() => type({ pronoun })}
            />
            {pronoun}
          </label>
        )),
      )}
    </div>
  );
}
