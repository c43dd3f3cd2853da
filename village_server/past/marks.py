"""The index's marks, and how each is put into words."""

import sqlite3
from typing import Literal, NamedTuple

from village_server.facts.marks import GOOD_NEWS, What
from village_server.facts.names import Names
from village_server.model import Model

Mood = Literal["bad", "warning", "unknown", "well"]

# The gravest first. `{}` is the name.
WORDS: dict[What, tuple[str, Mood]] = {
    "errors": ("Errors were found on {}", "bad"),
    "crashed": ("{} crashed", "bad"),
    "restarting": ("{} went down and restarted", "bad"),
    "failed": ("{} failed", "bad"),
    "undelivered": ("{} was not delivered", "bad"),
    "unscheduled": ("The scheduler of {} stopped", "bad"),
    "overdue": ("{} did not start on time", "warning"),
    "unhealthy": ("{} turned unhealthy", "warning"),
    "needs_you": ("{} called for you", "warning"),
    "unreadable": ("{} could not be read", "unknown"),
    "lost": ("Word of {} was lost", "unknown"),
    "silent": ("{} stopped reporting", "unknown"),
    "quiet": ("{} went quiet", "unknown"),
    "tests_failed": ("Tests failed: {}", "warning"),
    "down": ("The Village was not running", "unknown"),
    "release": ("Released: {}", "well"),
    "checked": ("The check of {} ended", "well"),
    "merge": ("Merged: {}", "well"),
    "order": ("New order: {}", "well"),
}
RANKS = {what: rank for rank, what in enumerate(WORDS)}
# For SQL.
IS_TROUBLE = f"what NOT IN {(*GOOD_NEWS, 'down')}"


class Mark(NamedTuple):
    """A row of the index. Its item and name are the real ones."""

    began: float
    what: What
    item: str
    name: str
    ended: float | None

    @property
    def mood(self) -> Mood:
        return WORDS[self.what][1]

    def said(self, names: Names) -> str:
        words = WORDS[self.what][0]
        return words.format(names.shown(self.name)) if self.name else words.removesuffix(": {}")


class Happening(Model):
    at: float
    text: str
    mood: Mood


class Stretch(Model):
    since: float
    until: float


def downtime(database: sqlite3.Connection, since: float, until: float) -> list[Stretch]:
    found = database.execute(
        """
        SELECT max(began, ?1), min(ended, ?2) FROM marks
        WHERE what = 'down' AND began < ?2 AND ended > ?1 ORDER BY began
        """,
        (since, until),
    )
    return [Stretch(since=began, until=ended) for began, ended in found]


def is_being_indexed(database: sqlite3.Connection) -> bool:
    return database.execute("SELECT 1 FROM unindexed").fetchone() is not None
