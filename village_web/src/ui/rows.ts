/** The facts as rows of a list. */
import type { Part } from "../player/cueBook";
import type {
  CaseView,
  CrewView,
  JobView,
  MachineView,
  Mark,
  MilestoneView,
  Profile,
  ServiceView,
  SourceView,
  StorageView,
} from "../wire.gen";
import type { Row } from "./parts";
import type { Trouble } from "./troubles";
import { counted, duration, FAULTS, MILESTONES, ROLES, runLength, SOURCES, TOOLS } from "./words";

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
    isOver && job.undelivered && "not delivered",
    job.host !== null && `on ${job.host}`,
  );
  return { id: job.id, name: job.name, state, detail, opens: { kind: "job", id: job.id } };
}

export function sourceRow(source: SourceView, wall: number): Row {
  const { id, name, kind, fault, scheduler, waiting, waiting_since } = source;
  const isStalled = scheduler === "stopped" || scheduler === "failing";
  const detail = joined(
    fault ? `It ${FAULTS[fault]}` : `Reading ${SOURCES[kind]}`,
    duration(wall - source.since),
    waiting > 0 && `${counted(waiting, "task")} waiting for you`,
    waiting > 0 && waiting_since !== null && `for up to ${duration(wall - waiting_since)}`,
  );
  if (fault) return { id, name, state: "unknown", says: source.state, detail };
  if (isStalled) return { id, name, state: "failed", says: `scheduler ${scheduler}`, detail };
  return { id, name, state: waiting > 0 ? "waiting" : "fine", says: "ok", detail };
}

export function crewRow(agent: CrewView, wall: number): Row {
  const detail = joined(
    `for ${duration(wall - agent.since)}`,
    `last word from ${TOOLS[agent.tool]} ${duration(wall - agent.heard_at)} ago`,
    agent.parent !== null && "a sub-agent",
  );
  return { id: agent.id, name: ROLES[agent.role], state: agent.state, detail };
}

export function machineRow({ id, name, load, heard_at }: MachineView, wall: number): Row {
  const detail = `read ${duration(wall - heard_at)} ago`;
  if (load === null) return { id, name, state: "unknown", detail };
  return { id, name, state: "working", says: `${Math.round(load)}% load`, detail };
}

export function milestoneRow({ id, what, title, ok, at }: MilestoneView, wall: number): Row {
  const name = title ?? (what === "tests" ? "Tests" : "Untitled");
  const detail = `reported ${duration(wall - at)} ago`;
  return {
    id,
    name,
    state: ok ? "fine" : "failed",
    says: ok ? MILESTONES[what] : "failed",
    detail,
  };
}

export function storageRow(array: StorageView, wall: number): Row {
  const { id, name, percent, eta_seconds, errors } = array;
  const detail = joined(
    percent !== null && `${percent.toFixed(1)}% checked`,
    eta_seconds !== null && `${duration(eta_seconds)} left`,
    errors !== null && counted(errors, "error"),
    `from its own report, ${duration(wall - array.heard_at)} ago`,
  );
  const pace = array.running ? "running" : array.paused ? "paused" : "idle";
  const says = array.known ? pace : "unknown";
  return { id, name, state: errors ? "failed" : says, says, detail };
}

export function caseRow(item: CaseView, wall: number): Row {
  const { id, state, personal } = item;
  const name = personal ? "A personal case" : `Case ${item.number}`;
  const detail = joined(
    item.lane.replace("_", " "),
    `from the case desk, ${duration(wall - item.heard_at)} ago`,
  );
  const mood = item.needs_you ? "waiting" : item.role ? "working" : "queued";
  return {
    id,
    name,
    state: mood,
    says: state,
    detail,
    opens: { kind: "case", number: item.number },
  };
}

export function troubleRow({ key, name, says, mood, opens }: Trouble): Row {
  const state = mood === "bad" ? "failed" : mood === "warning" ? "waiting" : "unknown";
  return { id: key, name, state, says, detail: "", opens };
}

const BY_MARK: Record<Mark, Pick<Row, "state" | "says">> = {
  working: { state: "working" },
  waiting: { state: "waiting" },
  failed: { state: "failed" },
  overdue: { state: "overdue" },
  finished: { state: "fine", says: "finished" },
  news: { state: "fine", says: "has news" },
};

/** Only a badge ties an actor to real work. */
export function actorRow({ id, body, prop }: Part, profile: Profile | undefined): Row {
  const says = body.activity === "sleep" ? "asleep" : "off duty";
  const standing = prop ? BY_MARK[prop.mark] : { state: "paused" as const, says };
  return { id, name: profile?.name ?? id, ...standing, detail: "", opens: { kind: "actor", id } };
}
