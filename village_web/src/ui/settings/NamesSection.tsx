/** Each real name beside what viewers get in its place. */
import { useState } from "preact/hooks";
import { Problem } from "../desk/Problem";
import { counted } from "../words";
import { Form, reveal } from "./Form";
import { kindsOf, type LineProps, Roll } from "./Roll";
import { Locked, useSaving, withSheet } from "./saving";

const STAND_IN = /private-\d{4}/;

function Hiding({ sheet, named }: LineProps) {
  const { save, problem } = useSaving();
  const toggle = () =>
    save(({ hidden }) => {
      const others = hidden.filter((name) => name !== named.name);
      return { hidden: named.is_hidden ? others : [...others, named.name] };
    });
  return (
    <>
      <button
        type="button"
        role="switch"
        aria-checked={named.is_hidden}
        disabled={"hidden" in sheet.locks}
        onClick={toggle}
      >
        Hide this name altogether
      </button>
      <Locked by={sheet.locks.hidden} />
      <Problem says={problem} />
    </>
  );
}

function Line({ sheet, named }: LineProps) {
  const [isOpen, setOpen] = useState(false);
  const { name, shown, alias, is_hidden } = named;
  return (
    <li class="naming">
      <button type="button" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        <span class="name path">
          {name}
          <small>
            {named.part_of ? `part of ${counted(named.part_of, "name")}` : kindsOf(named)}
            {named.was_swapped && "; its real name looked like an address or a key"}
          </small>
        </span>
        {shown !== name && (
          <span class={STAND_IN.test(shown) ? "luggage is-hidden" : "luggage"}>{shown}</span>
        )}
      </button>
      {isOpen && (
        <div class="drawer" ref={reveal}>
          {!is_hidden && (
            <Form
              sheet={sheet}
              fields={[{ key: "aliases", label: "Alias", value: alias, example: "None" }]}
              changesOf={({ aliases }) => ({
                aliases: { [name]: (aliases ?? alias)?.trim() || null },
              })}
            />
          )}
          <Hiding sheet={sheet} named={named} />
        </div>
      )}
    </li>
  );
}

export const NamesSection = withSheet(({ sheet }) => (
  <>
    <p>
      An alias takes a name's place on the island, in pushes and in the past. A hidden name becomes
      a number, and its trouble still shows. Your case desk keeps the real names.
    </p>
    <Roll
      sheet={sheet}
      what="name"
      belongs={() => true}
      isChosen={(named) => named.alias !== null || named.is_hidden}
      Line={Line}
    />
  </>
));
