"""How one item of the facts reads at a moment, and when it may next read differently."""

from collections.abc import Callable, Sequence

from village_server.facts.casting import cast
from village_server.facts.crew import crew_id
from village_server.facts.fold import Facts, source_id
from village_server.facts.views import (
    CaseView,
    CrewView,
    JobView,
    MachineView,
    MilestoneView,
    ServiceView,
    SourceView,
    StorageView,
    Table,
    View,
)
from village_server.signals.kinds import CaseMoved, StorageReport
from village_server.vocabulary import JobState, SourceKind, SourceState

Reading = tuple[View | None, Sequence[float | None]]
NEEDS_YOU = frozenset({"decision", "review", "failed"})
MACHINE_MEMORY = 86_400.0  # A machine that has been silent this long is no longer listed.


def _is_blind(facts: Facts, kind: SourceKind, name: str | None) -> bool:
    source = facts.sources.get(source_id(kind, name or ""))
    return source is not None and source.health.fault is not None


def _service(facts: Facts, id: str, now: float) -> Reading:
    service = facts.services[id]
    if service.is_gone(now) or not service.site:
        return None, ()
    seen = service.seen
    state = "unknown" if _is_blind(facts, service.source, seen.host) else service.state(now)
    view = ServiceView(
        id=id,
        name=seen.name,
        host=seen.host,
        state=state,
        building=service.building,
        site=service.site,
        room=service.room,
        project=seen.stack if seen.composed else None,
        source=service.source,
        since=None if state == "unknown" else seen.since,
        since_is_rough=seen.since_slack > 0,
        exit_code=seen.exit_code,
        restarts=service.restarts,
        recreated=service.recreated,
    )
    return view, service.deadlines()


def _job(facts: Facts, id: str, now: float) -> Reading:
    job = facts.jobs[id]
    resident, site = cast(job.name, job.source, facts.chosen_residents)
    state: JobState = "unknown" if _is_blind(facts, job.source, job.host) else job.state(now)
    view = JobView(
        id=id,
        name=job.name,
        host=job.host,
        state=state,
        resident=resident,
        site=site,
        source=job.source,
        started_at=job.started_at,
        ended_at=job.ended_at,
        failed=job.failed,
        undelivered=job.undelivered,
        duration=job.duration,
        exit_code=job.exit_code,
        tool_calls=job.tool_calls,
        tokens=job.tokens,
        subagents=job.subagents,
        next_run=job.shown_next_run(state),
        heard_at=job.heard_at,
    )
    return view, job.deadlines()


def needs_you(case: CaseMoved) -> bool:
    return case.state in NEEDS_YOU and not case.acknowledged


def _case(facts: Facts, id: str, now: float) -> Reading:
    case, heard_at = facts.cases[id]
    fields = case.model_dump(exclude={"kind", "acknowledged"})
    return CaseView(id=id, needs_you=needs_you(case), heard_at=heard_at, **fields), ()


def _source(facts: Facts, id: str, now: float) -> Reading:
    health, since = facts.sources[id].health, facts.sources[id].since
    fields = health.model_dump(exclude={"kind", "source"})
    state: SourceState = "unreachable" if health.fault else "ok"
    return SourceView(id=id, kind=health.source, state=state, since=since, **fields), ()


def _storage(facts: Facts, id: str, now: float) -> Reading:
    report, heard_at = facts.storage[id]
    expires = heard_at + report.valid_for
    if now >= expires:
        report = StorageReport(name=id, running=False, errors=report.errors)
    fields = report.model_dump(exclude={"kind", "valid_for"})
    return StorageView(id=id, known=now < expires, heard_at=heard_at, **fields), [expires]


def _crew(facts: Facts, id: str, now: float) -> Reading:
    agent = facts.crew[id]
    state = agent.state(now)
    if state is None:
        return None, ()
    view = CrewView(
        id=id,
        tool=agent.tool,
        parent=None if agent.agent is None else crew_id(agent.session, None),
        role=agent.role,
        state=state,
        since=agent.since if state == agent.doing else agent.idle_from(),
        heard_at=agent.heard_at,
    )
    return view, [agent.idle_from(), agent.gone_from()]


def _machine(facts: Facts, id: str, now: float) -> Reading:
    report, heard_at = facts.machines[id]
    expires = heard_at + report.valid_for
    # Our own load is measured only while someone watches, so its silence is no news.
    forgotten = expires if report.source == "local" else expires + MACHINE_MEMORY
    if now >= forgotten:
        return None, ()
    load = report.percent if now < expires else None
    view = MachineView(id=id, name=id, source=report.source, load=load, heard_at=heard_at)
    return view, [expires, forgotten]


def _milestone(facts: Facts, id: str, now: float) -> Reading:
    signal, at = facts.milestones[id]
    return MilestoneView(id=id, what=signal.what, title=signal.title, ok=signal.ok, at=at), ()


READERS: dict[Table, Callable[[Facts, str, float], Reading]] = {
    "sources": _source,
    "services": _service,
    "jobs": _job,
    "cases": _case,
    "storage": _storage,
    "crew": _crew,
    "machines": _machine,
    "milestones": _milestone,
}
