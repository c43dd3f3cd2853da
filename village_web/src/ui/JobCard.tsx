import type { Tables } from "../player/player";
import type { JobView } from "../wire.gen";
import { usePage, useTime } from "./page";
import { Card, Dot, open } from "./parts";
import { RunChart } from "./runs/RunChart";
import { duration, MOODS, runLength, SOURCES } from "./words";

export function JobFacts({ job }: { job: JobView }) {
  const { wall } = useTime();
  const { started_at, ended_at, next_run } = job;
  const isRunning = job.state === "running";
  const outcome = job.undelivered ? "not delivered," : job.failed ? "failed" : "succeeded";
  const code = job.exit_code ? ` (exit code ${job.exit_code})` : "";
  const facts: [string, string | undefined | false][] = [
    [
      "Running for",
      isRunning &&
        started_at !== null &&
        runLength(Math.max(0, Math.round(wall - started_at)) || 1),
    ],
    ["Last run", ended_at !== null && `${outcome}${code} ${duration(wall - ended_at)} ago`],
    [isRunning ? "Last took" : "Took", job.duration !== null && runLength(job.duration)],
    ["Tool calls", job.tool_calls?.toLocaleString("en")],
    ["Tokens", job.tokens?.toLocaleString("en")],
    ["Sub-agents", job.subagents?.toLocaleString("en")],
    ["Next run", next_run !== null && next_run >= wall && `in ${duration(next_run - wall)}`],
    ["Was due", next_run !== null && next_run < wall && `${duration(wall - next_run)} ago`],
  ];
  return (
    <div class="job">
      <div class="row">
        <Dot mood={MOODS[job.state]} />
        <span class="name">{job.name}</span>
        <span class={`state ${MOODS[job.state]}`}>{job.state}</span>
      </div>
      {job.state === "unknown" && (
        <p class="note">No word has come in time, so nothing can be vouched for.</p>
      )}
      <dl>
        {facts.map(
          ([name, value]) =>
            value && [<dt key={name}>{name}</dt>, <dd key={`${name} is`}>{value}</dd>],
        )}
      </dl>
      <p class="note">
        From {SOURCES[job.source]}
        {job.host !== null && job.host !== job.source && ` on ${job.host}`},{" "}
        {duration(wall - job.heard_at)} ago
      </p>
    </div>
  );
}

export function JobCard({ id, facts }: { id: string; facts: Tables }) {
  const { player } = usePage();
  const job = facts.jobs.get(id);
  if (!job) return <Card title={id}>This job has been removed.</Card>;
  const { resident } = job;
  const name = player.cast.get(resident ?? "worker")?.name;
  return (
    <Card title={job.name} subtitle={resident ? `${name}'s job` : "A worker robot's job"}>
      <JobFacts job={job} />
      <RunChart job={job} />
      {resident && (
        <button type="button" class="button" onClick={() => open({ kind: "actor", id: resident })}>
          Find {name}
        </button>
      )}
    </Card>
  );
}
