"""Opening the data folder's SQLite file, and bringing it up to date."""

import fcntl
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from pydantic import ValidationError

from village_server.errors import VillageError

MIGRATIONS = sorted(Path(__file__).with_name("migrations").glob("*.sql"))
FILE_NAME = "village.db"
# Our own writes take milliseconds, and the server stands still for as long as it waits.
LOCK_PATIENCE = 0.5
RESTORE_IT = " Use `village restore`, or move it away to start afresh."


@contextmanager
def data_lock(folder: Path, name: str, wait: bool = False) -> Iterator[None]:
    """Hold one of the data folder's locks. The kernel lets go of it if the process dies."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        file = (folder / f"{name}.lock").open("a")
    except OSError as error:
        raise VillageError(f"The data folder {folder} cannot be used: {error.strerror}.") from None
    with file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX if wait else fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise VillageError(f"Another Village is already using {folder}.") from None
        yield


def open_database(folder: Path) -> sqlite3.Connection:
    path = folder / FILE_NAME
    # `village key` may open the file at the same moment as the server.
    with data_lock(folder, "migrate", wait=True), ExitStack() as on_failure:
        try:
            if not path.exists():
                path.touch(mode=0o600)
            database = sqlite3.connect(path, timeout=LOCK_PATIENCE, isolation_level=None)
            on_failure.callback(database.close)
            _migrate(database, path)
            on_failure.pop_all()
        except (sqlite3.Error, OSError) as error:
            raise VillageError(f"{path} cannot be opened: {error}.") from None
    return database


def database_in_memory() -> sqlite3.Connection:
    database = sqlite3.connect(":memory:", isolation_level=None)
    _migrate(database, Path())
    return database


@contextmanager
def serving_database(folder: Path) -> Iterator[sqlite3.Connection]:
    """For the one server. All of the file is checked before any of it is written."""
    with data_lock(folder, "serve"):
        check_database(folder)
        with closing(open_database(folder)) as database:
            try:
                yield database
            except sqlite3.Error as error:
                raise VillageError(f"{folder / FILE_NAME} cannot be used: {error}.") from None
            except (zlib.error, ValidationError):
                raise VillageError(f"{folder / FILE_NAME} has a damaged row.{RESTORE_IT}") from None


def read_only(folder: Path) -> closing[sqlite3.Connection]:
    address = (folder / FILE_NAME).absolute().as_uri()
    return closing(sqlite3.connect(f"{address}?mode=ro", uri=True))


def check_database(folder: Path, called: str | None = None) -> None:
    """Read the whole file, if there is one, and change nothing."""
    path = folder / FILE_NAME
    if not path.exists():
        return
    try:
        with read_only(folder) as database:
            _version(database, called or path)
            (verdict,) = database.execute("PRAGMA quick_check(1)").fetchone()
    except sqlite3.OperationalError as error:  # No sign of damage: rights, or a full disk.
        raise VillageError(f"{called or path} cannot be opened: {error}.") from None
    except sqlite3.Error as error:
        verdict = str(error)
    if verdict != "ok":
        advice = "" if called else RESTORE_IT
        raise VillageError(f"{called or path} cannot be read ({verdict.splitlines()[-1]}).{advice}")


def _version(database: sqlite3.Connection, called: Path | str) -> int:
    version: int = database.execute("PRAGMA user_version").fetchone()[0]
    if version > len(MIGRATIONS):
        raise VillageError(f"{called} was written by a newer Village. Upgrade to open it.")
    if version == 0 and database.execute("SELECT 1 FROM sqlite_schema").fetchone():
        raise VillageError(f"{called} is some other program's database.")
    return version


def _migrate(database: sqlite3.Connection, path: Path) -> None:
    version = _version(database, path)
    if 0 < version < len(MIGRATIONS):
        from village_server.store.backups import before_upgrade

        before_upgrade(path.parent, version)
    # A commit then survives the death of the process; a power cut may lose the last few.
    database.execute("PRAGMA journal_mode = WAL")
    database.execute("PRAGMA synchronous = NORMAL")
    database.execute("PRAGMA foreign_keys = ON")
    if scripts := " ".join(script.read_text() for script in MIGRATIONS[version:]):
        # All or none, so that an upgrade that is cut off leaves a file that the old code opens.
        database.executescript(
            f"BEGIN IMMEDIATE; {scripts} PRAGMA user_version = {len(MIGRATIONS)}; COMMIT;"
        )


def install_identity(database: sqlite3.Connection) -> tuple[bytes, str]:
    """This data folder's secret for aliases, and a public id that tells it from its neighbours."""
    secret, id = database.execute("SELECT alias_secret, id FROM install").fetchone()
    return secret, id
