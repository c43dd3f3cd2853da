"""Keeps the journal's index of runs and trouble, from what the board says has changed."""

import logging
import sqlite3
from collections.abc import Mapping, Sequence
from typing import Any

from village_server.facts.fold import Facts, source_id
from village_server.facts.marks import TABLES, What, event_of, name_of, outcome_of, trouble_of
from village_server.facts.views import Change, JobView, ServiceView, SourceView, Table, View

log = logging.getLogger(__name__)

Item = tuple[Table | None, str]
THE_VILLAGE: Item = (None, "")
Write = tuple[str, tuple[object, ...]]

ADD_RUN = """
    INSERT INTO runs VALUES (?1, ?2, ?3, ?4, ?5)
    ON CONFLICT (job, ended) DO UPDATE SET duration = ?3, outcome = ?4, tokens = ifnull(?5, tokens)
"""
ADD_MARK = "INSERT OR IGNORE INTO marks VALUES (?, ?, ?, ?, ?)"
END_MARK = "UPDATE marks SET ended = max(began, ?) WHERE began = ? AND what = ? AND item = ?"


class Scribe:
    """Anything may be written twice, so one that starts afresh mends what a kill left out."""

    def __init__(
        self,
        database: sqlite3.Connection,
        facts: Facts,
        tables: Mapping[Table, Mapping[str, Any]],
        now: float,
        until: float | None = None,
    ) -> None:
        """One that goes over old rows is told when they end, and leaves no trouble open."""
        self._database, self._facts, self._tables, self._until = database, facts, tables, until
        self._unwritten: list[Write] = []
        self._last = {
            (table, id): view for table in ("jobs", "storage") for id, view in tables[table].items()
        }
        self._open: dict[Item, tuple[What, float]] = {}
        if until is None:
            unended = database.execute("SELECT what, item, began FROM marks WHERE ended IS NULL")
            self._open = {(TABLES.get(what), id): (what, began) for what, id, began in unended}
        items = [(table, id) for table, views in tables.items() for id in views]
        for table, id in [*self._open, *items]:
            if table is not None:
                self._hear(table, id, tables[table].get(id), now, is_first=True)
        self.note((), now)

    def note(self, changes: Sequence[Change], at: float) -> None:
        for change in changes:
            self._hear(change.table, change.id, change.value, at)
        if self._facts.running or self._facts.stopped_at is None:
            self._set_trouble(THE_VILLAGE, None, "", at)
        else:
            self._set_trouble(THE_VILLAGE, "down", "", self._facts.stopped_at)

    def note_absence(self, since: float, until: float) -> None:
        self._unwritten.append((ADD_MARK, (since, "down", "", "", until)))

    def write(self) -> None:
        """A full disk must not stop the island. What is left unwritten goes with the next."""
        if not self._unwritten:
            return
        try:
            with self._database as database:
                database.execute("BEGIN IMMEDIATE")
                for statement, values in self._unwritten:
                    database.execute(statement, values)
        except sqlite3.Error as error:
            log.error("The history cannot be saved: %s.", error)
        else:
            self._unwritten.clear()

    def _hear(
        self, table: Table, id: str, new: View | None, at: float, is_first: bool = False
    ) -> None:
        old = self._last.pop((table, id), None)
        if new is not None and table in ("jobs", "storage"):
            self._last[table, id] = new
        if not self._is_out_of_sight(new):
            self._set_trouble((table, id), trouble_of(new), name_of(new) if new else "", at)
        if isinstance(new, JobView) and not self._add_run(None if is_first else old, new):
            return
        if new is not None and (event := event_of(old, new, at)):
            what, when = event
            self._unwritten.append((ADD_MARK, (when, what, id, name_of(new), when)))

    def _is_out_of_sight(self, view: View | None) -> bool:
        """Trouble neither begins nor ends while its source cannot be read."""
        if isinstance(view, ServiceView | JobView):
            source = self._tables["sources"].get(source_id(view.source, view.host or ""))
            return source is not None and source.fault is not None
        return isinstance(view, SourceView) and view.fault == "connecting"

    def _set_trouble(self, item: Item, what: What | None, name: str, at: float) -> None:
        was, began = self._open.get(item, (None, at))
        if what == was:
            return
        if was is not None:
            del self._open[item]
            self._unwritten.append((END_MARK, (at, began, was, item[1])))
        if what is not None:
            self._open[item] = what, at
            self._unwritten.append((ADD_MARK, (at, what, item[1], name, self._until)))

    def _add_run(self, old: JobView | None, new: JobView) -> bool:
        """Gives whether there was news of a run that has ended."""
        if new.ended_at is None:
            return False
        # A job's count is of its newest run, which may not be the one that has ended.
        has_begun_again = new.state == "running" or (new.started_at or 0) > new.ended_at
        is_known = old is not None and old.ended_at == new.ended_at
        if old and is_known and (has_begun_again or _results(old) == _results(new)):
            return False
        tokens = (old and old.tokens) if has_begun_again else new.tokens
        row = (new.id, new.ended_at, new.duration, outcome_of(new), tokens)
        self._unwritten.append((ADD_RUN, row))
        return True


def _results(job: JobView) -> tuple[object, ...]:
    return job.duration, outcome_of(job), job.tokens
