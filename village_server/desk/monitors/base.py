"""The shape of a monitor, and what it is given to look at."""

import logging
import math
import sqlite3
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, NamedTuple

from village_server.desk.desk import Desk
from village_server.desk.findings import Fact, Finding
from village_server.desk.monitors.memory import Memories
from village_server.facts.fold import Facts, source_id
from village_server.facts.views import Change, SourceView, Table
from village_server.vocabulary import LANE_SITES, Lane, SourceKind

log = logging.getLogger(__name__)

NOT_NOW = math.inf  # As `opens_at`: an open case stays as it is, and no new one opens.
# After the Village has been away, whatever else was away with it gets this long to come back.
SETTLING = 300.0
MOST_NAMED = 200
TOGETHER = 180.0  # Troubles that begin this near to each other may have one cause.


class Missed(NamedTuple):
    """Word that a machine should have sent to the Village, and has not."""

    host: str | None
    names: list[str]
    owed_at: float
    run_heard_at: float | None = None  # Set where it is the end of a run that is missing.


class Trouble(NamedTuple):
    resource: str
    condition: str
    title: str
    facts: Mapping[str, Fact]
    opens_at: float = 0.0  # It must last until then to be worth a case.
    ends_at: float = math.inf  # When it is over, with no further news.
    happened_at: float = 0.0  # A case that was closed as done before then comes back.
    is_ongoing: bool = False  # So does one that is still so a day later.
    volatile: tuple[str, ...] = ()
    site: str = ""
    for_owner: bool = False
    personal: bool = False
    missed: Missed | None = None  # The machine itself may then be the cause.


class Absence(NamedTuple):
    """Wall time that the Village cannot vouch for: it was down, or the clock jumped."""

    start: float
    end: float


NO_ABSENCE = Absence(-math.inf, -math.inf)


@dataclass
class Scene:
    desk: Desk
    facts: Facts
    tables: dict[Table, dict[str, Any]]
    memories: Memories
    absence: Absence = NO_ABSENCE  # The latest.

    def source(self, kind: SourceKind, host: str | None) -> SourceView | None:
        return self.tables["sources"].get(source_id(kind, host or ""))

    def sources_named(self, host: str) -> list[SourceView]:
        return [source for source in self.tables["sources"].values() if source.name == host]

    def after_absence(self, moment: float) -> float:
        """Time away does not count towards how long something has lasted."""
        return max(moment, self.absence.end)


@contextmanager
def contained() -> Iterator[None]:
    """A fault over one item must not silence the monitors about all the others."""
    try:
        yield
    except sqlite3.Error:
        raise  # Everything is tried again.
    except Exception:
        log.exception("A monitor broke")


def is_stalled(source: SourceView | None) -> bool:
    return source is not None and source.scheduler in ("stopped", "failing")


def host_of_job(id: str) -> str:
    """Pings name no host, and count as one."""
    return id.rpartition("/")[0]


def and_more(roster: list[str], names: list[str]) -> str:
    """Who a shared case is about. A roster is cut short, so there may be more names."""
    others = max(len(roster), len(names)) - 1
    return f"{roster[0]} and {others} more" if others else roster[0]


def lane_of(site: str) -> Lane:
    return next((lane for lane, own in LANE_SITES.items() if own == site), "infra")


class Monitor(ABC):
    name: str
    tables: tuple[Table, ...]  # Whose changes it hears.

    def __init__(self, scene: Scene) -> None:
        self.scene = scene

    def hear(self, change: Change, at: float) -> Iterable[str]:
        """Learn from a change, and give the subjects that are worth another look.

        At start it hears of every item as it stands, which it may have heard before."""
        return [change.id]

    @abstractmethod
    def look(self, subject: str, now: float) -> Iterable[Trouble] | None:
        """All that is wrong with a subject, so its other cases clear. None if it cannot tell."""

    def subject_of(self, resource: str) -> str:
        return resource

    def fingerprint(self, resource: str, condition: str) -> str:
        return f"village.{self.name}:{resource}:{condition}"

    def is_closed(self, resource: str, condition: str) -> bool:
        """A new trouble must never join such a case, or nobody would hear of it."""
        case = self.scene.desk.cases.find(self.fingerprint(resource, condition))
        return case is not None and case.state == "closed" and (case.present or case.is_silenced)

    def roster(self, resource: str, condition: str, fact: str, names: list[str]) -> list[str]:
        """All who have been in a shared case since it opened, so that a recovery is no news."""
        case = self.scene.desk.cases.find(self.fingerprint(resource, condition))
        earlier = case.facts.get(fact) if case and case.present else None
        known = map(str, earlier) if isinstance(earlier, list) else ()
        return list(dict.fromkeys([*known, *names]))[:MOST_NAMED]

    def finding(self, trouble: Trouble) -> Finding:
        return Finding(
            fingerprint=self.fingerprint(trouble.resource, trouble.condition),
            title=trouble.title,
            lane=lane_of(trouble.site),
            personal=trouble.personal,
            facts={name: fact for name, fact in trouble.facts.items() if fact is not None},
            volatile=trouble.volatile,
        )
