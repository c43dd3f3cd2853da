"""The one writer of cases. Like the village it never waits: a driver calls `advance`."""

import math
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from village_server import limits
from village_server.clock import Clock
from village_server.config import Settings
from village_server.desk.cases import Case, Outcome
from village_server.desk.store import CaseStore
from village_server.errors import LimitError
from village_server.signals.kinds import CaseMoved, Signal
from village_server.vocabulary import CaseRole, CaseState

# Given the wall time, it does whatever is due, and says when it next has something to do.
Chore = Callable[[float], float | None]

UNCLAIMED_AFTER, UNCLAIMED = 600.0, "No agent took it up within ten minutes."
RETRY_AFTER = 5.0
STATE_WORDS: dict[CaseState | Outcome, str] = {
    "triage": "Offered to the agents",
    "investigating": "Began to investigate",
    "decision": "Asked for a decision",
    "executing": "Began to carry out the plan",
    "verifying": "Began to verify",
    "review": "Handed to you",
    "failed": "Failed",
    "paused": "Paused",
    "done": "Closed as done",
    "wont_do": "Closed as won't do",
    "not_relevant": "Closed as not relevant",
    "meant_off": "Closed as meant to be off",
    "cleared": "Cleared",
}


class Desk:
    """Read cases through `cases`, and open one with `intake.report(desk, finding)`.

    A case waits in `triage` for an agent, and in `review` with no role when it is simply the
    owner's. `decision` with a role is a plan: that role's robot posts it on the notice board.
    In `investigating`, `executing` and `verifying` a robot is shown only while a role is set.
    """

    def __init__(
        self,
        database: sqlite3.Connection,
        clock: Clock,
        publish: Callable[[Sequence[Signal]], None],
        settings: Settings,
    ) -> None:
        self.database, self.clock, self.settings = database, clock, settings
        self.cases = CaseStore(database)
        # Whether a new or reopened case waits in triage, or goes straight to the owner. It may be
        # replaced. The case that it is given may not have its number yet.
        self.has_agents: Callable[[Case], bool] = lambda case: self.has_key("investigator")
        # Both kinds of hook run inside the transaction, and may make further transitions.
        # After every new version, whoever made it. `before` is None for a new case.
        self.on_change: list[Callable[[Case | None, Case], None]] = []
        # After a material change of an open case's facts, when `digest` has just changed.
        self.on_material_change: list[Callable[[Case], None]] = []
        self.on_stir: Callable[[], None] = lambda: None  # For the driver, to set its timer.
        self._publish = publish
        self._unpublished: list[CaseMoved] = []
        self._depth = 0
        self._room = 0  # At least so many more cases can be opened.
        self._due: dict[Chore, float] = {}
        self.add_chore(self._tell_island)
        self.add_chore(self._hand_over_unclaimed)

    def now(self) -> float:
        return self.clock.now().wall

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing, on `database`. It nests, and must never span an `await`.

        Once the outermost has committed, the island is told and every chore is asked again.
        """
        is_outermost, told = self._depth == 0, len(self._unpublished)
        self.database.execute("BEGIN IMMEDIATE" if is_outermost else "SAVEPOINT desk")
        self._depth += 1
        written = self.database.total_changes
        try:
            yield
            self.database.execute("COMMIT" if is_outermost else "RELEASE desk")
        except BaseException:
            del self._unpublished[told:]
            self._roll_back(is_outermost)
            raise
        finally:
            self._depth -= 1
        if is_outermost and self.database.total_changes != written:
            self.stir()
            self._tell_island(self.now())

    def _roll_back(self, is_outermost: bool) -> None:
        if not self.database.in_transaction:
            return  # SQLite has done so itself, as it does with a full disk.
        if is_outermost:
            self.database.execute("ROLLBACK")
        else:
            self.database.execute("ROLLBACK TO desk")
            self.database.execute("RELEASE desk")

    def transition(
        self,
        number: int,
        version: int,
        state: CaseState,
        *,
        who: str,
        role: CaseRole | None = None,
        note: str = "",
        what: str | None = None,
        outcome: Outcome | None = None,
    ) -> Case:
        """Move a case, and give it as it now is. Who may make which move is the caller's rule.

        Raises `ConflictError` (409) unless the case is at `version`, and `NotFoundError` (404).
        `what` replaces the timeline's usual words. Closing takes an `outcome`, by default `done`.
        """
        outcome = (outcome or "done") if state == "closed" else None
        what = what or STATE_WORDS[outcome or state]
        return self.amend(number, version, who, what, note, **self.moved(state, role, outcome))

    def mark_stuck(self, number: int, version: int, *, who: str, note: str = "") -> Case:
        """Agents have given up: the case is `failed` and `stuck`, and so needs the owner."""
        changes = self.moved("failed") | {"stuck": True}
        return self.amend(number, version, who, "Marked as stuck", note, **changes)

    def append(self, number: int, *, who: str, what: str, note: str = "") -> None:
        """Add a line to a case's record. Its version stays as it is."""
        with self.transaction():
            self.cases.append(self.cases.get(number), self.now(), who, what, note)

    def moved(
        self, state: CaseState, role: CaseRole | None = None, outcome: Outcome | None = None
    ) -> dict[str, Any]:
        """The fields that a transition sets."""
        moved = {"state": state, "role": role, "outcome": outcome, "moved_at": self.now()}
        return moved | {"stuck": False, "acknowledged": False}

    def amend(
        self, number: int, version: int, who: str, what: str, note: str = "", **changes: Any
    ) -> Case:
        """Make a case's next version, with a line in its record."""
        with self.transaction():
            before = self.cases.get(number)
            before.check_version(version)
            after = before.model_copy(update=changes | {"version": version + 1})
            self.cases.update(before, after)
            return self._written(before, after, who, what, note)

    def check_room(self) -> None:
        """Call before a case is opened or reopened."""
        if self._room <= 0:
            self._room = limits.CASES - self.cases.count_open()
        if self._room <= 0:
            raise LimitError(f"The Village holds at most {limits.CASES:,} open cases.")
        self._room -= 1

    def add(self, case: Case, who: str, what: str) -> Case:
        with self.transaction():
            return self._written(None, self.cases.add(case), who, what, note="")

    def _written(self, before: Case | None, after: Case, who: str, what: str, note: str) -> Case:
        self.cases.append(after, self.now(), who, what, note)
        if before is None or before.signal() != after.signal():
            self._unpublished.append(after.signal())
        for hook in self.on_change:
            hook(before, after)
        return self.cases.get(after.number) if self.on_change else after

    def reconcile(self, shown: Iterable[CaseMoved]) -> None:
        """Put the island right, if the Village was killed between a commit and its signal."""
        wrong = {signal.number: signal for signal in shown}
        for signal in self.cases.open_as_signals():
            if wrong.pop(signal.number, None) != signal:
                self._unpublished.append(signal)
        gone = (signal.model_copy(update={"state": "closed"}) for signal in wrong.values())
        self._unpublished[:0] = gone

    def add_chore(self, chore: Chore) -> None:
        """A place on the timer. It is called at start, at the time that it last gave, and soon
        after any transaction that wrote something, so with nothing due it must write nothing."""
        self._due[chore] = -math.inf

    def stir(self, *chores: Chore) -> None:
        """Have these chores, or all, called soon."""
        self._due.update(dict.fromkeys(chores or self._due, -math.inf))
        self.on_stir()

    def seconds_to_wake(self) -> float:
        return max(0.0, min(self._due.values()) - self.now())

    def advance(self) -> None:
        now = self.now()
        for chore in [chore for chore, due in self._due.items() if due <= now]:
            retry = self._due[chore] = now + RETRY_AFTER  # It stands if the chore raises.
            due = chore(now)
            if self._due[chore] == retry:  # Otherwise it has been stirred meanwhile.
                self._due[chore] = math.inf if due is None else due

    def _tell_island(self, now: float) -> float | None:
        try:
            self._publish(self._unpublished)
        except sqlite3.Error:
            # The case itself is safe, so whoever moved it is not told of a failure.
            return now + RETRY_AFTER
        self._unpublished = []
        return None

    def has_key(self, role: CaseRole) -> bool:
        return bool(self.database.execute("SELECT 1 FROM keys WHERE scope = ?", (role,)).fetchall())

    def _hand_over_unclaimed(self, now: float) -> float | None:
        waiting = "WHERE state = 'triage' AND moved_at <= ?"
        if overdue := self.cases.select(waiting, now - UNCLAIMED_AFTER):
            with self.transaction():
                for case in overdue:
                    self.transition(case.number, case.version, "review", who="desk", note=UNCLAIMED)
        oldest = self.cases.select("WHERE state = 'triage' ORDER BY moved_at LIMIT 1")
        return oldest[0].moved_at + UNCLAIMED_AFTER if oldest else None
