/** The owner's tab on a resident's card. */
import { useState } from "preact/hooks";
import type { Speaker } from "../../wire.gen";
import { Problem } from "../desk/Problem";
import { nameOf } from "../story/people";
import { type Draft, differing, savedIn } from "./draft";
import { type Editing, useCheck, useEditing } from "./editing";
import { Fitting } from "./Fitting";
import { Pattern, TITLES } from "./Pattern";
import "./soul.css";

function Restore({ file, restore }: { file: string; restore(): void }) {
  const [isAsking, setAsking] = useState(false);
  return (
    <div class="restore">
      <button type="button" class="quiet-button" onClick={() => setAsking(!isAsking)}>
        {isAsking ? "No, keep mine" : "Restore the original"}
      </button>
      {isAsking && (
        <button type="button" class="button plain" onClick={restore}>
          Yes, restore it
        </button>
      )}
      <p class="note path">
        {isAsking ? "Your version will be set aside beside this file:" : "Your version is in"}{" "}
        {file}
      </p>
    </div>
  );
}

/** In one column, it comes after all the fields. */
const showFitting = () => document.querySelector(".fitting")?.scrollIntoView();

function Sheet({ who, draft, editing }: { who: Speaker; draft: Draft; editing: Editing }) {
  const { flaws, samples } = useCheck(who, draft.typed);
  const { file, fault } = draft.sheet;
  const isAltered = differing(draft.typed, savedIn(draft)).length > 0;
  const flawed = Object.entries(TITLES).filter(([key]) => flaws.some(({ field }) => field === key));
  const toMend = flawed.map(([, title]) => title).join(", ");
  const maySave = (isAltered || fault !== null) && flaws.length === 0;
  function submit(event: Event) {
    event.preventDefault();
    if (maySave) void editing.save();
  }
  return (
    <form class="soul" data-keep={isAltered || undefined} onSubmit={submit}>
      <p class="woven-label">
        <b>{nameOf(who)}</b>
        <span>Pure felt · {file ? "altered by you" : "as first made"}</span>
      </p>
      {fault && (
        <p class="problem path">
          {fault}{" "}
          <span class="note">
            This is the last good version. Saving it mends the file, and sets a copy aside first.
          </span>
        </p>
      )}
      <Pattern who={who} draft={draft} flaws={flaws} type={editing.type} />
      <Fitting who={who} draft={draft} samples={samples} />
      {file && <Restore file={file} restore={editing.restore} />}
      <footer>
        <Problem says={editing.problem} />
        <p class={toMend ? "problem" : "note"} role="status">
          {toMend ? `Mend ${toMend}` : isAltered ? "Unsaved" : editing.done}
        </p>
        <button type="button" class="quiet-button to-fitting" onClick={showFitting}>
          Try it on
        </button>
        {isAltered && (
          <button type="button" class="quiet-button" onClick={editing.undo}>
            Discard
          </button>
        )}
        <button type="submit" class="button" aria-disabled={!maySave}>
          Save
        </button>
      </footer>
    </form>
  );
}

export function SoulEditor({ who }: { who: Speaker }) {
  const editing = useEditing(who);
  if (!editing.draft) return <Problem says={editing.problem} />;
  return <Sheet who={who} draft={editing.draft} editing={editing} />;
}
