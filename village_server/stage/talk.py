"""Performs a conversation: the speakers gather, say their lines in turn, and part."""

import math
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from typing import cast

from village_server.stage.book import Book
from village_server.stage.cues import Say, Tone
from village_server.stage.parts.residents import Residents
from village_server.stage.performer import Actor
from village_server.stage.voices import Voices
from village_server.story.content.scenes import Line
from village_server.story.terms import CHICKS, BenchStep, Speaker, Venue
from village_server.vocabulary import Resident

LOOK_EVERY, PAUSE, LINGER = 0.5, 0.35, 1.5
# Time enough for a tortoise to cross the island. They then begin, wherever they are.
LONGEST_GATHERING = 75.0
LONGEST_WAIT_FOR_CAMERA = 20.0  # A release takes nearly this long.

Words = list[tuple[Line, Tone]]


class Talk:
    def __init__(
        self,
        residents: Residents,
        actors: Mapping[str, Actor],
        voices: Voices,
        book: Book,
    ) -> None:
        self._residents, self._huddle = residents, residents.huddle
        self._actors, self._voices, self._book = actors, voices, book
        self.next_wake = math.inf
        self._begin: Callable[[], Words] | None = None
        self._begins_by = self._began = self._line_due = 0.0
        self._not_before = self._patience = 0.0
        self._lines: deque[tuple[Line, Tone]] = deque()
        # Each line of a bench step waits for the camera, if any. This tells whether it is there.
        self.is_watched: Callable[[float], bool] | None = None
        # What a camera needs to know: the conversation's number and step, and its latest line.
        self.number = self.line = 0
        self.step: BenchStep | None = None
        self.speaker: str | None = None
        self.is_climax = False

    @property
    def on_foot(self) -> list[Resident]:
        return list(self._huddle.spots)

    @property
    def is_on(self) -> bool:
        return self.next_wake < math.inf

    def gather(
        self,
        speakers: Sequence[Speaker],
        venue: Venue,
        begin: Callable[[], Words],
        now: float,
        step: BenchStep | None = None,
        not_before: float = 0.0,
        patience: float = LONGEST_WAIT_FOR_CAMERA,
    ) -> None:
        """`begin` gives the words once all are there. If work comes first, it is never called."""
        on_foot = [cast(Resident, who) for who in speakers if who != CHICKS]
        self._huddle.gather(on_foot, venue)
        self._begin, self._begins_by, self.next_wake = begin, now + LONGEST_GATHERING, now
        self._not_before, self._patience = not_before, patience
        self.number, self.step = self.number + 1, step
        self.line, self.speaker, self.is_climax = 0, None, False

    def gathered_at(self) -> float:
        """When the last of them gets there. Never, while one has still to find a way."""
        actors = (self._actors[who] for who in self._huddle.spots)
        last = max([self._not_before, *map(self._huddle.arrival_of, actors)])
        return min(last, self._began) if self.line else last

    def advance(self, now: float) -> None:
        if now < self.next_wake:
            return
        self.next_wake = now + LOOK_EVERY
        if any(map(self._residents.duty, self._huddle.spots)):
            self._end()
        elif self._begin is not None:
            if now >= self._begins_by or self._may_go_on(self.gathered_at(), now):
                begin, self._begin = self._begin, None
                self._lines = deque(begin())
                self._began = self._line_due = now
        elif not self._lines:
            self._end()
        elif self._may_speak(self._lines[0][0].speaker, now):
            line, tone = self._lines.popleft()
            self._huddle.give_word(line.speaker)
            self.line, self.speaker, self.is_climax = self.line + 1, line.speaker, tone == "reveal"
            self.next_wake = self._line_due = self._voices.recite(line, tone, now) + (
                PAUSE if self._lines else LINGER
            )

    def call_off(self) -> None:
        """Only while they are still on their way, so that nothing has been said or saved."""
        if self._begin is not None:
            self._end()

    def _may_speak(self, speaker: str, now: float) -> bool:
        return not self._has_news(speaker, now) and self._may_go_on(self._line_due, now)

    def _may_go_on(self, due: float, now: float) -> bool:
        waited = now - due
        if self.step is None or self.is_watched is None:
            return waited >= 0
        return waited >= (0 if self.is_watched(now) else self._patience)

    def _has_news(self, speaker: str, now: float) -> bool:
        """Real news is never talked over."""
        speech = self._book.playing(speaker, "speech", now)
        return isinstance(speech, Say) and bool(speech.fact)

    def _end(self) -> None:
        self._huddle.break_up()
        self._begin, self.next_wake = None, math.inf
        self._lines.clear()
