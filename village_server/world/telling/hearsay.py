"""The one way from real work to the story: changes of fact become a few fixed phrases."""

from collections import Counter
from collections.abc import Iterable, Iterator

from village_server.clock import Now
from village_server.facts.views import (
    BuildingView,
    Change,
    JobView,
    MilestoneView,
    SourceView,
    StorageView,
    View,
)
from village_server.story.terms import Phrase, time_of_day
from village_server.vocabulary import Resident

BUSY_DAYS: dict[Resident | None, Phrase] = {
    "nora": "heavy_mail",
    "frank": "hard_night",
    "zelda": "busy_cinema",
    "hermes": "busy_loft",
    "kai": "busy_mill",
    "hazel": "big_filing",
}
BUSY_SECONDS = 600  # Of runs that ended well on one day,
SECONDS_A_CALL = 15  # counting an agent's tool call as this many.


def _spell(view: View | None) -> tuple[bool, Phrase | None]:
    """Whether something is in the middle of an episode, and what to say if one has just ended."""
    match view:
        case JobView():
            is_done = view.state == "idle" and not view.failed
            return view.state == "running", BUSY_DAYS.get(view.resident) if is_done else None
        case BuildingView():
            return view.state == "down", "mended" if view.state == "fine" else None
        case SourceView():
            is_lost = view.state == "unreachable" and view.fault != "connecting"
            return is_lost, "fog" if view.state == "ok" else None
        case StorageView():
            is_done = view.known and not view.paused and not view.errors
            return view.running, "long_walk" if is_done else None
    return False, None


class Hearsay:
    def __init__(self) -> None:
        self._under_way: set[tuple[str, str]] = set()
        self._day = 0.0
        self._effort: Counter[Phrase] = Counter()

    def phrases(self, changes: Iterable[Change], now: Now) -> Iterator[Phrase]:
        for change in changes:
            key, view = (change.table, change.id), change.value
            is_under_way, phrase = _spell(view)
            if isinstance(view, MilestoneView) and view.what == "release":
                yield "release"
            elif is_under_way:
                self._under_way.add(key)
            elif key in self._under_way and not _is_on_the_mend(view):
                self._under_way.remove(key)
                if phrase and (not isinstance(view, JobView) or self._is_busy(view, phrase, now)):
                    yield phrase

    def _is_busy(self, job: JobView, phrase: Phrase, now: Now) -> bool:
        if phrase == "hard_night" and time_of_day(now.hour) != "night":
            return False
        if (day := now.local // 86_400) != self._day:
            self._day, self._effort = day, Counter()
        self._effort[phrase] += round(job.duration or 0) + SECONDS_A_CALL * (job.tool_calls or 0)
        return self._effort[phrase] >= BUSY_SECONDS


def _is_on_the_mend(view: View | None) -> bool:
    return isinstance(view, BuildingView) and view.state in ("starting", "unhealthy")
