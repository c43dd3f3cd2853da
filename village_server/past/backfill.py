"""Indexes the rows that a Village wrote before the journal had an index."""

import asyncio
import sqlite3
import time

from village_server.facts.board import Board
from village_server.store.journal import first_moment, fold_until, rows_after
from village_server.store.scribe import Scribe

TURN = 0.005  # Seconds of work, after which signals and viewers go first.


async def index_old_rows(database: sqlite3.Connection) -> None:
    """It is done once. If it is cut short, the next start does it again."""
    found = database.execute("SELECT id, at FROM unindexed JOIN journal ON id = journal_id")
    if last := found.fetchone():
        await index_rows(database, *last)
    database.execute("DELETE FROM unindexed")


async def index_rows(database: sqlite3.Connection, last_id: int, last_at: float) -> None:
    began = first_moment(database) or last_at
    facts, id = fold_until(database, began)
    board = Board(facts, began)
    scribe = Scribe(database, facts, board.tables, began, until=last_at)
    pause_at = 0.0
    for row in rows_after(database, id):
        if row.id > last_id:
            break
        while facts.running and (due := board.next_deadline()) is not None and due < row.at:
            scribe.note(board.refresh({}, due), due)
        scribe.note(board.refresh(facts.apply(row.signals, row.at), row.at), row.at)
        if time.monotonic() > pause_at:
            scribe.write()
            await asyncio.sleep(0)
            pause_at = time.monotonic() + TURN
    scribe.write()
