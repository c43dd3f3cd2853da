"""The sky as cues: each holds the next stretch of sun, moon and weather."""

from village_server.clock import Now
from village_server.sky.almanac import phase_of_day, sun_and_moon
from village_server.sky.place import Place, place_by_offset
from village_server.sky.weather import drizzle_at, mist_at
from village_server.stage.book import Book
from village_server.stage.cues import Sky, SkyKey

KEYS = 21
LONGEST_STEP = 20.0  # Stage seconds, which is fine enough for a drizzle to ease in.
MOST_CALENDAR_STEP = 300.0  # The sun moves about a degree in this time.
RENEW_BEFORE = 10.0


class Lighting:
    def __init__(self, book: Book, place: Place | None, seed: int, now: Now) -> None:
        self._book, self._seed = book, seed
        self._place = (place or place_by_offset(now.utc_offset)).rounded()
        self.renew_at = now.stage
        self.advance(now, start=now.stage - 1)

    def advance(self, now: Now, start: float | None = None) -> None:
        if now.stage < self.renew_at:
            return
        start = round(now.stage + 1 if start is None else start, 3)
        step = min(LONGEST_STEP, MOST_CALENDAR_STEP / now.calendar_rate)
        ahead = [start - now.stage + step * number for number in range(KEYS)]
        moments = [now.calendar + seconds * now.calendar_rate for seconds in ahead]
        bearings = sun_and_moon(self._place, moments)
        keys = [
            SkyKey(
                sun=sun,
                moon=moon,
                phase=phase_of_day(self._place, moment),
                mist=round(mist_at(self._seed, self._place, moment, sun[1]), 2),
                drizzle=round(drizzle_at(self._seed, now.wall + seconds), 2),
            )
            for seconds, moment, (sun, moon) in zip(ahead, moments, bearings, strict=True)
        ]
        self._book.issue(Sky, "sky", now.stage, start=start, end=None, step=step, keys=keys)
        self.renew_at = start + step * (KEYS - 1) - RENEW_BEFORE
