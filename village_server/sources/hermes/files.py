"""Reading a file or a folder, and saying what to do when that fails."""

import json
import os
import pwd
import stat
from pathlib import Path

from village_server.sources.base import UnreadableError

LARGEST_FILE = 32_000_000


def stat_of(path: Path) -> os.stat_result | None:
    """None if there is no such file, which is usual: Hermes makes each on first use."""
    try:
        return path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise unreadable(path, error) from None


def is_there(path: Path) -> bool:
    """Whether a file exists. A pipe in its place is refused, since opening one waits for ever."""
    status = stat_of(path)
    if status is not None and not stat.S_ISREG(status.st_mode):
        raise UnreadableError("bad_reply", f"{path} must be a plain file.")
    return status is not None


def read_text(path: Path) -> str | None:
    if not is_there(path):
        return None
    try:
        with path.open("rb") as file:
            if os.fstat(file.fileno()).st_size > LARGEST_FILE:
                raise UnreadableError("too_many", f"{path} is over {LARGEST_FILE:,} bytes.")
            return file.read().decode("utf-8-sig", errors="replace")
    except FileNotFoundError:
        return None
    except OSError as error:
        raise unreadable(path, error) from None


def parse_json(text: str, path: Path) -> object:
    try:
        # Hermes itself accepts raw control characters in strings.
        return json.loads(text, strict=False)
    except (ValueError, RecursionError):
        raise UnreadableError("bad_reply", f"{path} is not JSON. Mend or restore it.") from None


def folders_in(path: Path) -> list[Path]:
    try:
        with os.scandir(path) as entries:
            return sorted(path / entry.name for entry in entries if entry.is_dir())
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise unreadable(path, error) from None


def unreadable(path: Path, error: OSError) -> UnreadableError:
    if isinstance(error, PermissionError):
        return forbidden(path)
    return UnreadableError("broken", f"{path} cannot be read: {error.strerror}.")


def forbidden(path: Path) -> UnreadableError:
    # The nearest thing that can be seen is the one that bars the way.
    barrier = next(place for place in (path, *path.absolute().parents) if os.path.exists(place))
    owner, me = barrier.stat().st_uid, os.geteuid()
    permission = "read and search" if barrier.is_dir() else "read"
    need = f"{_user(me)} needs {permission} permission on {barrier}"
    if owner == me:
        cure = f"Give it with: chmod u+rX {barrier}"
    elif barrier.parent.stat().st_uid == me:
        cure = f"It belongs to {_user(owner)}. Take it back with: sudo chown {me} {barrier}"
    else:
        cure = f"Run the Village as its owner, {_user(owner)}: Hermes undoes a chmod when it saves."
    return UnreadableError("forbidden", f"{need}. {cure}")


def _user(uid: int) -> str:
    try:
        return f"user {pwd.getpwuid(uid).pw_name} (uid {uid})"
    except KeyError:
        return f"user {uid}"
