"""A case, and one line of its record."""

from typing import Literal

from village_server.desk.findings import FlatFacts
from village_server.errors import ConflictError
from village_server.facts.reading import needs_you
from village_server.model import Model
from village_server.signals.kinds import CaseMoved
from village_server.vocabulary import CaseRole, CaseState, Lane

# `cleared` is the desk's own: the finding went away.
Outcome = Literal["done", "wont_do", "not_relevant", "meant_off", "cleared"]


class Case(Model):
    number: int
    version: int  # Rises with each transition, acknowledgement and material change.
    fingerprint: str
    monitor: str  # Whose runs can clear it.
    lane: Lane
    personal: bool
    state: CaseState
    role: CaseRole | None = None  # The agent at work on it, or whose plan is waiting.
    outcome: Outcome | None = None  # Why it is closed.
    stuck: bool = False  # Agents have given up. It ends with the next transition.
    acknowledged: bool = False  # It ends with the next transition or material change.
    present: bool = True  # Whether its monitor still finds it.
    misses: int = 0  # Complete runs of its monitor in a row that did not.
    sightings: int = 1
    regressions: int = 0
    opened_at: float  # When it last opened or reopened.
    moved_at: float  # Its last transition, or return to the owner.
    seen_at: float
    expires_at: float | None = None  # With no further word it then counts as gone.
    title: str
    digest: str  # A hash of the facts that differs only after a material change.
    facts: FlatFacts  # The latest, volatile ones included.

    @property
    def needs_you(self) -> bool:
        return needs_you(self.signal())

    @property
    def is_silenced(self) -> bool:
        """Only the owner can open it again."""
        return self.outcome in ("not_relevant", "meant_off")

    def check_version(self, version: int) -> None:
        if version != self.version:
            raise ConflictError("The case has changed meanwhile. Read it again.")

    def signal(self) -> CaseMoved:
        return CaseMoved(
            number=self.number,
            lane=self.lane,
            state=self.state,
            role=self.role,
            personal=self.personal,
            acknowledged=self.acknowledged,
        )


class Entry(Model):
    """The timeline shows `who`, `what` and `note` as they are, as text."""

    id: int
    at: float
    who: str  # "owner", "desk", a role or a monitor.
    what: str  # A few plain words, such as "Posted a plan".
    state: CaseState  # The case's, afterwards.
    note: str
