/** Searches and sorts one table. Thousands of rows go through here, so nothing is worked out twice. */
import type { Row } from "../parts";
import { gravity, MOODS } from "../words";

export type SortKey = string | number | null;

/** An item, with what it is found and sorted by. None of that changes as time passes. */
export interface Entry<Item = unknown> {
  id: string;
  item: Item;
  words: string;
  /** Its name, its state, then one for each further column. */
  keys: SortKey[];
}

export interface Order {
  column: number;
  isReversed: boolean;
}

const NAME = 0;
export const STATE = 1;

const collator = new Intl.Collator("en", { numeric: true });

/** Without case or accents, so that "cafe" finds "Café". */
const plain = (text: string) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

export function entryFor<Item>(item: Item, row: Row, further: SortKey[]): Entry<Item> {
  const says = row.says ?? row.state;
  const texts = [row.name, says, ...further.filter((key) => typeof key === "string")];
  const state = `${gravity(MOODS[row.state])} ${says}`;
  return { id: row.id, item, words: plain(texts.join(" ")), keys: [row.name, state, ...further] };
}

/** Those that have every word of the query. */
export function matching(entries: Entry[], query: string): Entry[] {
  const sought = plain(query).split(/\s+/);
  return entries.filter(({ words }) => sought.every((word) => words.includes(word)));
}

function compare(a: SortKey = null, b: SortKey = null, sign = 1): number {
  if (a === b) return 0;
  if (a === null || b === null) return a === null ? 1 : -1; // Blanks go last either way.
  return sign * (typeof a === "number" ? a - Number(b) : collator.compare(a, String(b)));
}

export function sorted(entries: Entry[], { column, isReversed }: Order): Entry[] {
  return entries.toSorted(
    (a, b) =>
      compare(a.keys[column], b.keys[column], isReversed ? -1 : 1) ||
      compare(a.keys[NAME], b.keys[NAME]) ||
      compare(a.id, b.id),
  );
}
