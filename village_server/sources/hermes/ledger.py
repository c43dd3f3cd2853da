"""`executions.db`, which has a row for each attempt to run a job, from Hermes 0.19."""

import sqlite3
from collections import defaultdict
from typing import Any, NamedTuple

from village_server.sources.hermes.database import column_or_null, columns_of
from village_server.sources.hermes.jobs import Outcome
from village_server.sources.hermes.processes import Process, to_process
from village_server.sources.hermes.values import to_time

_WORTH_READING = """
    status IN ('claimed', 'running')
    OR rowid IN
    (SELECT max(rowid) FROM executions GROUP BY job_id, status IN ('completed', 'failed'))
"""
ENDINGS: dict[str, Outcome] = {"completed": "ok", "failed": "failed"}


class Run(NamedTuple):
    id: str
    status: str  # claimed, running, completed, failed; any other cannot be vouched for.
    began: float  # When it started, or until then, when it was claimed.
    ended: float | None = None
    outcome: Outcome | None = None
    by_ticker: bool = False
    process: Process | None = None


Ledger = dict[str, list[Run]]


def read_ledger(database: sqlite3.Connection) -> Ledger | None:
    """For each job, newest first: its last run to end, its last to be lost, and all still open."""
    columns = columns_of(database, "executions")
    if not columns:
        return None
    optional = ("source", "pid", "process_started_at", "delivery_outcome")
    rows = database.execute(
        "SELECT job_id, status, id, claimed_at, started_at, finished_at, "
        f"{', '.join(column_or_null(name, columns) for name in optional)} "
        f"FROM executions WHERE {_WORTH_READING} ORDER BY rowid DESC"
    )
    ledger: Ledger = defaultdict(list)
    for job, *row in rows:
        if run := _run(*row):
            ledger[str(job)].append(run)
    return dict(ledger)


def _run(*row: Any) -> Run | None:
    status, id, claimed, started, finished, source, pid, process_started, delivery = row
    began = to_time(started) or to_time(claimed)
    if began is None:
        return None
    outcome = ENDINGS.get(status)
    if outcome == "ok" and delivery == "failed":
        outcome = "undelivered"
    return Run(
        id=str(id),
        status=status,
        began=began,
        # The end of an `unknown` run is only the time at which Hermes noticed it.
        ended=to_time(finished) if outcome else None,
        outcome=outcome,
        by_ticker=source == "builtin",
        process=to_process(pid, process_started),
    )
