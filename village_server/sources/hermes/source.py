"""The Hermes source: read the home, tell what changed, and sleep until something may have."""

import asyncio
import logging
import time
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path

from village_server.errors import LimitError
from village_server.signals.kinds import SourceHealth
from village_server.sources.base import Outlet, UnreadableError
from village_server.sources.hermes import layout
from village_server.sources.hermes.alarms import Alarms
from village_server.sources.hermes.home import Home, Memory, read_home
from village_server.sources.hermes.names import CHAT
from village_server.sources.hermes.news import news
from village_server.vocabulary import Fault, SourceKind

log = logging.getLogger(__name__)

POLL_EVERY = 10.0  # While watched, for file systems that give no change notices.
# A commit shows only once its log is synced, and nothing gives notice of that. So the last
# change to a database is followed by a read after each of these pauses.
CONFIRMATIONS = (0.4, 3.0)
FIRST_RETRY, LONGEST_RETRY = 1.0, 60.0  # A folder that cannot be read cannot be watched.
HUNG_AFTER = 20.0
MOST_IDS_NAMED = 20


class HermesSource:
    kind: SourceKind = "hermes"

    def __init__(
        self,
        name: str,
        home: Path,
        names: Mapping[str, str] | None = None,
        timeouts: Mapping[str, float] | None = None,
    ) -> None:
        self.name, self._path = name, home.absolute()
        self._names = names or {}
        self._timeouts = {job.casefold(): limit for job, limit in (timeouts or {}).items()}
        self._told: Home | None = None
        self._fault: Fault | None = "connecting"

    def check(self) -> str:
        home = read_home(self._path, time.time(), Memory(self._names, self._timeouts))
        if not any((self._path / name).exists() for name in ("cron", "state.db", "config.yaml")):
            remedy = f"{self._path} has no cron/, state.db or config.yaml. Name Hermes's home."
            raise UnreadableError("missing", remedy)
        return _summary(home)

    async def run(self, outlet: Outlet) -> None:
        self._told, self._fault = None, "connecting"
        alarms = Alarms()
        # A thread of its own, so that a disk that hangs holds up no other source.
        worker = ThreadPoolExecutor(1, self.name)
        poll = asyncio.create_task(_poll_while_watched(outlet, alarms))
        try:
            await self._follow(outlet, alarms, worker)
        finally:
            poll.cancel()
            alarms.close()
            worker.shutdown(wait=False)

    async def _follow(self, outlet: Outlet, alarms: Alarms, worker: ThreadPoolExecutor) -> None:
        in_worker = partial(asyncio.get_running_loop().run_in_executor, worker)
        memory = Memory(self._names, self._timeouts)
        confirmations = list(CONFIRMATIONS)
        retry = FIRST_RETRY
        while True:
            alarms.rung.clear()
            if alarms.database_changed:
                alarms.database_changed, confirmations = False, list(CONFIRMATIONS)
            hung = asyncio.get_running_loop().call_later(HUNG_AFTER, self._fail, outlet, "timeout")
            pauses = [confirmations.pop(0)] if confirmations else []
            try:
                # Watching first leaves no gap in which a change is neither read nor noticed.
                await alarms.watch_folders(await in_worker(layout.folders_to_watch, self._path))
                home = await in_worker(read_home, self._path, now := time.time(), memory)
                self._tell(outlet, home, now)
            except (UnreadableError, LimitError) as error:
                fault = error.fault if isinstance(error, UnreadableError) else "too_many"
                self._fail(outlet, fault)
                pauses.append(retry)
                retry = min(2 * retry, LONGEST_RETRY)
            else:
                retry = FIRST_RETRY
                if home.remedies:
                    pauses.append(LONGEST_RETRY)
                if home.next_change is not None:
                    pauses.append(home.next_change - time.time())
            finally:
                hung.cancel()
            alarms.watch_processes(memory.processes.alive)
            with suppress(TimeoutError):
                async with asyncio.timeout(min(pauses, default=None)):
                    await alarms.rung.wait()

    def _tell(self, outlet: Outlet, home: Home, now: float) -> None:
        if signals := news(self.name, self._told, home, now):
            outlet.record(signals)
        if self._fault is not None:
            log.info("Hermes home %s: readable", self.name)
        self._told, self._fault = home, None

    def _fail(self, outlet: Outlet, fault: Fault) -> None:
        if fault != self._fault:
            outlet.record([SourceHealth(source=self.kind, name=self.name, fault=fault)])
            log.info("Hermes home %s: %s", self.name, fault.replace("_", " "))
        self._told, self._fault = None, fault


async def _poll_while_watched(outlet: Outlet, alarms: Alarms) -> None:
    while True:
        await outlet.watched.wait()
        alarms.rung.set()
        await asyncio.sleep(POLL_EVERY)


def _summary(home: Home) -> str:
    jobs = len(home.jobs.keys() - {CHAT})
    scheduler = home.scheduler or "not seen"
    parts = [f"profiles: {home.profiles}, jobs: {jobs}, scheduler: {scheduler}."]
    if home.malformed:
        parts.append(f"Entries in jobs.json that are no job, or repeat an id: {home.malformed}.")
    if home.neutral:
        ids = ", ".join(home.neutral[:MOST_IDS_NAMED])
        more = ", …" if len(home.neutral) > MOST_IDS_NAMED else ""
        parts.append(
            f"Jobs with a neutral label, since their names may be from prompts: "
            f"{len(home.neutral)} ({ids}{more}). `hermes cron list` shows which is which. Name "
            f'each under [hermes_names] in village.toml, as in {home.neutral[0]} = "My name".'
        )
    parts += [f"Counts and chats are unknown: {remedy}" for remedy in home.remedies]
    return " ".join(parts)
