"""A stretch of the journal as a row of bars, with its runs, trouble and downtime."""

import sqlite3
from itertools import pairwise

from village_server.facts.names import Names
from village_server.model import Model
from village_server.past.marks import (
    IS_TROUBLE,
    RANKS,
    Happening,
    Mark,
    Stretch,
    downtime,
    is_being_indexed,
)
from village_server.store.journal import first_moment

BARS = 72

RUNS = "SELECT count(*) FROM runs WHERE ended >= ? AND ended < ?"
# The first of each kind, and how many troubles of that kind there were.
MARKS = f"""
    SELECT min(began), what, item, name, ended, count(*) * ({IS_TROUBLE}) FROM marks
    WHERE began >= ? AND began < ? AND what != 'down' GROUP BY what
"""
LASTING = f"""
    SELECT began, ifnull(ended, ?2) FROM marks
    WHERE began < ?2 AND (ended IS NULL OR ended > max(began, ?1)) AND {IS_TROUBLE} ORDER BY began
"""


class Bar(Model):
    runs: int  # That ended in it.
    troubles: int  # That began in it.
    gravest: Happening | None


class Timeline(Model):
    since: float
    until: float
    earliest: float  # How far back the journal reaches.
    bars: list[Bar]  # Of equal length.
    troubled: list[Stretch]  # While anything was wrong.
    downtime: list[Stretch]
    is_being_indexed: bool  # Old runs and trouble are then still missing.


def timeline(names: Names, since: float, until: float, database: sqlite3.Connection) -> Timeline:
    step = (until - since) / BARS
    edges = pairwise(since + step * number for number in range(BARS + 1))
    return Timeline(
        since=since,
        until=until,
        earliest=first_moment(database) or until,
        bars=[_bar(database, names, between) for between in edges],
        troubled=_troubled(database, since, until, step / 4),
        downtime=downtime(database, since, until),
        is_being_indexed=is_being_indexed(database),
    )


def _bar(database: sqlite3.Connection, names: Names, between: tuple[float, float]) -> Bar:
    (runs,) = database.execute(RUNS, between).fetchone()
    kinds = {Mark(*row): count for *row, count in database.execute(MARKS, between)}
    mark = min(kinds, key=lambda mark: RANKS[mark.what], default=None)
    gravest = Happening(at=mark.began, text=mark.said(names), mood=mark.mood) if mark else None
    return Bar(runs=runs, troubles=sum(kinds.values()), gravest=gravest)


def _troubled(
    database: sqlite3.Connection, since: float, until: float, least_gap: float
) -> list[Stretch]:
    joined: list[list[float]] = []
    for began, ended in database.execute(LASTING, (since, until)):
        if joined and began < joined[-1][1] + least_gap:
            joined[-1][1] = max(joined[-1][1], ended)
        else:
            joined.append([began, ended])
    return [Stretch(since=max(began, since), until=min(ended, until)) for began, ended in joined]
