"""Which pushes are owed, what they say and when they may go. It sends nothing itself."""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from village_server.desk.cases import Case
from village_server.desk.desk import Desk
from village_server.vocabulary import CaseState

ONCE_IN = 6 * 3_600.0  # For one case in one state.
GATHER = 2.0  # Cases that open together are seen together, and so can be folded.
MOST_AT_ONCE = 3
MOST_IN_WINDOW, WINDOW = 5, 600.0
FIRST_RETRY, LONGEST_RETRY = 5.0, 600.0
ASKS: dict[CaseState, str] = {
    "decision": "waits for your decision",
    "review": "needs you",
    "failed": "has failed, and needs you",
}


class Push(NamedTuple):
    title: str
    message: str
    fragment: str  # Of the page's address.
    cases: tuple[int, ...] = ()
    rows: tuple[int, ...] = ()  # Of the table, which it settles.


class Outbox:
    def __init__(self, desk: Desk, on_queued: Callable[[], None]) -> None:
        self._desk, self._on_queued = desk, on_queued
        self._sent: deque[float] = deque(maxlen=MOST_IN_WINDOW)
        self._failures = 0
        self._retry_at = 0.0
        desk.on_change.append(self._queue)

    def close(self) -> None:
        self._desk.on_change.remove(self._queue)

    def _queue(self, before: Case | None, case: Case) -> None:
        """It runs in the case's own transaction, so a kill cannot lose a push."""
        is_same_call = before is not None and _call_of(before) == _call_of(case)
        if is_same_call or not case.needs_you:
            return
        database = self._desk.database
        query = "SELECT sent_at FROM pushes WHERE number = ? AND state = ?"
        sent = [at for (at,) in database.execute(query, (case.number, case.state))]
        if None in sent:
            return
        # Too soon a call is put off, not dropped: what flickered once may now be down for good.
        queued_at = max([self._desk.now(), *(at + ONCE_IN for at in sent)])
        insert = "INSERT INTO pushes (number, state, queued_at) VALUES (?, ?, ?)"
        database.execute(insert, (case.number, case.state, queued_at))
        self._on_queued()

    def owed(self) -> list[tuple[int, int]]:
        """The row and case of each, but for those that are put off."""
        query = "SELECT id, number FROM pushes WHERE sent_at IS NULL AND queued_at <= ? ORDER BY id"
        return self._desk.database.execute(query, (self._desk.now(),)).fetchall()

    def due_at(self) -> float | None:
        query = "SELECT min(queued_at) FROM pushes WHERE sent_at IS NULL"
        (oldest,) = self._desk.database.execute(query).fetchone()
        if oldest is None:
            return None
        has_room_at = self._sent[0] + WINDOW if len(self._sent) == MOST_IN_WINDOW else 0.0
        return float(max(oldest + GATHER, has_room_at, self._retry_at))

    def next_push(self) -> Push | None:
        now = self._desk.now()
        self._drop_needless(now)
        owed = self.owed()
        if not owed:
            return None
        room = MOST_IN_WINDOW - sum(at > now - WINDOW for at in self._sent)
        if len(owed) > max(1, min(room, MOST_AT_ONCE)):
            rows, cases = zip(*owed, strict=True)
            return Push(
                f"{len(owed):,} cases need you", "Open Needs you.", "needs-you", cases, rows
            )
        row, number = owed[0]
        case = self._desk.cases.get(number)
        title = "A personal case" if case.personal else case.title
        message = f"{'It' if case.personal else f'Case {number}'} {ASKS[case.state]}."
        return Push(title, message, f"case={number}", (number,), (row,))

    def _drop_needless(self, now: float) -> None:
        """Whatever was dealt with before it could be sent, and what is too old to hold one back."""
        self._desk.database.execute(
            "DELETE FROM pushes WHERE sent_at <= ? OR sent_at IS NULL AND NOT EXISTS ("
            "SELECT 1 FROM cases WHERE number = pushes.number AND state = pushes.state "
            "AND NOT acknowledged)",
            (now - ONCE_IN,),
        )

    def sent(self, push: Push) -> None:
        now = self._desk.now()
        self._sent.append(now)
        self.retry_now()
        with self._desk.transaction():
            update = "UPDATE pushes SET sent_at = ? WHERE id = ?"
            self._desk.database.executemany(update, ((now, row) for row in push.rows))
            self._note(push, "Sent you a push")

    def failed(self, push: Push, problem: str) -> None:
        pause = min(FIRST_RETRY * 2 ** min(self._failures, 16), LONGEST_RETRY)
        self._failures, self._retry_at = self._failures + 1, self._desk.now() + pause
        if self._failures == 1:
            with self._desk.transaction():
                self._note(push, "Could not send a push", f"{problem} It will be tried again.")

    def retry_now(self) -> None:
        self._failures, self._retry_at = 0, 0.0

    def _note(self, push: Push, what: str, note: str = "") -> None:
        for number in push.cases:
            self._desk.append(number, who="desk", what=what, note=note)


def _call_of(case: Case) -> tuple[object, ...]:
    return case.needs_you, case.state, case.digest
