"""A data folder as one zip file: the database, `village.toml` and the owner's souls."""

import os
import re
import shutil
import sqlite3
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

from village_server.errors import VillageError
from village_server.store.database import FILE_NAME, check_database, data_lock, read_only

FOLDER = "backups"
CONFIG, SOULS = "village.toml", "souls"
MEMBER = re.compile(r"village\.db|village\.toml|souls/[^/]+\.toml", re.IGNORECASE)
# All that a restore takes the place of. A log left beside another database would damage it.
REPLACED = (f"{FILE_NAME}-shm", f"{FILE_NAME}-wal", FILE_NAME, CONFIG, SOULS)


@contextmanager
def _scratch(beside: Path) -> Iterator[Path]:
    """Private, and on the same disk, so that a rename finishes the work."""
    with tempfile.TemporaryDirectory(dir=beside, prefix=".village-") as name:
        yield Path(name)


def back_up(folder: Path, target: Path) -> None:
    """The server may be running. `target` appears whole or not at all."""
    if not (folder / FILE_NAME).exists():
        raise VillageError(f"There is no village in {folder}. Check --data.")
    if target.exists() and not _is_backup(target):
        raise VillageError(f"{target} exists, and is no backup of a village. Give a new file.")
    try:
        with _scratch(target.parent) as scratch:
            _copy_database(folder, scratch)
            _pack(folder, scratch).replace(target)
    except OSError as error:
        raise VillageError(f"{target} cannot be written: {error.strerror}.") from None
    except sqlite3.Error as error:
        raise VillageError(f"{folder / FILE_NAME} cannot be backed up: {error}.") from None


def _copy_database(folder: Path, scratch: Path) -> None:
    with read_only(folder) as live, closing(sqlite3.connect(scratch / FILE_NAME)) as copy:
        live.backup(copy)
        # A good backup must never be replaced by one of a damaged file.
        (verdict,) = copy.execute("PRAGMA quick_check(1)").fetchone()
    if verdict != "ok":
        raise sqlite3.DatabaseError("it is damaged")


def _pack(folder: Path, scratch: Path) -> Path:
    packed = scratch / "backup.zip"
    packed.touch(mode=0o600)
    with packed.open("wb") as file:
        with zipfile.ZipFile(
            file, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False
        ) as archive:
            archive.write(scratch / FILE_NAME, FILE_NAME)
            for path in (folder / CONFIG, *sorted(folder.glob(f"{SOULS}/*"))):
                name = path.relative_to(folder).as_posix()
                if MEMBER.fullmatch(name) and path.is_file():
                    archive.write(path, name)
        file.flush()
        os.fsync(file.fileno())
    return packed


def _is_backup(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return FILE_NAME in archive.namelist()
    except (OSError, zipfile.BadZipFile):
        return False


def restore(source: Path, folder: Path) -> Path | None:
    """Gives the folder to which whatever was there before has been moved."""
    with data_lock(folder, "serve"), data_lock(folder, "migrate", wait=True):
        try:
            with _scratch(folder) as scratch:
                _unpack(source, scratch)
                kept = _move_aside(folder)
                for name in (CONFIG, SOULS, FILE_NAME):
                    if (scratch / name).exists():
                        (scratch / name).rename(folder / name)
        except OSError as error:
            raise VillageError(f"{source} cannot be restored: {error.strerror}.") from None
    return kept


def _unpack(source: Path, scratch: Path) -> None:
    try:
        with zipfile.ZipFile(source) as archive:
            members = [item for item in archive.infolist() if MEMBER.fullmatch(item.filename)]
            if sum(item.file_size for item in members) > shutil.disk_usage(scratch).free:
                raise VillageError(f"There is no room in {scratch.parent} to unpack {source}.")
            for item in members:
                Path(archive.extract(item, scratch)).chmod(0o600)
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError):
        raise VillageError(f"{source} is damaged, or is no backup of a village.") from None
    if not (scratch / FILE_NAME).exists():
        raise VillageError(f"{source} is no backup of a village: it has no {FILE_NAME}.")
    if (scratch / FILE_NAME).stat().st_size == 0:
        raise VillageError(f"The database in {source} is empty.")
    check_database(scratch, called=f"The database in {source}")


def _move_aside(folder: Path) -> Path | None:
    present = [name for name in REPLACED if os.path.lexists(folder / name)]
    if not present:
        return None
    kept = Path(tempfile.mkdtemp(dir=_own_backups(folder), prefix=f"before-restore-{_today()}-"))
    for name in present:
        (folder / name).rename(kept / name)
    return kept


def before_upgrade(folder: Path, version: int) -> None:
    back_up(folder, _own_backups(folder) / f"before-upgrade-{_today()}-format-{version}.zip")


def _own_backups(folder: Path) -> Path:
    (folder / FOLDER).mkdir(mode=0o700, exist_ok=True)
    return folder / FOLDER


def _today() -> str:
    return f"{datetime.now(UTC):%Y-%m-%d}"
