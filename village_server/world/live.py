"""Drives a village in real time: its timer, its sources and its viewers."""

import asyncio
import logging
import math
import secrets
import sqlite3
import traceback
from collections.abc import Callable, Coroutine, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from village_server.desk.desk import Desk
from village_server.desk.pushes.courier import Courier
from village_server.errors import StorageError
from village_server.signals.kinds import (
    Container,
    Signal,
    SourceHealth,
    SourceRemoved,
    VillageStarted,
    VillageStopped,
)
from village_server.sources.base import Source
from village_server.stream.hub import Hub, Viewer
from village_server.vocabulary import SourceKind
from village_server.world.village import Village

if TYPE_CHECKING:
    from village_server.world.tuning.tuner import Tuner

log = logging.getLogger(__name__)

# What was just published is given this long to reach the sockets before any walk is planned.
BREATH = 0.004
RESTART_SOURCE_AFTER = 5.0
CHECK_EVERY = 60.0

Errand = Callable[[], Coroutine[None, None, None]]


def _listed(sources: Sequence[Source]) -> tuple[tuple[SourceKind, str], ...]:
    """Our own machine needs no connecting to, so it is not among the sources that are listed."""
    return tuple((source.kind, source.name) for source in sources if source.kind != "local")


class LiveVillage:
    def __init__(
        self, village: Village, sources: Sequence[Source] = (), desk: Desk | None = None
    ) -> None:
        self.village, self.desk = village, desk
        self.tuner: Tuner | None = None
        self.courier = Courier(desk, lambda text: village.names.shown(text)) if desk else None
        self.check_every = self._checks_by_proxy()
        # Each runs, beside the sources, for as long as the village does.
        self.errands: list[Errand] = []
        # So do these, but like the sources they begin again when their settings change.
        self.rounds: list[Errand] = []
        if self.courier is not None:
            self.rounds += [self.courier.deliver, self.courier.beat]
        self.hub = Hub(village.snapshot)
        self.watched = asyncio.Event()
        self._sources = sources
        self._tasks: list[asyncio.Task[None]] = []
        self._timer: asyncio.TimerHandle | None = None
        self._due = math.inf

    def record(self, signals: Sequence[Signal]) -> None:
        try:
            self.village.record(signals)
        except sqlite3.Error as error:
            raise StorageError(f"The journal cannot be written: {error}.") from None
        self.stir()

    def wake(self, resident: str) -> None:
        self.village.wake(resident)
        self.stir()

    def containers(self, host: str, removed_too: bool = False) -> list[Container]:
        return self.village.facts.containers(host, removed_too)

    def watch(self, sources: Sequence[Source]) -> None:
        """These replace the sources at the next `restart_rounds`."""
        before, after = _listed(self._sources), _listed(sources)
        gone = [SourceRemoved(source=s[0], name=s[1]) for s in before if s not in after]
        new = [
            SourceHealth(source=s[0], name=s[1], fault="connecting")
            for s in after
            if s not in before
        ]
        self.record([*gone, *new])
        self._sources = sources

    def retune_pushes(self) -> None:
        self.check_every = self._checks_by_proxy()
        if self.courier is not None:
            self.courier.retune()

    def _checks_by_proxy(self) -> float | None:
        return CHECK_EVERY if self.desk and self.desk.settings.ntfy else None

    def restart_rounds(self) -> None:
        """A source carries on from the facts, so one that has not changed shows no break."""
        for task in self._tasks:
            task.cancel()
        work = [*map(self._keep_running, self._sources), *(begin() for begin in self.rounds)]
        if self.village.teller and (muse := self.village.teller.muse):
            work.append(muse.run())
        self._tasks = [asyncio.create_task(each) for each in work]

    @contextmanager
    def running(self) -> Iterator[None]:
        if self.desk is not None:
            self.desk.on_stir = self.stir
        self.record([VillageStarted(sources=_listed(self._sources))])
        self.restart_rounds()
        errands = [asyncio.create_task(errand()) for errand in self.errands]
        try:
            yield
        finally:
            for task in (*self._tasks, *errands):
                task.cancel()
            if self._timer is not None:
                self._timer.cancel()
            if self.desk is not None:
                self.desk.on_stir = lambda: None
            self.village.record([VillageStopped()])

    @contextmanager
    def viewer(self) -> Iterator[Viewer]:
        """The stage and every poll run from the first viewer's arrival until the last has gone."""
        if not self.hub.viewers:
            self._open_show()
            self.watched.set()
        viewer = self.hub.join()
        try:
            yield viewer
        finally:
            self.hub.viewers.remove(viewer)
            if not self.hub.viewers:
                self.watched.clear()
                self.village.close_show()

    @contextmanager
    def between_shows(self) -> Iterator[None]:
        """For a change to what cues are made of. Each viewer then starts from a new snapshot."""
        self.village.close_show()
        yield
        if self.hub.viewers:
            self._open_show()

    def _open_show(self) -> None:
        self.village.open_show(secrets.token_hex(4), self.hub.publish)
        self.hub.start_over()
        self.stir()

    def stir(self) -> None:
        """Set the timer, since something may now be due sooner than it was."""
        loop = asyncio.get_running_loop()
        for_desk = self.desk.seconds_to_wake() if self.desk else math.inf
        due = loop.time() + max(min(self.village.seconds_to_wake(), for_desk), BREATH)
        # The timer is only ever brought forward, so a flood of signals cannot put it off.
        if due < self._due:
            if self._timer is not None:
                self._timer.cancel()
            self._timer, self._due = loop.call_at(due, self._wake), due

    def _wake(self) -> None:
        self._due = math.inf
        try:
            self.village.advance()
            if self.desk is not None:
                self.desk.advance()
        except sqlite3.Error as error:  # The desk keeps its work, and tries again.
            log.error("The database cannot be written: %s.", error)
        finally:
            self.stir()

    async def _keep_running(self, source: Source) -> None:
        """A source that breaks must read as unreachable, and never leave its last word standing."""
        while True:
            try:
                await source.run(self)
            except Exception as error:
                # The error's own text may quote what the source was reading.
                where = "".join(traceback.format_tb(error.__traceback__))
                log.error("Source %s broke with %s\n%s", source.name, type(error).__name__, where)
            broken = [SourceHealth(source=source.kind, name=source.name, fault="broken")]
            try:
                self.record(broken)
            except StorageError:
                self.village.record_unsaved(broken)
            await asyncio.sleep(RESTART_SOURCE_AFTER)
