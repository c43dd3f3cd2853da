"""Performs a recorded season on a stage, to the exported demo's programme."""

import math
from collections import deque
from typing import NamedTuple

from village_server.clock import Now
from village_server.sources.programme import Programme
from village_server.stage.stage import Stage
from village_server.stage.talk import Words
from village_server.story.content.library import the_library
from village_server.story.recorded import Season
from village_server.story.state import Conversation
from village_server.story.terms import DAY
from village_server.story.views import StorySoFar
from village_server.stream.tape import BenchScene, SeasonGuide
from village_server.vocabulary import Resident
from village_server.world.telling.chatter import LOOK_EVERY, thought_in, words_of
from village_server.world.telling.guide import guide_to

FRESH_FOR = 12.0  # Hours. A conversation that finds no room on stage in this time is only read.
A_MINUTES_TALK = 3  # Conversations, at most.
A_TALK_TAKES = 55.0
WAIT_FOR_CAMERA = 3.0  # For each line on the bench. The programme cannot run late.


class Invitation(NamedTuple):
    at: float
    who: Resident
    pastime: str


class Playback:
    _stage: Stage

    def __init__(self, season: Season, days: int, programme: Programme, now: Now) -> None:
        """It plays the first `days`. The small hours after the last belong to that day."""
        self._season, self._days, self._programme = season, days, programme
        self._opened, self._now = now, now
        self._stories = deque(season.bench_stories())  # The next is first.
        self._steps: deque[Conversation] = deque()  # Of the bench story that is being told.
        self._on_bench: tuple[Conversation, float] | None = None  # A step, and when it began.
        self._bench: list[BenchScene] = []
        self._latest: deque[Conversation] = deque(maxlen=A_MINUTES_TALK)
        self._performed: set[int] = set()
        self._round = -programme.round  # When the one began whose bench story is yet to be told.
        self._invitations: deque[Invitation] = deque()
        self._plan_round()
        self._due = self._bench_begins = now.stage

    def onto(self, stage: Stage) -> "Playback":
        self._stage = stage
        return self

    def so_far(self, now: Now) -> StorySoFar:
        return self._season.so_far(self._hour(now), list(self._latest))

    def guide(self) -> SeasonGuide:
        day_seconds = DAY * 3600 / self._opened.calendar_rate
        return guide_to(self._season, self._days, day_seconds, self._opened.hour, self._bench)

    def next_wake(self) -> float:
        invited = self._invitations[0].at if self._invitations else math.inf
        return min(invited, math.inf if self._stage.talk.is_on else self._due)

    def advance(self, now: Now) -> None:
        self._now = now
        while self._invitations and now.stage >= self._invitations[0].at:
            _, who, pastime = self._invitations.popleft()
            self._stage.invite(who, pastime, self._programme.pastime_lasts, now)
        if self._stage.talk.is_on or now.stage < self._due:
            return
        self._due = now.stage + LOOK_EVERY
        if self._on_bench is not None:
            (step, began), self._on_bench = self._on_bench, None
            title = the_library().arcs[step.arc or ""].title
            self._bench.append(BenchScene(begins=began, ends=now.stage, arc=title, day=step.day))
        if now.stage >= self._round + self._programme.bench_gathers:
            self._steps = deque(self._stories[0])
            self._bench_begins = self._round + self._programme.bench_begins
            self._stories.rotate(-1)
            self._plan_round()
        conversation = self._steps[0] if self._steps else self._next_of_the_day(now)
        if conversation is not None:
            self._gather(conversation, now)

    def thought_of(self, actor: str, is_asleep: bool, now: Now) -> str:
        for about in self._season.residents_at(self._hour(now)):
            if about.who == actor:
                return thought_in(about.outlook, about.dream, is_asleep, now)
        return ""

    def hurry(self, now: Now) -> None:
        """A recording has no owner to whisper to it."""

    def ask_for_bench(self) -> None:
        """The programme says when, and not the camera."""

    def close(self) -> None:
        """No model is waited for."""

    def _plan_round(self) -> None:
        """The two who are to sit on the bench have their pastimes first."""
        programme, pair = self._programme, self._stories[0][0].speakers
        self._round += programme.round
        early, late = (self._round + after for after in programme.pastimes)
        players = programme.players.items()
        self._invitations += sorted(
            Invitation(early if who in pair else late, who, pastime) for who, pastime in players
        )

    def _hour(self, now: Now) -> float:
        hour = self._opened.hour + (now.calendar - self._opened.calendar) / 3600
        return min(hour, self._days * DAY - 0.01)

    def _are_free(self, conversation: Conversation) -> bool:
        return set(conversation.speakers).isdisjoint(self._stage.residents.busy())

    def _next_of_the_day(self, now: Now) -> Conversation | None:
        """The earliest that is fresh and whose speakers are free, an arc's before any other."""
        programme, hour = self._programme, self._hour(now)
        # Nobody is drawn into a talk that would run on into their pastime, or the bench story.
        soon = now.stage + A_TALK_TAKES
        if soon > self._round + programme.bench_gathers:
            return None
        engaged = {each.who for each in self._invitations if each.at < soon}
        fresh = [
            each
            for each in self._season.held_by(hour)
            if each.hour > hour - FRESH_FOR
            and each.number not in self._performed
            and engaged.isdisjoint(each.speakers)
        ]
        return min(filter(self._are_free, fresh), key=lambda each: not each.arc, default=None)

    def _gather(self, conversation: Conversation, now: Now) -> None:
        def begin() -> Words:
            self._latest.append(conversation)
            if self._steps:
                self._on_bench = self._steps.popleft(), self._now.stage
            else:
                self._performed.add(conversation.number)
            return words_of(conversation)

        self._stage.talk.gather(
            conversation.speakers,
            conversation.place,
            begin,
            now.stage,
            conversation.step,
            not_before=self._bench_begins,
            patience=WAIT_FOR_CAMERA,
        )
