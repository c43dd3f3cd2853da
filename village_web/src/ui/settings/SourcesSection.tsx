/** Docker hosts and Hermes homes: how each is doing, and adding or removing one. */
import { useState } from "preact/hooks";
import type { SourceLine, Trial } from "../../wire.gen";
import { Problem } from "../desk/Problem";
import { post } from "../desk/requests";
import { usePage, useTime } from "../page";
import { Dot, open } from "../parts";
import { counted, duration, FAULTS, type Mood } from "../words";
import { type Field, Form, plainly, reveal, type Typed } from "./Form";
import { Locked, type Props, useSaving, withSheet } from "./saving";

type Kind = "docker" | "hermes";

interface Way {
  title: string;
  one: string;
  none: string;
  fields: Field[];
  entry: (typed: Typed) => string;
}

const WAYS: Record<Kind, Way> = {
  docker: {
    title: "Docker hosts",
    one: "Docker host",
    none: "None yet. Their containers become buildings.",
    fields: [
      { key: "name", label: "Name", example: "nas", isNeeded: true },
      {
        key: "address",
        label: "Address",
        isNeeded: true,
        example: "tcp://127.0.0.1:2375",
        hint: "Best a socket proxy that can only list containers. Podman works too.",
      },
    ],
    entry: ({ name = "", address = "" }) => `${name.trim()}=${address.trim()}`,
  },
  hermes: {
    title: "Hermes homes",
    one: "Hermes home",
    none: "None yet. Their jobs send animals to work.",
    fields: [
      {
        key: "folder",
        label: "Folder",
        isNeeded: true,
        example: "~/.hermes",
        hint: "On the Village's own machine. It is read, and never written.",
      },
    ],
    entry: ({ folder = "" }) => folder.trim(),
  },
};

function useHealth(kind: Kind, id: string): { mood: Mood; says: string; detail: string } {
  const facts = usePage().player.facts.value;
  const { wall } = useTime();
  const source = facts?.sources.get(id);
  if (!facts || !source) return { mood: "quiet", says: "not in use", detail: "" };
  if (source.fault === "connecting") return { mood: "unknown", says: "connecting", detail: "" };
  if (source.fault)
    return {
      mood: "bad",
      says: FAULTS[source.fault],
      detail: `For ${duration(wall - source.since)}`,
    };
  const items = [...(kind === "docker" ? facts.services : facts.jobs).values()];
  const count = items.filter(({ host, source: by }) => host === source.name && by === kind).length;
  const detail = counted(count, kind === "docker" ? "container" : "job");
  const { scheduler } = source;
  if (scheduler && scheduler !== "running") {
    return { mood: "warning", says: `scheduler ${scheduler}`, detail };
  }
  return { mood: "well", says: "connected", detail };
}

function Source({ kind, line, isLocked }: { kind: Kind; line: SourceLine; isLocked: boolean }) {
  const { mood, says, detail } = useHealth(kind, line.id);
  const [trial, setTrial] = useState<Trial | "trying" | null>(null);
  const [isAsking, setAsking] = useState(false);
  const { save, problem } = useSaving();

  async function check() {
    setTrial("trying");
    const answer = await post<Trial>("api/settings/trial", { kind, name: line.name });
    setTrial(answer.value ?? { ok: false, says: answer.problem ?? "" });
  }

  const remove = () =>
    save((sheet) => ({
      [kind]: sheet[kind].filter(({ name }) => name !== line.name).map(({ entry }) => entry),
    }));

  return (
    <li class="slip" aria-label={line.name}>
      <div class="row">
        <Dot mood={mood} />
        <span class="name">{line.name}</span>
        <span class={`state ${mood}`}>{says}</span>
        <code class="detail path">{line.address}</code>
      </div>
      <div class="actions">
        <span class="note">{isAsking ? "Take it off the island?" : detail}</span>
        <button type="button" class="aside" onClick={isAsking ? remove : check}>
          {isAsking ? "Yes, remove" : trial === "trying" ? "Checking…" : "Check"}
        </button>
        {!isLocked && (
          <button type="button" class="aside" onClick={() => setAsking(!isAsking)}>
            {isAsking ? "Keep" : "Remove"}
          </button>
        )}
      </div>
      {trial && trial !== "trying" && (
        <p role="status" class={trial.ok ? "note path" : "problem path"}>
          {trial.ok ? trial.says : plainly(trial.says)}
        </p>
      )}
      <Problem says={problem} />
    </li>
  );
}

function Sources({ sheet, kind }: Props & { kind: Kind }) {
  const { title, one, none, fields, entry } = WAYS[kind];
  const [isAdding, setAdding] = useState(false);
  const lines = sheet[kind];
  const lock = sheet.locks[kind];
  return (
    <>
      <h3>{title}</h3>
      {lines.length === 0 && <p class="note">{none}</p>}
      {lines.length > 0 && (
        <ul class="slips">
          {lines.map((line) => (
            <Source key={line.name + line.address} kind={kind} line={line} isLocked={!!lock} />
          ))}
        </ul>
      )}
      <Locked by={lock} />
      {!lock && (
        <div class="patch" ref={isAdding ? reveal : null}>
          <button type="button" aria-expanded={isAdding} onClick={() => setAdding(!isAdding)}>
            Add a {one}
          </button>
          {isAdding && (
            <Form
              sheet={sheet}
              fields={fields}
              action="Add"
              changesOf={(typed) => ({
                [kind]: [...lines.map((line) => line.entry), entry(typed)],
              })}
              onSaved={() => setAdding(false)}
            />
          )}
        </div>
      )}
    </>
  );
}

export const SourcesSection = withSheet(({ sheet }) => (
  <>
    <Sources sheet={sheet} kind="docker" />
    <Sources sheet={sheet} kind="hermes" />
    <button type="button" class="quiet-button" onClick={() => open({ kind: "connect" })}>
      How to start a proxy, and to connect jobs, pings and coding agents
    </button>
  </>
));
