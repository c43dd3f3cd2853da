"""A source that cannot be read, has stopped starting jobs, or has tasks that wait for a person."""

from collections.abc import Iterable

from village_server.desk.findings import Fact
from village_server.desk.monitors.base import SETTLING, Monitor, Scene, Trouble, is_stalled
from village_server.desk.monitors.crew import WAITED_TOO_LONG
from village_server.facts.fold import source_id
from village_server.facts.views import Change, JobView, SourceView
from village_server.vocabulary import Fault

SILENT: tuple[Fault, ...] = ("connecting", "no_connection", "timeout")
# A restart explains silence for a while. Only a deploy that is half done explains a refusal.
SILENCE_PATIENCE, REFUSAL_PATIENCE, SCHEDULER_PATIENCE = 180.0, 30.0, 120.0


class Blindness(Monitor):
    name, tables = "source", ("sources",)

    def look(self, subject: str, now: float) -> Iterable[Trouble]:
        source: SourceView | None = self.scene.tables["sources"].get(subject)
        return [self._blind(source, source.fault)] if source and source.fault else []

    def _blind(self, source: SourceView, fault: Fault) -> Trouble:
        patience = SILENCE_PATIENCE if fault in SILENT else REFUSAL_PATIENCE
        tables = self.scene.tables
        hidden = [*tables["services"].values(), *tables["jobs"].values()]
        facts: dict[str, Fact] = {
            "source": source.name,
            "fault": fault.replace("_", " "),
            "services_and_jobs_unseen": sum(item.host == source.name for item in hidden),
            "since": source.since,
        }
        return Trouble(
            source.id,
            "unreadable",
            f"{source.name} cannot be read",
            facts,
            opens_at=max(source.since + patience, self.scene.absence.end + SETTLING),
            is_ongoing=True,
            volatile=("fault", "services_and_jobs_unseen"),
        )


class Schedulers(Monitor):
    name, tables = "scheduler", ("sources", "jobs")

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self._stalled_at: dict[str, float] = {}

    def hear(self, change: Change, at: float) -> Iterable[str]:
        view = change.value
        if change.table == "jobs":
            id = source_id(view.source, view.host or "") if isinstance(view, JobView) else None
            return [stalled for stalled in self._stalled_at if id in (None, stalled)]
        if isinstance(view, SourceView) and is_stalled(view):
            self._stalled_at.setdefault(change.id, at)
        else:
            self._stalled_at.pop(change.id, None)
        return [change.id]

    def look(self, subject: str, now: float) -> Iterable[Trouble] | None:
        source: SourceView | None = self.scene.tables["sources"].get(subject)
        if source is None:
            return []
        if source.fault:
            return None
        troubles = []
        if is_stalled(source) and (planned := self._planned_jobs(source)):
            troubles.append(self._stalled(source, planned))
        if source.waiting:
            troubles.append(_waiting(source))
        return troubles

    def _planned_jobs(self, source: SourceView) -> int:
        jobs = self.scene.tables["jobs"].values()
        return sum(job.host == source.name and job.next_run is not None for job in jobs)

    def _stalled(self, source: SourceView, planned: int) -> Trouble:
        has = "has stopped" if source.scheduler == "stopped" else "is failing"
        opens_at = self._stalled_at[source.id] + SCHEDULER_PATIENCE
        return Trouble(
            source.id,
            "stalled",
            f"The scheduler of {source.name} {has}",
            {"source": source.name, "scheduler": source.scheduler, "jobs_planned": planned},
            opens_at=max(opens_at, self.scene.absence.end + SETTLING),
            is_ongoing=True,
            volatile=("jobs_planned",),
        )


def _waiting(source: SourceView) -> Trouble:
    since = source.waiting_since or source.since
    return Trouble(
        source.id,
        "waiting",
        f"{source.name} has work that waits for you",
        {"tasks": source.waiting, "since": since},
        opens_at=since + WAITED_TOO_LONG,
        happened_at=since if source.waiting_since else 0.0,
        for_owner=True,
    )
