"""What wakes the source: a file that changes, or a process that ends."""

import asyncio
import logging
import os
from contextlib import suppress
from pathlib import Path

from watchfiles import Change, awatch

from village_server.sources.hermes import layout
from village_server.sources.hermes.processes import Process

log = logging.getLogger(__name__)

GATHER_MS = 200  # Changes are handed over after one or two such steps.

Mark = tuple[int, ...] | None


class Alarms:
    def __init__(self) -> None:
        self.rung = asyncio.Event()
        self.database_changed = False
        self._folders: list[Path] = []
        self._notices: asyncio.Task[None] | None = None
        # Cancelling its task does not always stop the thread that `awatch` waits for.
        self._stop = asyncio.Event()
        self._has_failed = False
        self._marks: dict[Path, Mark] = {}
        self._exits: dict[Process, int] = {}

    async def watch_folders(self, folders: list[Path]) -> None:
        """From its return, no change in them is missed."""
        if folders == self._folders and self._notices and not self._notices.done():
            return
        self._stop.set()
        self._folders, self._marks, self._stop = folders, {}, asyncio.Event()
        self._notices = asyncio.create_task(self._follow(folders, self._stop)) if folders else None
        await asyncio.sleep(0)  # It subscribes in its first step.

    def watch_processes(self, processes: set[Process]) -> None:
        for process in self._exits.keys() - processes:
            self._let_go(process)
        for process in processes - self._exits.keys():
            # Only Linux can tell. Elsewhere, a death shows as the heartbeat goes stale.
            with suppress(AttributeError, OSError):
                self._exits[process] = os.pidfd_open(process.pid)
                asyncio.get_running_loop().add_reader(self._exits[process], self._ended, process)

    def close(self) -> None:
        self.watch_processes(set())
        self._stop.set()

    def _ended(self, process: Process) -> None:
        self._let_go(process)
        self.rung.set()

    def _let_go(self, process: Process) -> None:
        handle = self._exits.pop(process)
        asyncio.get_running_loop().remove_reader(handle)
        os.close(handle)

    async def _follow(self, folders: list[Path], stop: asyncio.Event) -> None:
        notices = awatch(
            *folders,
            stop_event=stop,
            watch_filter=None,
            recursive=False,
            debounce=GATHER_MS,
            step=GATHER_MS,
            rust_timeout=0,
            force_polling=False,
            ignore_permission_denied=True,
        )
        try:
            async for changes in notices:
                self._has_failed = False
                if any(how == Change.deleted and Path(path) in folders for how, path in changes):
                    self._folders = []  # A new folder of the same name must be watched anew.
                    self.rung.set()
                paths = {path for _, name in changes if layout.matters(path := Path(name))}
                if paths and (changed := await asyncio.to_thread(self._really_changed, paths)):
                    self.database_changed |= any(map(layout.is_database, changed))
                    self.rung.set()
        except (OSError, RuntimeError, ExceptionGroup) as error:
            # The next read tries again. Ringing each time would make a loop of that.
            if not self._has_failed:
                log.info("Change notices from Hermes's home stopped: %s", type(error).__name__)
                self.rung.set()
            self._has_failed = True

    def _really_changed(self, paths: set[Path]) -> list[Path]:
        """As root, SQLite sets the owner of each log that it opens, which is noticed too."""
        marks = {path: _mark(path) for path in paths}
        changed = [path for path, mark in marks.items() if mark != self._marks.get(path, ())]
        self._marks.update(marks)
        return changed


def _mark(path: Path) -> Mark:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_mode, status.st_uid
