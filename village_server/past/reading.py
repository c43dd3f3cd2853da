"""Long reads of the journal, made where they hold up neither signals nor viewers."""

import asyncio
import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import TypeVar

from village_server.errors import NotFoundError
from village_server.world.village import Village

Result = TypeVar("Result")


def database_of(village: Village) -> sqlite3.Connection:
    if village.journal is None:
        raise NotFoundError("This village keeps no journal, and so has no past.")
    return village.journal.database


async def read_aside(village: Village, read: Callable[[sqlite3.Connection], Result]) -> Result:
    """In a thread, by a connection that cannot write and sees the journal as of one instant."""
    database = database_of(village)
    _, _, file = database.execute("PRAGMA database_list").fetchone()
    if not file:  # The demo's is in memory, and small.
        return read(database)

    def aside() -> Result:
        with closing(sqlite3.connect(f"{Path(file).as_uri()}?mode=ro", uri=True)) as own:
            own.execute("BEGIN")
            return read(own)

    return await asyncio.to_thread(aside)
