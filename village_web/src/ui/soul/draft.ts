/** What the owner has typed into a soul, and how it stands to what is saved. */
import type { Soul, SoulSheet } from "../../wire.gen";

/** A list may be typed past its limit. */
type Listed = "quirks" | "catchphrases";
export type Fields = Omit<Required<Soul>, Listed> & Record<Listed, string[]>;
export type Field = keyof Fields;

export interface Draft {
  sheet: SoulSheet;
  typed: Fields;
  /** Changed here, and otherwise somewhere else. */
  clashes: Field[];
}

export const savedIn = ({ sheet }: Pick<Draft, "sheet">) => sheet.soul as Fields;

const filled = (items: string[]) => items.filter((item) => item.trim());

/** A line that was left blank is no item. */
export const toSend = (typed: Fields): Fields => ({
  ...typed,
  quirks: filled(typed.quirks),
  catchphrases: filled(typed.catchphrases),
});

export function differing(one: Fields, other: Fields): Field[] {
  const [a, b] = [toSend(one), toSend(other)];
  const fields = Object.keys(a) as Field[];
  return fields.filter((field) => JSON.stringify(a[field]) !== JSON.stringify(b[field]));
}

export const fresh = (sheet: SoulSheet): Draft => ({
  sheet,
  typed: savedIn({ sheet }),
  clashes: [],
});

/** Takes in a newer sheet. Whatever was typed since `base` stays, and the rest follows the sheet. */
export function carriedOver(draft: Draft, sheet: SoulSheet, base = savedIn(draft)): Draft {
  const saved = savedIn({ sheet });
  const mine = differing(draft.typed, base);
  const theirs = [...draft.clashes, ...differing(saved, base)];
  const typed = { ...saved, ...Object.fromEntries(mine.map((key) => [key, draft.typed[key]])) };
  return { sheet, typed, clashes: differing(typed, saved).filter((key) => theirs.includes(key)) };
}
