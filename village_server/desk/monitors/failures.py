"""Jobs whose last run failed. A subject is a host, so that one cause is one case."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from village_server.desk.findings import Fact
from village_server.desk.monitors.base import (
    TOGETHER,
    Monitor,
    Scene,
    Trouble,
    and_more,
    host_of_job,
)
from village_server.desk.monitors.history import History
from village_server.desk.monitors.memory import Memory
from village_server.facts.views import Change, JobView

CONDITION = "failed"


@dataclass(slots=True)
class Failing:
    since: float = 0.0
    ended_at: float | None = None  # Of its latest failure.
    case: str | None = None  # The job whose case it is in.
    is_relapse: bool = False  # It had recovered, while others in its case had not.


class Failures(Monitor):
    """An error's text is dropped where it enters, so a shared cause is told from the pattern."""

    name, tables = "failure", ("jobs",)

    def __init__(self, scene: Scene, histories: Memory[History]) -> None:
        super().__init__(scene)
        self._histories = histories.items  # `Runs` has heard each change first.
        self._failing = scene.memories.of(self.name, Failing)

    def subject_of(self, resource: str) -> str:
        return host_of_job(resource)

    def hear(self, change: Change, at: float) -> Iterable[str]:
        id, job, history = change.id, change.value, self._histories.get(change.id)
        was_failing = id in self._failing.items
        if not (isinstance(job, JobView) and history and history.failures) or job.state == "paused":
            self._failing.forget(id)
            return [host_of_job(id)] if was_failing else []
        failing = self._failing.edit(id)
        if not was_failing or (failing.ended_at != history.ended_at and self._is_apart(id)):
            failing.since, failing.case = history.ended_at or at, None
        failing.ended_at = history.ended_at
        return [host_of_job(id)]

    def _is_apart(self, id: str) -> bool:
        """It is in another's case, and the cause of that no longer explains it."""
        case = self._failing.items[id].case
        if case in (None, id):
            return False
        others = (other for other, its in self._failing.items.items() if its.case == case)
        return not any(other != id and self._share_a_cause(id, other) for other in others)

    def _share_a_cause(self, id: str, other: str) -> bool:
        one, two = self._histories[id], self._histories[other]
        first, last = sorted(self._failing.items[each].since for each in (id, other))
        if one.undelivered or two.undelivered:
            return one.undelivered == two.undelivered
        if last - first <= TOGETHER and one.exit_code == two.exit_code:
            return True
        return one.uses_model and two.uses_model and not self._has_model_worked(id, first)

    def _has_model_worked(self, id: str, since: float) -> bool:
        return any(
            history.uses_model and history.worked_at > since
            for other, history in self._histories.items()
            if host_of_job(other) == host_of_job(id)
        )

    def look(self, subject: str, now: float) -> Iterable[Trouble] | None:
        if any(source.fault for source in self.scene.sources_named(subject)):
            return None  # That is the cause, and has a case of its own.
        failing, jobs = self._failing.items, self.scene.tables["jobs"]
        ids = [id for id in failing if host_of_job(id) == subject and id in jobs]
        cases: defaultdict[str, list[str]] = defaultdict(list)
        for id in sorted(ids, key=lambda id: (failing[id].case is None, failing[id].since, id)):
            if failing[id].case is None:
                self._failing.edit(id).is_relapse = id in cases
                failing[id].case = self._case_to_join(id, cases) or id
            cases[failing[id].case or id].append(id)
        return [self._trouble(case, members) for case, members in cases.items()]

    def _case_to_join(self, id: str, cases: dict[str, list[str]]) -> str | None:
        if id in cases or self.is_closed(id, CONDITION):
            return None  # What the owner has settled of this job stands.
        for case, members in cases.items():
            is_shared = any(self._share_a_cause(id, other) for other in members)
            if is_shared and not self.is_closed(case, CONDITION):
                return case
        return None

    def _trouble(self, case: str, members: list[str]) -> Trouble:
        views: list[JobView] = [self.scene.tables["jobs"][id] for id in members]
        first, history = views[0], self._histories[members[0]]
        names = [view.name for view in views]
        roster = self.roster(case, CONDITION, "jobs", names)
        ended_at = max(self._histories[id].ended_at or 0.0 for id in members)
        outcome = "was not delivered" if history.undelivered else "failed"
        facts: dict[str, Fact]
        if len(roster) == 1:
            title = f"{first.name} {outcome}"
            code = str(history.exit_code) if history.exit_code else None  # No quantity.
            facts = {"job": first.name, "exit_code": code, "runs_in_a_row": history.failures}
        else:
            title = f"{and_more(roster, names)} {outcome.replace('was', 'were')}"
            relapsed = [view.name for view in views if self._failing.items[view.id].is_relapse]
            facts = {
                "jobs": [*roster],
                "not_yet_back": [*names] if len(names) < len(roster) else None,
                "failed_again": [*self.roster(case, CONDITION, "failed_again", relapsed)] or None,
            }
        facts |= {"host": first.host, "last_run": outcome, "ended_at": ended_at or None}
        trouble = Trouble(case, CONDITION, title, facts, happened_at=ended_at, site=first.site)
        return trouble._replace(volatile=("not_yet_back",))
