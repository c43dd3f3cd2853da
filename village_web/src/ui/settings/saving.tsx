/** The settings as last read, and saving a change to them. */
import { signal } from "@preact/signals";
import type { ComponentType } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Sheet } from "../../wire.gen";
import { Problem } from "../desk/Problem";
import { type Answer, get, post } from "../desk/requests";
import { usePage } from "../page";

/** Null removes a value, and a table is merged with the one that is there. */
export type Changes = Record<string, unknown>;
export type Props = { sheet: Sheet };

const ROUTE = "api/settings";
/** New names come in bursts, which are read as one. */
const SETTLE_MS = 500;
const last = signal<Answer<Sheet>>({ value: null, problem: null });
let queue: Promise<unknown> = Promise.resolve();

/** One at a time, since each save must name the version that the one before has made. */
function inTurn<T>(request: () => Promise<T>): Promise<T> {
  const answer = queue.then(request);
  queue = answer;
  return answer;
}

/** A reading in the background never takes up another's edit, which a save would then miss. */
async function read(isInBackground = false): Promise<void> {
  const { value, problem } = await get<Sheet>(ROUTE);
  const held = last.value.value;
  if (isInBackground && held && value?.version !== held.version) return;
  last.value = { value: value ?? held, problem };
}

async function send(changes: Changes): Promise<string | null> {
  const version = last.value.value?.version;
  const answer = await post<Sheet>(ROUTE, { version, changes });
  if (answer.value) {
    last.value = answer;
    return null;
  }
  await read();
  const isOvertaken = last.value.value?.version !== version;
  return `${answer.problem}${isOvertaken ? " Try again to make your change on top of theirs." : ""}`;
}

export function useSaving() {
  const [outcome, setOutcome] = useState<{ problem: string | null } | "saving" | null>(null);
  return {
    status: outcome === "saving" ? "Saving…" : outcome?.problem === null ? "Saved and in use." : "",
    problem: outcome === "saving" ? null : (outcome?.problem ?? null),
    forget: () => setOutcome(null),
    /** Resolves to whether it was saved. A function is given the settings as they then are. */
    async save(changes: Changes | ((sheet: Sheet) => Changes)): Promise<boolean> {
      setOutcome("saving");
      const problem = await inTurn(() =>
        send(typeof changes === "function" ? changes(last.value.value as Sheet) : changes),
      );
      setOutcome({ problem });
      return problem === null;
    },
  };
}

export function Locked({ by }: { by: string | undefined }) {
  if (!by) return null;
  return (
    <p class="note locked">
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d="M6 11h12v9H6zM8.500 11V8a3.500 3.500 0 0 1 7 0v3" />
      </svg>
      <span>
        Fixed by <code>{by}</code> at start.
      </span>
    </p>
  );
}

function Notices({ sheet }: Props) {
  const { save, problem } = useSaving();
  const { fault, not_yet_used, after_restart } = sheet;
  if (!fault && not_yet_used.length + after_restart.length === 0) return null;
  return (
    <div class="notice">
      {fault && (
        <p>{fault} Until that is mended, the Village carries on with what is shown here.</p>
      )}
      {not_yet_used.length > 0 && (
        <>
          <p>
            Changed in the file, and not yet in use: <b>{not_yet_used.join(", ")}</b>.
          </p>
          <button type="button" class="button plain" onClick={() => save({})}>
            Use it now
          </button>
        </>
      )}
      {after_restart.length > 0 && (
        <p>
          Changed in the file, and in use only after a restart: <b>{after_restart.join(", ")}</b>.
        </p>
      )}
      <Problem says={problem} />
    </div>
  );
}

/** Makes a section of something that shows `village.toml`. */
export function withSheet(Body: ComponentType<Props>): ComponentType {
  return () => {
    const facts = usePage().player.facts.value;
    const population = `${facts?.services.size} ${facts?.jobs.size}`;
    const [isRead, setRead] = useState(false);
    useEffect(() => {
      const ask = () => inTurn(() => read(isRead)).then(() => setRead(true));
      const timer = setTimeout(ask, isRead ? SETTLE_MS : 0);
      return () => clearTimeout(timer);
    }, [population]);
    const { value: sheet, problem } = last.value;
    return (
      <>
        <Problem says={problem} />
        {isRead && sheet && (
          <>
            <Notices sheet={sheet} />
            <Body sheet={sheet} />
            <p class="note path kept-in">Kept in {sheet.file}, with your comments.</p>
          </>
        )}
      </>
    );
  };
}
