/** The first stops of the Tab key, and the keys that go round the island. */
import type { Part } from "../../player/cueBook";
import type { Tables } from "../../player/player";
import { selection } from "../../selection";
import { usePage } from "../page";
import { open } from "../parts";
import { sitesIn } from "../register/books";
import { canBeWoken } from "../WakeButton";
import { useKey } from "./keys";
import "./keyboard.css";

function goToRegister(selector: string) {
  open({ kind: "everything" });
  setTimeout(() => document.querySelector<HTMLElement>(selector)?.focus()); // Once it is drawn.
}

/** Opens the card after the open one, or with Shift the one before. */
function visit(kind: "site" | "actor", ids: string[], { shiftKey }: KeyboardEvent) {
  const about = selection.peek();
  const index = about?.kind === kind ? ids.indexOf(about.id) : -1;
  const id = shiftKey ? ids.at(Math.max(index, 0) - 1) : ids[(index + 1) % ids.length];
  if (id) open({ kind, id });
}

export function Keyboard({ facts, hasPicture }: { facts: Tables; hasPicture: boolean }) {
  const { player, feed } = usePage();
  const actors = (isWanted: (part: Part) => boolean) =>
    [...player.cues.partsAt(feed.time()).values()]
      .filter(isWanted)
      .map(({ id }) => id)
      .sort();
  useKey("?", () => open({ kind: "keyboard" }));
  useKey("r", () => goToRegister(".register"));
  useKey("/", () => goToRegister(".register input"));
  useKey("b", (event) => visit("site", sitesIn(facts), event));
  useKey("a", (event) =>
    visit(
      "actor",
      actors(() => true),
      event,
    ),
  );
  useKey("z", (event) => visit("actor", actors(canBeWoken), event));
  return (
    <aside class="skips" aria-label="Shortcuts">
      <h1 class="unseen">The Village</h1>
      <button type="button" onClick={() => goToRegister(".register")}>
        Skip to the register
      </button>
      <button
        type="button"
        class={hasPicture ? "to-island" : undefined}
        onClick={() => open({ kind: "keyboard" })}
      >
        {hasPicture && "Arrows turn the island, B visits buildings and A animals. "}
        Enter lists all shortcuts.
      </button>
    </aside>
  );
}
