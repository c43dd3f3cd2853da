"""A moment at which there may be a conversation: who is about, and what they know."""

import random
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from village_server.clock import Now
from village_server.story.content.library import Library
from village_server.story.content.souls import Soul, original
from village_server.story.state import State
from village_server.story.terms import (
    CHICKS,
    DAY,
    NEST,
    Phrase,
    Speaker,
    TimeOfDay,
    Venue,
    Weather,
    time_of_day,
)
from village_server.story.wording import retell


class Surroundings(NamedTuple):
    weather: Weather
    whereabouts: Mapping[Speaker, Venue]  # Of those who are awake.


Timetable = Callable[[Now], Surroundings]


def soul_of(state: State, who: Speaker) -> Soul:
    return state.edited_souls.get(who) or original(who)


def day_of(state: State, hour: float) -> int:
    """The season's first day is 1."""
    return int(hour // DAY - state.calendar.season_began // DAY) + 1


def told(state: State, clause: str, by: Speaker | None = None, to: Collection[Speaker] = ()) -> str:
    return retell(clause, lambda who: soul_of(state, who).pronoun, by, to)


@dataclass(frozen=True)
class Moment:
    library: Library
    state: State
    rng: random.Random
    hour: float
    weather: Weather
    whereabouts: Mapping[Speaker, Venue]  # Of those who are free to talk.
    heard: Mapping[Phrase, float]  # The hour at which each last came true.
    is_watched: bool

    @property
    def time(self) -> TimeOfDay:
        return time_of_day(self.hour)

    def since(self, said: str) -> float:
        """Hours since a line, sketch or phrase was last said."""
        return self.hour - self.state.said.get(said, float("-inf"))

    def is_news(self, phrase: Phrase) -> bool:
        return phrase in self.heard and 0 <= self.hour - self.heard[phrase] < DAY

    def place_for(self, speakers: tuple[Speaker, ...]) -> Venue:
        return NEST if CHICKS in speakers else self.whereabouts[speakers[0]]

    def pull(self, host: Speaker, guest: Speaker) -> float:
        """How likely two are to fall into talk: more if near, fond, or long apart."""
        feeling = self.state.feelings[host][guest]
        days_apart = 3 if feeling.met is None else min(3, (self.hour - feeling.met) / DAY)
        nearness = 3 if self.whereabouts[host] == self.whereabouts[guest] else 1
        return nearness * (0.05 + max(0, days_apart)) * (1 + feeling.fondness / 20)

    def companion(self, host: Speaker, among: Iterable[Speaker]) -> Speaker | None:
        free = [who for who in among if who in self.whereabouts and who != host]
        if not free:
            return None
        return self.rng.choices(free, [self.pull(host, guest) for guest in free])[0]

    def pair(self) -> tuple[Speaker, Speaker] | None:
        free = list(self.whereabouts)
        host = self.rng.choice(free) if free else None
        guest = self.companion(host, free) if host else None
        return (host, guest) if host and guest else None
