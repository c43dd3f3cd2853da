"""What is worth remembering of an item: the trouble that it is in, and what has befallen it."""

from typing import Literal

from village_server.facts.views import (
    CaseView,
    JobView,
    MachineView,
    MilestoneView,
    ServiceView,
    SourceView,
    StorageView,
    Table,
    View,
)

Outcome = Literal["ok", "failed", "undelivered"]
What = Literal[
    "failed",
    "undelivered",
    "overdue",
    "lost",
    "crashed",
    "restarting",
    "unhealthy",
    "silent",
    "unreadable",
    "unscheduled",
    "needs_you",
    "errors",
    "checked",
    "quiet",
    "tests_failed",
    "order",
    "merge",
    "release",
    "down",  # The Village itself.
]
TABLES: dict[What, Table] = {
    "failed": "jobs",
    "undelivered": "jobs",
    "overdue": "jobs",
    "lost": "jobs",
    "crashed": "services",
    "restarting": "services",
    "unhealthy": "services",
    "silent": "services",
    "unreadable": "sources",
    "unscheduled": "sources",
    "needs_you": "cases",
    "errors": "storage",
    "checked": "storage",
    "quiet": "machines",
    "tests_failed": "milestones",
    "order": "milestones",
    "merge": "milestones",
    "release": "milestones",
}
GOOD_NEWS: tuple[What, ...] = ("checked", "order", "merge", "release")


def outcome_of(job: JobView) -> Outcome:
    return "undelivered" if job.undelivered else "failed" if job.failed else "ok"


def name_of(view: View) -> str:
    match view:
        case CaseView():
            return "A personal case" if view.personal else f"Case {view.number}"
        case MilestoneView():
            return view.title or ""
    return getattr(view, "name", "")


def trouble_of(view: View | None) -> What | None:
    """Trouble that lasts. A failed run is over once it has failed."""
    match view:
        case JobView(state="overdue"):
            return "overdue"
        case JobView(state="unknown"):
            return "lost"
        case ServiceView(state="crashed" | "restarting" | "unhealthy" as state):
            return state
        case ServiceView(state="unknown"):
            return "silent"
        case SourceView() if view.fault is not None:
            return "unreadable"
        case SourceView(scheduler="stopped" | "failing"):
            return "unscheduled"
        case CaseView(needs_you=True):
            return "needs_you"
        case MachineView(load=None):
            return "quiet"
    return None


def event_of(old: View | None, new: View | None, at: float) -> tuple[What, float] | None:
    """What is over in an instant, and when that was."""
    match new:
        case JobView(ended_at=float(ended)) if (outcome := outcome_of(new)) != "ok":
            return outcome, ended
        case MilestoneView(what="tests"):
            return None if new.ok else ("tests_failed", new.at)
        case MilestoneView(what="order" | "merge" | "release" as what):
            return what, new.at
        case StorageView():
            before = old if isinstance(old, StorageView) else None
            if (new.errors or 0) > ((before and before.errors) or 0):
                return "errors", at
            was_going = before is not None and (before.running or before.paused)
            if was_going and new.known and not (new.running or new.paused):
                return "checked", at
    return None
