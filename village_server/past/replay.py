"""A moment of the journal, played on from there on a stage of its own that writes nothing."""

import asyncio
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from village_server.clock import Clock, Now, utc_offset_at
from village_server.errors import NotFoundError
from village_server.facts.fold import Facts
from village_server.past.reading import database_of, read_aside
from village_server.store.journal import Row, first_moment, fold_until, rows_after
from village_server.world.live import LiveVillage
from village_server.world.village import Village

# It stays at least this far behind the present, so that a row is written before it is due.
LEAST_LAG = 1.0


class PastClock:
    """It keeps the present's stage time, and runs on from a wall time of the past."""

    def __init__(self, present: Clock, wall: float) -> None:
        self._present = present
        self.set(wall)

    def set(self, wall: float) -> None:
        now = self._present.now()
        self._origin = wall - now.stage
        # Summer time may have begun or ended since.
        self._shift = utc_offset_at(wall) - utc_offset_at(now.wall)

    def now(self) -> Now:
        now = self._present.now()
        wall = self._origin + now.stage
        calendar, offset = now.calendar + wall - now.wall, now.utc_offset + self._shift
        return now.model_copy(update={"wall": wall, "calendar": calendar, "utc_offset": offset})


class Replay(LiveVillage):
    def __init__(self, present: Village, moment: float, facts: Facts, last_row: int) -> None:
        self._present, self._clock = present, PastClock(present.clock, moment)
        self.last_row, self._last_at = last_row, moment
        self._rows: Iterator[Row] = iter(())
        self._next: Row | None = None
        # This machine's load is never stored, but one reading may have got into a checkpoint.
        facts.machines = {id: m for id, m in facts.machines.items() if m[0].source != "local"}
        super().__init__(Village(self._clock, facts=facts, names=present.names))
        self.village.setting = present.setting._replace(showcase=())

    @property
    def is_outdated(self) -> bool:
        """A name may have been hidden since it began."""
        return self.village.names is not self._present.names

    def film(self, star: str) -> None:
        """For a reel's scene, the director starts with the stage and keeps to one actor."""
        self.village.setting = self.village.setting._replace(star=star)
        self.village.count_stalkers(1)

    def take_next(self) -> float:
        """Take in the next row if it is due. Gives the seconds until there is more to do."""
        row = self._next = self._next or self._read_on()
        wall = self._clock.now().wall
        if row is None:
            return max(self._present.clock.now().wall - wall, LEAST_LAG)
        if row.at < self._last_at:  # The clock was set back then, and so is this one.
            self._clock.set(row.at)
        elif row.at > wall:
            return row.at - wall
        self._next, self.last_row, self._last_at = None, row.id, row.at
        self.village.record(row.signals, row.at)
        return 0.0

    def _read_on(self) -> Row | None:
        if row := next(self._rows, None):
            return row
        self._rows = rows_after(database_of(self._present), self.last_row)
        return next(self._rows, None)

    async def _play(self) -> None:
        while True:
            seconds = self.take_next()
            self.stir()
            await asyncio.sleep(seconds)

    @contextmanager
    def running(self) -> Iterator[None]:
        playing = asyncio.create_task(self._play())
        try:
            yield
        finally:
            playing.cancel()
            if self._timer is not None:
                self._timer.cancel()


def _open(present: Village, moment: float, database: sqlite3.Connection) -> Replay:
    earliest = first_moment(database)
    if earliest is None or moment < earliest:
        raise NotFoundError("The journal does not reach back to that moment.")
    return Replay(present, moment, *fold_until(database, moment))


async def seek(present: Village, moment: float) -> Replay:
    moment = min(moment, present.clock.now().wall - LEAST_LAG)
    return await read_aside(present, partial(_open, present, moment))
