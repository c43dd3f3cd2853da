"""The story, in SQLite."""

import sqlite3
from collections.abc import Iterable

from village_server.story.shelf import Row, Shelf


class StoredShelf(Shelf):
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def load(self, table: str | None = None) -> Iterable[Row]:
        rows = self._database.execute("SELECT * FROM story WHERE name = ifnull(?, name)", (table,))
        return [(name, key, value.encode()) for name, key, value in rows]

    def save(self, rows: Iterable[Row]) -> None:
        with self._database as database:
            for name, key, value in rows:
                if not database.in_transaction:
                    database.execute("BEGIN IMMEDIATE")
                if value is None:
                    database.execute("DELETE FROM story WHERE name = ? AND key = ?", (name, key))
                else:
                    database.execute(
                        "REPLACE INTO story VALUES (?, ?, ?)", (name, key, value.decode())
                    )
