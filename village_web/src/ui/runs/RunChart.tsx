/** A job's last runs as a row of pegs: the longer the run, the taller. */
import type { JobView, Run } from "../../wire.gen";
import { dateOf } from "../desk/words";
import { runLength } from "../words";
import { RUNS_SHOWN, useRuns } from "./history";
import { lengthsOf, OUTCOMES, summaryOf } from "./words";
import "./runs.css";

const took = ({ duration }: Run) => (duration === null ? "not known" : runLength(duration));

function Pegs({ runs }: { runs: Run[] }) {
  const longest = Math.max(...lengthsOf(runs), 0.001);
  return (
    <span class="pegs" role="img" aria-label={summaryOf(runs)} style={{ "--pegs": RUNS_SHOWN }}>
      {runs.map((run, index) => (
        <span
          key={index}
          class={run.outcome}
          title={`${dateOf(run.ended_at)}: ${OUTCOMES[run.outcome]}, length ${took(run)}`}
          style={{ "--share": (run.duration ?? 0) / longest }}
        />
      ))}
    </span>
  );
}

export function SmallRunChart({ job }: { job: JobView }) {
  const runs = useRuns(job);
  return Array.isArray(runs) && runs.length > 0 && <Pegs runs={runs} />;
}

export function RunChart({ job }: { job: JobView }) {
  const runs = useRuns(job);
  if (runs === "failed") return <p class="note">Its earlier runs cannot be fetched just now.</p>;
  const first = runs?.[0];
  if (!runs || !first) return null;
  const hasTokens = runs.some(({ tokens }) => tokens !== null);
  return (
    <>
      <h3>Runs since {dateOf(first.started_at)}</h3>
      <div class="run-chart">
        <Pegs runs={runs} />
        <p class="note" aria-hidden="true">
          {summaryOf(runs)}
        </p>
      </div>
      <details>
        <summary>Each run</summary>
        <table class="run-list" aria-label="Runs, the latest first">
          <thead>
            <tr>
              <th scope="col">Ended</th>
              <th scope="col">Outcome</th>
              <th scope="col">Took</th>
              {hasTokens && <th scope="col">Tokens</th>}
            </tr>
          </thead>
          <tbody>
            {runs.toReversed().map((run, index) => (
              <tr key={index}>
                <th scope="row">{dateOf(run.ended_at)}</th>
                <td class={run.outcome === "ok" ? undefined : "problem"}>
                  {OUTCOMES[run.outcome]}
                </td>
                <td>{took(run)}</td>
                {hasTokens && <td>{run.tokens?.toLocaleString("en")}</td>}
              </tr>
            ))}
          </tbody>
        </table>
      </details>
    </>
  );
}
