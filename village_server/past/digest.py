"""What the index holds of one stretch of time, summed up for the Gazette and the reel."""

import sqlite3
from typing import NamedTuple

from village_server.past.marks import RANKS, Mark, Stretch, downtime, is_being_indexed
from village_server.store.journal import first_moment

# Whatever was still going on at its start counts too. The other columns are those of the latest.
MARKS = """
    SELECT max(began), what, item, name, ended, count(*) FROM marks
    WHERE began < ?2 AND (ended IS NULL OR ended >= ?1) AND what != 'down' GROUP BY what, item
"""
# These are over in an instant, but count until a later run has gone well.
EARLIER = """
    SELECT * FROM (
        SELECT max(began) AS latest, what, item, name, ended FROM marks
        WHERE began < ?1 AND what IN ('failed', 'undelivered', 'errors') GROUP BY item
    )
    WHERE NOT EXISTS (SELECT 1 FROM runs WHERE job = item AND ended > latest AND ended < ?1)
"""
# With the `+`, each job's runs are read in order from the table, and not one by one by the index.
WORK = """
    SELECT job, count(*), sum(outcome != 'ok'), total(tokens), max(duration), ended, outcome = 'ok'
    FROM runs WHERE +ended >= ? AND +ended < ? GROUP BY job
"""


class Repeated(NamedTuple):
    last: Mark
    times: int


class Work(NamedTuple):
    job: str
    runs: int
    failures: int
    tokens: float
    longest: float | None
    ended: float  # This and the next are of the longest run.
    went_well: bool


class Digest(NamedTuple):
    since: float
    until: float
    earliest: float
    marks: list[Repeated]  # The gravest first.
    earlier: list[Mark]  # Not known to have been mended by its start.
    work: list[Work]  # The longest first.
    downtime: list[Stretch]
    is_being_indexed: bool


def digest(since: float, until: float, database: sqlite3.Connection) -> Digest:
    between = since, until
    marks = [Repeated(Mark(*row), times) for *row, times in database.execute(MARKS, between)]
    work = map(Work._make, database.execute(WORK, between))
    return Digest(
        since,
        until,
        earliest=first_moment(database) or until,
        marks=sorted(marks, key=lambda each: (RANKS[each.last.what], -each.last.began)),
        earlier=[Mark(*row) for row in database.execute(EARLIER, (since,))],
        work=sorted(work, key=lambda each: -(each.longest or 0)),
        downtime=downtime(database, since, until),
        is_being_indexed=is_being_indexed(database),
    )
