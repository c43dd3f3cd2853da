"""Where things are in a Hermes home. Nothing else in it is ever opened."""

import os
import re
from contextlib import suppress
from pathlib import Path

from village_server.sources.base import UnreadableError
from village_server.sources.hermes.files import folders_in

# In each profile.
JOBS = "cron/jobs.json"
LEDGER = "cron/executions.db"
TICKED = "cron/ticker_heartbeat"
TICKED_WELL = "cron/ticker_last_success"
SESSIONS = "state.db"
GATEWAY = "gateway_state.json"
GATEWAY_PULSE = "state/gateway.heartbeat"  # Read for the gateway's start, and so not watched.
# At the root.
PROFILES = "profiles"
BOARDS = "kanban/boards"
BOARD = "kanban.db"

_DATABASES = [f"{name}{log}" for name in (LEDGER, SESSIONS, BOARD) for log in ("", "-wal")]
_WATCHED = [JOBS, TICKED, TICKED_WELL, GATEWAY, "cron", PROFILES, "kanban", BOARDS, *_DATABASES]
_WATCHED_NAMES = frozenset(Path(name).name for name in _WATCHED)
_PROFILE_NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,63}")


def profiles_of(home: Path) -> dict[str, Path]:
    """Each profile's folder by its name. The default profile is the home, and has no name."""
    named = [path for path in folders_in(home / PROFILES) if _PROFILE_NAME.fullmatch(path.name)]
    return {"": home} | {path.name: path for path in named}


def boards_of(home: Path) -> list[Path]:
    return [folder / BOARD for folder in (home, *folders_in(home / BOARDS))]


def folders_to_watch(home: Path) -> list[Path]:
    """Those that hold what is read, and those in which such a folder may appear."""
    folders = [home, home / PROFILES, home / "kanban", home / BOARDS]
    with suppress(UnreadableError):
        for profile in profiles_of(home).values():
            folders += [profile, profile / "cron"]
        folders += [board.parent for board in boards_of(home)]
    return [path for path in dict.fromkeys(folders) if os.path.isdir(path)]


def matters(changed: Path) -> bool:
    return changed.name in _WATCHED_NAMES or changed.parent.name in (PROFILES, "boards")


def is_database(path: Path) -> bool:
    return path.suffix in (".db", ".db-wal")
