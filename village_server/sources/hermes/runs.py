"""One job's status, from the three records of it: `jobs.json`, the ledger and its session."""

from typing import NamedTuple

from village_server.sources.hermes.gateway import Gateway
from village_server.sources.hermes.jobs import Job, Outcome
from village_server.sources.hermes.ledger import Run
from village_server.sources.hermes.processes import Processes
from village_server.sources.hermes.sessions import Effort
from village_server.sources.hermes.status import Status, span
from village_server.sources.hermes.values import expiry

# Hermes gives up on an agent after 600 s of silence, and on a script after an hour.
AGENT_PATIENCE = 900.0
SCRIPT_PATIENCE = 3_660.0
SLACK = 1.0  # Between two records of one moment.
DELIVERY = 30.0  # From a session's end until `jobs.json` tells of it.


class Records(NamedTuple):
    job: Job
    runs: list[Run] | None  # None if this Hermes keeps no ledger.
    effort: Effort | None  # Of its newest session.
    gateway: Gateway


class _Ending(NamedTuple):
    started: float | None = None
    ended: float | None = None
    outcome: Outcome | None = None


def status_of(records: Records, processes: Processes, patience: float | None, now: float) -> Status:
    """`patience` is the owner's own limit on this job's silence."""
    job, effort = records.job, records.effort
    last = _last_ending(records)
    status = Status(
        state="unknown" if last.outcome == "unknown" else "idle",
        started_at=last.started,
        ended_at=last.ended,
        failed=last.outcome == "failed",
        undelivered=last.outcome == "undelivered",
        duration=span(last.started, last.ended),
        next_run=job.next_run,
    )
    unended = _unended(records)
    # One that is running speaks for the job before one that is queued behind it.
    for run in sorted(unended, key=lambda run: run.status != "running"):
        until = _believed_until(run, records, processes, patience, now)
        if now >= until:
            continue
        if run.status == "claimed":
            return status._replace(state="queued", until=until)
        status = status._replace(state="running", until=until, started_at=run.began)
        if job.next_run is not None and job.next_run <= run.began:  # A one-shot keeps its time.
            status = status._replace(next_run=None)
        if effort and _is_of(effort, run.began):
            return _counted(status, effort)._replace(subagents=effort.live_subagents)
        return status
    if lost := [run for run in unended if run.began > (last.ended or 0)]:
        status = status._replace(state="unknown", started_at=lost[0].began)
    elif effort and last.started and _is_of(effort, last.started):
        status = _counted(status, effort)
    if job.paused:
        return status._replace(state="paused")
    return status._replace(state="unknown") if job.is_stalled and not status.failed else status


def _counted(status: Status, effort: Effort) -> Status:
    return status._replace(
        tool_calls=effort.tool_calls, tokens=effort.tokens, subagents=effort.subagents
    )


def _is_of(effort: Effort, run_began: float) -> bool:
    return effort.started >= run_began - SLACK


def _unended(records: Records) -> list[Run]:
    if records.runs is not None:
        return [run for run in records.runs if run.ended is None]
    effort = records.effort
    if effort and effort.ended is None and effort.started > (records.job.last_run or 0):
        return [Run(effort.session, "running", effort.started, by_ticker=True)]
    return []


def _believed_until(
    run: Run, records: Records, processes: Processes, patience: float | None, now: float
) -> float:
    if run.status not in ("claimed", "running") or processes.has_died(run.process):
        return 0.0
    effort, gateway = records.effort, records.gateway
    if effort and _is_of(effort, run.began):
        active, usual_patience = effort.active, AGENT_PATIENCE
    else:
        active, usual_patience = run.began, SCRIPT_PATIENCE
    until = expiry(active, patience or usual_patience, now)
    if run.by_ticker:  # A run started by hand is a process of its own, and needs no gateway.
        until = min(until, gateway.vouches_until(run.began, active, now))
    return until


def _last_ending(records: Records) -> _Ending:
    job, effort = records.job, records.effort
    run = next((run for run in records.runs or () if run.ended is not None), None)
    if run and run.ended and run.ended >= (job.last_run or 0) - SLACK:
        # The ledger says `completed` of a result that was never delivered.
        is_same_run = job.last_run is not None and job.last_run >= run.began
        undelivered = is_same_run and run.outcome == "ok" and job.outcome == "undelivered"
        return _Ending(run.began, run.ended, "undelivered" if undelivered else run.outcome)
    if job.spent and records.runs is None and effort and (effort.ended or 0) > (job.last_run or 0):
        # Its entry is gone, so its session is all that is left to say how it went.
        return _Ending(effort.started, effort.ended, "ok" if effort.answered else "unknown")
    started = None
    if effort and effort.ended and job.last_run and abs(job.last_run - effort.ended) < DELIVERY:
        started = effort.started
    return _Ending(started, job.last_run, job.outcome)
