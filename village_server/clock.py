"""The three clocks. Everything that needs the time is handed a reading."""

import time
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from typing import Protocol

from village_server.model import Model

LEAST_JUMP = 60.0  # Of the wall clock. Anything less is drift.


class Now(Model):
    """One reading of all three clocks, in seconds."""

    wall: float  # Unix time, for facts and deadlines. It may jump.
    stage: float  # For cues: monotonic, always 1x, zero when the clock was made.
    calendar: float  # Unix time as the island lives it, for sun, timetable and story.
    calendar_rate: float  # Calendar seconds per stage second.
    utc_offset: float  # What to add to the calendar for the island's local time.

    @property
    def local(self) -> float:
        """The calendar in local time, so that a multiple of 86,400 is a midnight."""
        return self.calendar + self.utc_offset

    @property
    def hour(self) -> float:
        return self.local % 86_400 / 3_600


class Clock(Protocol):
    def now(self) -> Now: ...


def utc_offset_at(moment: float) -> float:
    return time.localtime(moment).tm_gmtoff


class LiveClock:
    """The machine's clocks. Given `at`, the calendar starts there instead of now."""

    def __init__(self, at: datetime | None = None) -> None:
        self._origin = time.monotonic()
        self._shift = at.timestamp() - time.time() if at else 0.0
        self._offset = at.utcoffset() if at else None

    def now(self) -> Now:
        wall = time.time()
        calendar = wall + self._shift
        offset = utc_offset_at(calendar) if self._offset is None else self._offset.total_seconds()
        stage = round(time.monotonic() - self._origin, 4)
        return Now(wall=wall, stage=stage, calendar=calendar, calendar_rate=1, utc_offset=offset)


@dataclass
class ScriptedClock:
    """A clock that moves only when `stage` is set, for tapes and simulations."""

    start: float
    calendar_rate: float = 1.0
    utc_offset: float = 0.0
    stage: float = 0.0

    def now(self) -> Now:
        return _reading(self.start, self.stage, self.calendar_rate, self.utc_offset)


@lru_cache(maxsize=1)  # Each moment of a simulation is read many times.
def _reading(start: float, stage: float, rate: float, offset: float) -> Now:
    calendar = start + stage * rate
    return Now(
        wall=start + stage, stage=stage, calendar=calendar, calendar_rate=rate, utc_offset=offset
    )
