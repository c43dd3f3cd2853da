"""Which changes are worth a speech bubble, who says them, and the plain fact in words."""

import math
from typing import Any

from village_server.facts.casting import keepers
from village_server.facts.views import (
    CaseView,
    JobView,
    MilestoneView,
    ServiceView,
    SourceView,
    State,
    StorageView,
    View,
)
from village_server.stage.cues import Tone
from village_server.stage.parts.duties import actor_for
from village_server.stage.parts.long_walk import WALKER
from village_server.stage.parts.robots import robot_for
from village_server.stage.parts.yard import FOREMAN
from village_server.stage.steps import Item
from village_server.words import duration_in_words

CRIER = "less"  # She speaks for whatever has no keeper.

TROUBLES = {
    "crashed": ("{} has crashed.", "service_down"),
    "restarting": ("{} went down and is restarting.", "service_down"),
    "unhealthy": ("{} is unhealthy.", "service_unhealthy"),
}
MILESTONES = {
    ("order", True): ("New order", "order"),
    ("tests", True): ("Tests passed", "tests_passed"),
    ("tests", False): ("Tests failed", "tests_failed"),
    ("merge", True): ("Merged", "merge"),
    ("release", True): ("Released", "opinion"),
}


def _of_job(old: JobView | None, new: JobView) -> Item | None:
    actor, name = actor_for(new), new.name
    if new.ended_at != (old.ended_at if old else None):
        if new.undelivered:
            return Item(actor, name, "{} was not delivered.", "job_failed", "trouble")
        if new.failed:
            code = f" with exit code {new.exit_code}" if new.exit_code else ""
            return Item(actor, name, f"{{}} failed{code}.", "job_failed", "trouble")
        if new.state != "running":
            took = "" if new.duration is None else f" in {duration_in_words(new.duration)}"
            return Item(actor, name, f"{{}} finished{took}.", "job_finished", "good")
    if new.state == "running" and new.started_at != (old.started_at if old else None):
        return Item(actor, name, "{} has started.", "job_started", "work")
    if new.state != (old.state if old else None):
        if new.state == "unknown":
            return Item(actor, name, "No word from {}.", "job_lost", "unknown")
        if new.state == "overdue":
            return Item(actor, name, "{} is overdue.", "job_lost", "trouble")
    return None


def _of_case(old: CaseView | None, new: CaseView) -> Item | None:
    subject = "A personal case" if new.personal else f"Case {new.number}"
    if new.needs_you:
        is_news = old is None or not old.needs_you
        return Item(CRIER, subject, "{} needs you.", "needs_you", "trouble") if is_news else None
    robot = robot_for(new)
    if robot and robot != robot_for(old):
        return Item(robot, subject, f"{{}} is with the {new.role}.", "case_taken", "work")
    return None


def _of_storage(old: StorageView | None, new: StorageView) -> Item | None:
    name, was_running = new.name, old is not None and (old.running or old.paused)
    if (new.errors or 0) > ((old and old.errors) or 0):
        fact = f"Errors on {{}}: {new.errors:,}."
        return Item(WALKER, name, fact, "parity_errors", "trouble")
    if not was_running:
        started = Item(WALKER, name, "A check of {} is under way.", "parity_started", "work")
        return started if new.running else None
    if not new.known:
        return Item(WALKER, name, "No word from the check of {}.", "job_lost", "unknown")
    if not (new.running or new.paused):
        return Item(WALKER, name, "The check of {} has ended.", "parity_finished", "work")
    before, tenths = (math.floor(((view and view.percent) or 0) / 10) for view in (old, new))
    if tenths > before:
        return Item(CRIER, name, f"{tenths}0% of {{}} is checked.", "parity_tenth", "good")
    return None


def _of_milestone(milestone: MilestoneView) -> Item:
    fact, occasion = MILESTONES[milestone.what, milestone.ok or milestone.what != "tests"]
    fact += ": {}" if milestone.title else "."
    tone: Tone = "good" if milestone.ok else "trouble"
    return Item(FOREMAN, milestone.title or "", fact, occasion, tone)


class Newsdesk:
    """Remembers which services and sources are in trouble, so that each trouble is told once."""

    def __init__(self, state: State) -> None:
        self._troubles: dict[str, str] = {
            service.id: service.state for service in state.services if service.state in TROUBLES
        }
        self._blind = {source.id for source in state.sources if _is_lost(source)}

    def of(self, old: Any, new: View | None) -> Item | None:
        """`old` is the same item as it read before, if it did."""
        match new:
            case JobView():
                return _of_job(old, new)
            case CaseView():
                return _of_case(old, new)
            case StorageView():
                return _of_storage(old, new)
            case MilestoneView():
                return _of_milestone(new)
            case SourceView():
                return self._of_source(old, new)
            case ServiceView() if new.state != "stopped":
                return self._of_service(new)
        if isinstance(old, ServiceView):
            self._troubles.pop(old.id, None)
        return None

    def _of_service(self, service: ServiceView) -> Item | None:
        id = service.id
        keeper = keepers().get(service.site, CRIER)
        if service.state in TROUBLES and self._troubles.get(id) != service.state:
            self._troubles[id] = service.state
            fact, occasion = TROUBLES[service.state]
            return Item(keeper, service.name, fact, occasion, "trouble")
        if service.state == "up" and id in self._troubles:
            del self._troubles[id]
            return Item(keeper, service.name, "{} is up again.", "service_recovered", "good")
        return None

    def _of_source(self, old: SourceView | None, source: SourceView) -> Item | None:
        if source.scheduler in ("stopped", "failing") and old and old.scheduler == "running":
            fact = f"The scheduler of {{}} is {source.scheduler}."
            return Item(CRIER, source.name, fact, "scheduler_stopped", "trouble")
        if _is_lost(source) and source.id not in self._blind:
            self._blind.add(source.id)
            return Item(CRIER, source.name, "Host {} cannot be read.", "source_lost", "unknown")
        if source.state == "ok" and source.id in self._blind:
            self._blind.remove(source.id)
            return Item(CRIER, source.name, "Host {} is back.", "source_back", "good")
        return None


def _is_lost(source: SourceView) -> bool:
    return source.fault not in (None, "connecting")
