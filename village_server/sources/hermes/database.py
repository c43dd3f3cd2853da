"""Reading one of Hermes's SQLite files while Hermes writes it, and leaving no trace."""

import os
import sqlite3
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import TypeVar

from village_server.sources.base import UnreadableError
from village_server.sources.hermes.files import forbidden, is_there, stat_of

T = TypeVar("T")

PAUSES = (0.01, 0.03, 0.1, 0.3, 0.6, 0.0)  # After each try that fails.
BUSY_SECONDS = 0.2
# Takes no lock and makes no file, but does not see the write-ahead log.
AT_REST = "immutable=1"
# Sees the log, and does not write to its index. With no log there, SQLite would make one.
IN_USE = "mode=ro&readonly_shm=1"


def query(path: Path, read: Callable[[sqlite3.Connection], T]) -> T | None:
    """What `read` gives, or None with no such file. It may be called more than once."""
    for pause in PAUSES:
        if not is_there(path):
            return None
        before = _marks(path)
        _, log, journal = before
        with suppress(sqlite3.Error):
            if log is not None:
                return _read(path, IN_USE, read)
            if journal is None:
                result = _read(path, AT_REST, read)
                if _marks(path) == before:  # Otherwise a writer came, and it may be torn.
                    return result
        time.sleep(pause)
    for file in (path, _beside(path, "-wal"), _beside(path, "-shm")):
        if is_there(file) and not os.access(file, os.R_OK):
            raise forbidden(file)
    raise UnreadableError(
        "bad_reply",
        f"{path} cannot be read as a database. It must be on a local disk, in a folder that is "
        "mounted whole. If it is, try `hermes doctor`.",
    )


def columns_of(database: sqlite3.Connection, table: str) -> set[str]:
    """Empty with no such table. Hermes adds columns without raising its schema's version."""
    return {row[1] for row in database.execute(f"PRAGMA table_info({table})")}


def column_or_null(name: str, columns: set[str]) -> str:
    return name if name in columns else "NULL"


def _read(path: Path, options: str, read: Callable[[sqlite3.Connection], T]) -> T:
    address = f"{path.absolute().as_uri()}?{options}"
    with closing(sqlite3.connect(address, uri=True, timeout=BUSY_SECONDS)) as database:
        database.text_factory = lambda raw: raw.decode(errors="replace")
        database.execute("BEGIN")  # One snapshot for all the queries.
        return read(database)


def _beside(path: Path, suffix: str) -> Path:
    # SQLite follows a link, and keeps its other files by the real one.
    return Path(f"{os.path.realpath(path)}{suffix}")


def _marks(path: Path) -> list[tuple[int, int, int] | None]:
    """Of the database, its log and its journal: None for one that is absent or empty."""
    statuses = map(stat_of, (path, _beside(path, "-wal"), _beside(path, "-journal")))
    return [(s.st_ino, s.st_size, s.st_mtime_ns) if s and s.st_size else None for s in statuses]
