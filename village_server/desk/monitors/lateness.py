"""Jobs that are overdue, or whose reporter has fallen silent. A subject is a host."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from village_server.desk.findings import Fact
from village_server.desk.monitors.base import (
    SETTLING,
    Missed,
    Monitor,
    Scene,
    Trouble,
    and_more,
    host_of_job,
    is_stalled,
)
from village_server.facts.jobs import GRACE, Job
from village_server.facts.views import Change, JobView, SourceView

CONDITION = "overdue"


@dataclass(slots=True)
class Late:
    due: float = 0.0
    is_excused: bool = False  # Its word may have come while the Village was away.
    case: str | None = None  # The job whose case it is in.


def _in_order(item: tuple[str, Late]) -> tuple[bool, bool, float]:
    """Those that a case is named after, then those that have joined one, then the rest."""
    id, late = item
    return late.case is None, late.case != id, late.due


class Lateness(Monitor):
    name, tables = "schedule", ("jobs", "sources")

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self._late = scene.memories.of(self.name, Late)
        self._ailing: set[str] = set()  # Hosts that cannot be read, or start no jobs,
        self._mended_at: dict[str, float] = {}  # and when they last were so.

    def subject_of(self, resource: str) -> str:
        return host_of_job(resource)

    def jobs_in(self, fingerprint: str) -> list[str]:
        late = self._late.items.items()
        return [
            id for id, job in late if self.fingerprint(job.case or "", CONDITION) == fingerprint
        ]

    def hear(self, change: Change, at: float) -> Iterable[str]:
        if change.table == "jobs":
            was_late = change.id in self._late.items
            self._read(change.id, at)
            return [self.subject_of(change.id)] if was_late or change.id in self._late.items else []
        source = change.value
        if not isinstance(source, SourceView):
            return []
        if source.fault not in (None, "connecting") or is_stalled(source):
            self._ailing.add(source.name)
        elif source.name in self._ailing:
            self._ailing.remove(source.name)
            self._mended_at[source.name] = at
        return [source.name]

    def _read(self, id: str, now: float) -> None:
        view: JobView | None = self.scene.tables["jobs"].get(id)
        if view is None:
            self._late.forget(id)
            return
        source, job = self.scene.source(view.source, view.host), self.scene.facts.jobs[id]
        if source is not None and source.fault:
            return
        due = view.next_run if view.state == "overdue" else None
        if source is None and job.has_lapsed(now):
            due = job.unknown_from
        known = self._late.items.get(id)
        if due is None:
            self._late.forget(id)
        elif known is None or (known.is_excused and known.due != due):
            late, absence = self._late.edit(id), self.scene.absence
            is_in_absence = absence.start - GRACE < due <= absence.end
            late.due, late.is_excused = due, is_in_absence and not job.is_read

    def look(self, subject: str, now: float) -> Iterable[Trouble] | None:
        sources = self.scene.sources_named(subject)
        if any(source.fault or is_stalled(source) for source in sources):
            return None  # That is the cause, and has a case of its own.
        jobs = self.scene.facts.jobs
        waiting = [
            (id, late)
            for id, late in self._late.items.items()
            if self.subject_of(id) == subject and id in jobs and not late.is_excused
        ]
        cases: defaultdict[str, list[tuple[str, Late]]] = defaultdict(list)
        pending = []
        for id, late in sorted(waiting, key=_in_order):
            opens_at = self._opens_at(subject, jobs[id], late, now)
            if late.case is None and now >= opens_at:
                self._late.edit(id).case = self._case_to_join(subject, cases) or id
            if late.case is not None:
                cases[late.case].append((id, late))
            elif id not in cases:
                pending.append(self._trouble(id, [(id, late)], now)._replace(opens_at=opens_at))
        return [*pending, *(self._trouble(id, members, now) for id, members in cases.items())]

    def _opens_at(self, host: str, job: Job, late: Late, now: float) -> float:
        """A scheduler or reporter that is just back gets time to catch up."""
        back_at = max(self.scene.absence.end, self._mended_at.get(host, 0.0))
        if not job.is_read:
            return 0.0
        return max(back_at + SETTLING, late.due + GRACE if job.has_lapsed(now) else 0.0)

    def _case_to_join(self, host: str, cases: dict[str, list[tuple[str, Late]]]) -> str | None:
        """If nothing of a host has been heard since one job was due, the host is the cause."""
        if not cases:
            return None
        jobs = (job for job in self.scene.facts.jobs.values() if (job.host or "") == host)
        heard_at = max(job.heard_at for job in jobs)
        silent = (id for id, members in cases.items() if members[0][1].due > heard_at)
        return next((id for id in silent if not self.is_closed(id, CONDITION)), None)

    def _trouble(self, case: str, members: list[tuple[str, Late]], now: float) -> Trouble:
        views: list[JobView] = [self.scene.tables["jobs"][id] for id, _ in members]
        first, due = views[0], members[0][1].due
        names = [view.name for view in views]
        roster = self.roster(case, CONDITION, "jobs", names)
        who = and_more(roster, names)
        title = f"{who} {'are' if len(roster) > 1 else 'is'} overdue"
        if self.scene.facts.jobs[first.id].has_lapsed(now):
            title = f"No word of {who}"
        facts: dict[str, Fact] = {
            "jobs": [*roster],
            "not_yet_back": [*names] if len(names) < len(roster) else None,
            "host": first.host,
            "due_at": due,
            "last_ran_at": first.ended_at,
        }
        trouble = Trouble(case, CONDITION, title, facts, is_ongoing=True, site=first.site)
        owed_at = max(late.due for _, late in members)
        missed = Missed(first.host, names, owed_at) if first.source == "api" else None
        return trouble._replace(volatile=("not_yet_back",), missed=missed)
