/** Fetches the last runs of the jobs that are on show, several to a request. */
import { useEffect, useState } from "preact/hooks";
import { options } from "../../options";
import { fetchPacked } from "../../packed";
import type { JobView, Run, RunHistory } from "../../wire.gen";
import { get } from "../desk/requests";

export const RUNS_SHOWN = 24;
const GATHER_MS = 100;
/** Any more, and long names could make an address that a proxy refuses. */
const JOBS_A_REQUEST = 10;

type Asked = Promise<RunHistory | null>;
let gathering: { query: URLSearchParams; reply: Asked } | null = null;

function fromServer(id: string, until: number): Asked {
  if (!gathering || gathering.query.getAll("job").length === JOBS_A_REQUEST) {
    const query = new URLSearchParams({ limit: String(RUNS_SHOWN) });
    if (options.demo) query.set("demo", "");
    const reply = new Promise((resolve) => setTimeout(resolve, GATHER_MS)).then(async () => {
      if (gathering?.query === query) gathering = null;
      return (await get<RunHistory>(`api/runs?${query}`)).value;
    });
    gathering = { query, reply };
  }
  const { query, reply } = gathering;
  query.append("job", id);
  // The page may be showing the past.
  query.set("until", String(Math.max(until, Number(query.get("until")))));
  return reply;
}

let onTape: Asked | null = null;

function fromTape(): Asked {
  onTape ??= fetchPacked<RunHistory>("tape/runs.bin").catch(() => {
    onTape = null; // The next chart tries again.
    return null;
  });
  return onTape;
}

/** Oldest first, up to the job's last as the page knows it. Null until they have come. */
export function useRuns({ id, ended_at }: JobView): Run[] | "failed" | null {
  const [runs, setRuns] = useState<Run[] | "failed" | null>(null);
  useEffect(() => {
    if (ended_at === null) return setRuns([]);
    let isCurrent = true;
    const asked = options.isTape ? fromTape() : fromServer(id, ended_at);
    void asked.then((history) => {
      const known = history?.runs[id]?.filter((run) => run.ended_at <= ended_at);
      if (isCurrent) setRuns(known?.slice(-RUNS_SHOWN) ?? "failed");
    });
    return () => {
      isCurrent = false;
    };
  }, [id, ended_at]);
  return runs;
}
