"""The journal: every signal in order, with checkpoints of the facts that they fold to."""

import math
import sqlite3
import zlib
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import takewhile
from typing import Annotated, NamedTuple

from pydantic import TypeAdapter

from village_server import limits
from village_server.facts.fold import Facts
from village_server.signals.kinds import BY_KIND, Signal
from village_server.signals.label import STORED

DAY = 86_400.0
# Opening or seeking replays at most this many signals, plus one batch.
SIGNALS_PER_CHECKPOINT = 2_000
ROWS_PER_PAGE = 100


class Row(NamedTuple):
    id: int
    at: float
    signals: Sequence[Signal]


@cache
def _batch() -> TypeAdapter[Sequence[Signal]]:
    return TypeAdapter(list[Annotated[Signal, BY_KIND]])


@cache
def _facts() -> TypeAdapter[Facts]:
    return TypeAdapter(Facts)


def _checkpoint_before(database: sqlite3.Connection, moment: float) -> tuple[int, bytes | None]:
    found = database.execute(
        "SELECT journal_id, facts FROM checkpoints WHERE at <= ? ORDER BY 1 DESC LIMIT 1", (moment,)
    )
    return found.fetchone() or (0, None)


def first_moment(database: sqlite3.Connection) -> float | None:
    """How far back the journal reaches."""
    found = database.execute("SELECT at FROM journal ORDER BY id LIMIT 1").fetchone()
    return found[0] if found else None


def rows_after(database: sqlite3.Connection, id: int) -> Iterator[Row]:
    """A page at a time, so that a slow reader holds nothing open."""
    select = "SELECT id, at, signals FROM journal WHERE id > ? ORDER BY id LIMIT ?"
    while page := database.execute(select, (id, ROWS_PER_PAGE)).fetchall():
        for id, at, signals in page:
            yield Row(id, at, _batch().validate_json(signals, context=STORED))


def fold_until(database: sqlite3.Connection, moment: float) -> tuple[Facts, int]:
    """The facts when the clock last showed a wall time, and the last row that is in them."""
    last, saved = _checkpoint_before(database, moment)
    (oldest,) = database.execute("SELECT min(id) FROM journal").fetchone()
    if saved is None and (oldest or 1) > 1:
        raise LookupError("The journal no longer reaches back to that moment.")
    facts = _facts().validate_json(zlib.decompress(saved), context=STORED) if saved else Facts()
    for row in takewhile(lambda row: row.at <= moment, rows_after(database, last)):
        facts.apply(row.signals, row.at)
        last = row.id
    return facts, last


class Journal:
    def __init__(self, database: sqlite3.Connection) -> None:
        self.database = database
        self._last_id, self.last_at = self._newest("SELECT id, at FROM journal")
        saved_id, self._saved_at = self._newest("SELECT journal_id, at FROM checkpoints")
        (self._unsaved,) = database.execute(
            "SELECT total(json_array_length(signals)) FROM journal WHERE id > ?", (saved_id,)
        ).fetchone()

    def _newest(self, select: str) -> tuple[int, float]:
        return self.database.execute(f"{select} ORDER BY 1 DESC LIMIT 1").fetchone() or (0, 0.0)

    def append(self, signals: Sequence[Signal], at: float) -> None:
        """Store a batch. It is committed by the time this returns."""
        row = (at, _batch().dump_json(list(signals)).decode())
        cursor = self.database.execute("INSERT INTO journal (at, signals) VALUES (?, ?)", row)
        # Once the clock is set back, a checkpoint lets a seek tell the second pass from the first.
        self._unsaved += math.inf if at < self.last_at else len(signals)
        self._last_id, self.last_at = cursor.lastrowid or 0, at

    def checkpoint_if_due(self, facts: Facts) -> None:
        """Save `facts`, which must hold every batch so far, and prune what is too old to need."""
        # A large village saves less often, or its checkpoints would outweigh its journal.
        enough = max(SIGNALS_PER_CHECKPOINT, len(facts.services) + len(facts.jobs))
        if self._unsaved < enough and abs(self.last_at - self._saved_at) < DAY:
            return
        saved = zlib.compress(_facts().dump_json(facts), level=1)
        with self.database as database:
            database.execute("BEGIN IMMEDIATE")
            row = (self._last_id, self.last_at, saved)
            database.execute("INSERT OR REPLACE INTO checkpoints VALUES (?, ?, ?)", row)
            # By the earlier of two times, so that one wild reading of the clock prunes nothing.
            horizon = min(self.last_at, self._saved_at) - limits.JOURNAL_DAYS * DAY
            base, _ = _checkpoint_before(database, horizon)
            database.execute("DELETE FROM checkpoints WHERE journal_id < ?", (base,))
            database.execute("DELETE FROM journal WHERE id < ?", (base,))
            database.execute("DELETE FROM runs WHERE ended < ?", (horizon,))
            database.execute("DELETE FROM marks WHERE ended < ?", (horizon,))
        self._unsaved, self._saved_at = 0, self.last_at

    def facts_at(self, moment: float = math.inf) -> Facts:
        """The facts as they stood at a wall time, or by default after the last batch."""
        return fold_until(self.database, moment)[0]
