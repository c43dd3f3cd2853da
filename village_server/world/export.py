"""The exported demo's tape: the recorded season over a made-up server, or one moment alone."""

from collections.abc import Callable, Iterator
from datetime import datetime, timedelta, timezone
from pathlib import Path

from village_server import files
from village_server.clock import Now, ScriptedClock
from village_server.sources.programme import the_programme
from village_server.story.recorded import Season
from village_server.story.views import StorySoFar
from village_server.stream.messages import Message
from village_server.stream.tape import SeasonGuide, write_packed, write_tape
from village_server.world.demo import programmed_demo, recorded_demo
from village_server.world.telling.playback import Playback
from village_server.world.telling.storyteller import Storyteller

CALENDAR_RATE, MINUTES_A_DAY = 96, 15
# Nothing is read from this machine's clock or zone, which would say where it is.
ISLAND_ZONE = timezone(timedelta(hours=2))
FIRST_MORNING = datetime(2027, 5, 1, 11, tzinfo=ISLAND_ZONE)


class Export:
    def __init__(
        self, seed: int, at: datetime | None, moment: str | None, days: int | None
    ) -> None:
        at = at or FIRST_MORNING
        at = at.replace(tzinfo=at.tzinfo or ISLAND_ZONE)
        offset = (at.utcoffset() or timedelta()).total_seconds()
        self._clock = clock = ScriptedClock(round(at.timestamp()), CALENDAR_RATE, offset)
        self._story: Callable[[Now], StorySoFar]
        self._guide: Callable[[], SeasonGuide | None] = lambda: None
        if moment is None:
            season = Season.read(files.SEASON)
            days = days or len(season.days)
            playback = Playback(season, days, the_programme(), clock.now())
            self._recording = programmed_demo(seed, clock, the_programme(), playback.onto)
            self._story, self._guide = playback.so_far, playback.guide
        else:
            self._recording = recorded_demo(seed, clock, moment, is_filmed=True)
            self._story = (self._recording.village.teller or Storyteller(seed, clock.now())).so_far
        self.village = self._recording.village
        self.minutes = (days or 1) * MINUTES_A_DAY

    def write(self, folder: Path, on_minute: Callable[[], None] = lambda: None) -> None:
        """Beside each chunk goes the story as that leaves it, which a card may fetch."""

        def with_stories() -> Iterator[list[Message]]:
            for number, chunk in enumerate(self._recording.chunks(self.minutes)):
                story = self._story(self._clock.now())
                write_packed(folder, f"story-{number}", story.model_dump_json())
                on_minute()
                yield chunk

        write_tape(with_stories(), folder, self._guide)
