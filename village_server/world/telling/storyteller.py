"""Keeps one village's story. Until there is a viewer or a night to pass, it only listens."""

import json
import math
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, cast

from village_server.clock import Now
from village_server.facts.views import Change
from village_server.sky.place import Place
from village_server.story.shelf import Shelf
from village_server.story.terms import DAY, NIGHT_HOUR, SPEAKERS, Phrase, Speaker
from village_server.world.telling.carrying_on import carrying_on
from village_server.world.telling.hearsay import Hearsay
from village_server.world.telling.muse import Muse, Request

if TYPE_CHECKING:
    from village_server.story.story import Story
    from village_server.story.views import StorySoFar
    from village_server.world.telling.for_owner import StorySettings

HEARD = "heard"
HEARD_AGAIN_AFTER = 3_600.0


class Storyteller:
    def __init__(
        self,
        seed: int,
        now: Now,
        place: Place | None = None,
        shelf: Shelf | None = None,
        souls: Path | None = None,
        muse: Muse | None = None,
    ) -> None:
        self.muse = muse
        self._seed, self._place, self.souls = seed, place, souls
        self._shelf = shelf or Shelf()
        self._hearsay = Hearsay()
        self._story: Story | None = None
        self._heard = {cast(Phrase, k): json.loads(v or "0") for _, k, v in self._shelf.load(HEARD)}
        self._has_begun = any(self._shelf.load("calendar"))
        self._night, _ = _night_of(now)  # The last that was seen to.

    @contextmanager
    def story(self, now: Now) -> Iterator["Story"]:
        """If a change cannot be saved, the story goes back to what was."""
        # Imported here, so that a village that nobody has looked at never loads them.
        from village_server.stage.timetable import surroundings
        from village_server.story.story import Story

        try:
            if self._story is None:
                timetable = partial(surroundings, self._seed, self._place)
                self._story = Story(
                    self._shelf, self._seed, timetable, self._heard, now, self.souls
                )
                self._has_begun = True
            yield self._story
        except sqlite3.Error:
            self._story = None
            raise

    def so_far(self, now: Now) -> "StorySoFar":
        from village_server.story.views import story_so_far

        with self.story(now) as story:
            story.read_souls()
            story.catch_up(now)
            return story_so_far(story.state, story.library, story.hour_at(now))

    def for_owner(self, now: Now) -> "StorySettings":
        from village_server.world.telling.for_owner import story_settings

        with self.story(now) as story:
            story.read_souls()
            return story_settings(story, self.souls, self.muse.health() if self.muse else None)

    def notice(self, changes: Sequence[Change], now: Now) -> None:
        for phrase in self._hearsay.phrases(changes, now):
            self.hear(phrase, now)

    def hear(self, phrase: Phrase, now: Now) -> None:
        if abs(now.local - self._heard.get(phrase, -math.inf)) > HEARD_AGAIN_AFTER:
            self._heard[phrase] = now.local
            with carrying_on():
                self._shelf.save([(HEARD, phrase, json.dumps(now.local).encode())])

    def seconds_to_wake(self, now: Now) -> float:
        if not self._has_begun:
            return math.inf
        night, hours = _night_of(now)
        return 0.0 if night != self._night else (DAY - hours) * 3600 / now.calendar_rate

    def advance(self, now: Now) -> None:
        night, _ = _night_of(now)
        last, self._night = self._night, night
        if night != last and self._has_begun:
            with carrying_on(), self.story(now) as story:
                story.read_souls()
                story.catch_up(now)
                for who in SPEAKERS:
                    self.dream(who, now)

    def dream(self, who: Speaker, now: Now, is_a_check: bool = False) -> None:
        """Have the model write a resident's night afresh. Until it has, the template's stands."""
        from village_server.story.model.prompts import for_night
        from village_server.story.model.replies import NightDraft, read_night

        def keep(draft: NightDraft) -> None:
            with carrying_on(), self.story(now) as story:
                story.rewrite_night(who, draft)

        if self.muse is not None:
            with self.story(now) as story:
                prompt = for_night(story.state, who)
                read = partial(read_night, story.library, prompt)
            self.muse.dream(Request(prompt, read, keep, is_a_check))


def _night_of(now: Now) -> tuple[float, float]:
    """The number of the last night, and the hours since."""
    return divmod(now.local / 3600 - NIGHT_HOUR, DAY)
