/** A searchable list of names. One that is not there yet can be typed, and set up ahead. */
import type { ComponentType } from "preact";
import { useState } from "preact/hooks";
import type { Named } from "../../wire.gen";
import type { Props } from "./saving";

const AT_ONCE = 30;

export type LineProps = Props & { named: Named };

const unheardOf = (name: string): Named => ({
  name,
  kinds: [],
  part_of: 0,
  shown: name,
  was_swapped: false,
  alias: null,
  is_hidden: false,
  resident: null,
  chosen_resident: null,
  buildings: [],
  chosen_building: null,
});

const KINDS: Record<Named["kinds"][number], string> = {
  service: "service",
  project: "Compose project",
  job: "job",
  host: "host",
  array: "array",
  machine: "machine",
};

export const kindsOf = ({ kinds }: Named) =>
  kinds.map((kind) => KINDS[kind]).join(", ") || "not on the island just now";

export function Roll(
  props: Props & {
    what: string;
    belongs: (named: Named) => boolean;
    isChosen: (named: Named) => boolean;
    Line: ComponentType<LineProps>;
  },
) {
  const { sheet, what, belongs, isChosen, Line } = props;
  const [search, setSearch] = useState("");
  const [limit, setLimit] = useState(AT_ONCE);
  // The owner's choices come first. A line must not jump away when it becomes one, though.
  const [first] = useState(() => new Set(sheet.names.filter(isChosen).map(({ name }) => name)));
  const sought = search.trim().toLowerCase();
  const isExact = ({ name }: Named) => name.toLowerCase() === sought;
  const rank = (named: Named) => (isExact(named) ? 0 : first.has(named.name) ? 1 : 2);
  const found = sheet.names
    .filter((named) => belongs(named) || isChosen(named) || isExact(named))
    .filter(({ name, shown }) => `${name}\n${shown}`.toLowerCase().includes(sought))
    .toSorted((a, b) => rank(a) - rank(b));
  const lines = found.slice(0, limit);
  if (sought && !found.some(isExact)) lines.push(unheardOf(search.trim()));
  return (
    <>
      <input
        type="search"
        aria-label={`Find or type a ${what}`}
        placeholder={`Find or type a ${what}`}
        autocapitalize="off"
        spellcheck={false}
        value={search}
        onInput={(event) => setSearch(event.currentTarget.value)}
      />
      {lines.length === 0 ? (
        <p class="note">None has been heard of yet. Type a name to set it up ahead.</p>
      ) : (
        <ul class="rows roll">
          {lines.map((named) => (
            <Line key={named.name} sheet={sheet} named={named} />
          ))}
        </ul>
      )}
      {found.length > limit && (
        <button type="button" class="quiet-button" onClick={() => setLimit(limit + 200)}>
          And {found.length - limit} more
        </button>
      )}
    </>
  );
}
