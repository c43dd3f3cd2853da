/** Services and jobs as rows of a list. */
import type { JobView, ServiceView } from "../wire.gen";
import type { Row } from "./parts";
import { counted, duration, runLength } from "./words";

const joined = (...parts: (string | false | null)[]) => parts.filter(Boolean).join(" · ");

export function serviceRow(service: ServiceView, wall: number, namesHost: boolean): Row {
  const { state, since, exit_code } = service;
  const age = since === null ? null : duration(wall - since);
  const rough = service.since_is_rough ? "about " : "";
  const hasEnded = state === "crashed" || state === "stopped";
  const uptime = state === "paused" ? `started ${rough}${age} ago` : `up ${rough}${age}`;
  const detail = joined(
    age !== null && state !== "restarting" && (hasEnded ? `${rough}${age} ago` : uptime),
    state !== "stopped" && state !== "unknown" && !!exit_code && `exit code ${exit_code}`,
    state === "restarting" && service.restarts > 1 && `${service.restarts} times in a row`,
    state === "unknown" && "no reading",
    service.recreated > 0 && `recreated ${counted(service.recreated, "time")}`,
    namesHost && `on ${service.host}`,
  );
  return { id: service.id, name: service.name, state, detail };
}

export function jobRow(job: JobView, wall: number): Row {
  const { state, started_at, ended_at, next_run } = job;
  const isOver = state !== "running" && state !== "unknown";
  const detail = joined(
    state === "running" && started_at !== null && `for ${duration(wall - started_at)}`,
    state === "unknown" && `no word for ${duration(wall - job.heard_at)}`,
    state === "overdue" && next_run !== null && `due ${duration(wall - next_run)} ago`,
    isOver && ended_at !== null && `ended ${duration(wall - ended_at)} ago`,
    isOver && job.duration !== null && `took ${runLength(job.duration)}`,
  );
  return { id: job.id, name: job.name, state, detail, opens: { kind: "job", id: job.id } };
}
