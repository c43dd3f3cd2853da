"""The characters of `cast.toml`, and their timetable: a pure function of seed and time."""

import random
from functools import cache
from pathlib import Path
from typing import NamedTuple

from pydantic import Field

from village_server.clock import Now
from village_server.files import read_toml
from village_server.model import Model
from village_server.stage.cues import Activity, Look
from village_server.stage.layout import Use
from village_server.story.terms import Venue

SHORTEST_TURN, LONGEST_TURN = 110, 220  # Seconds given to one pastime, the walk there included.


class Pastime(Model):
    use: Use
    venue: Venue = "square"  # Where those who are at it fall into talk.
    activity: Activity
    hours: list[tuple[float, float, float]]  # From, until and weight. The first that fits counts.
    otherwise: float
    only: Look | None = None  # Whose habit it is, if it is one character's alone.
    shown_by: list[Look] = Field(default_factory=list)  # In the demo's showcase.

    def weight(self, look: Look, hour: float) -> float:
        if self.only not in (None, look):
            return 0.0
        fitting = (weight for start, end, weight in self.hours if start <= hour < end)
        return next(fitting, self.otherwise)


class Character(Model):
    name: str
    about: str
    speed: float = Field(gt=0, le=1.3)  # The reservations' margin is worked out for no more.
    radius: float = 0.35
    home: str
    sleeps: tuple[float, float] = (0, 0)
    work: Activity
    likes: dict[str, float] = Field(default_factory=dict)

    def is_asleep(self, hour: float) -> bool:
        start, end = self.sleeps
        return (hour - start) % 24 < (end - start) % 24


class Cast(Model):
    pastimes: dict[str, Pastime]
    cast: dict[Look, Character]


@cache
def the_cast() -> Cast:
    return Cast.model_validate(read_toml(Path(__file__).with_suffix(".toml")))


class Turn(NamedTuple):
    """One stretch of a resident's free time."""

    pastime: str | None  # None is sleep.
    choice: float  # From 0 to 1: which of the pastime's spots is wanted.
    seconds_left: float


def turn_of(look: Look, seed: int, now: Now, is_kept_up: bool = False) -> Turn:
    """Turns are cut from wall time, so they keep a watchable length when the calendar races."""
    character, pastimes = the_cast().cast[look], the_cast().pastimes
    length = random.Random(f"{seed} {look}").uniform(SHORTEST_TURN, LONGEST_TURN)
    number, elapsed = divmod(now.wall, length)
    hour = (now.local - elapsed * now.calendar_rate) % 86_400 / 3_600
    if character.is_asleep(hour) and not is_kept_up:
        return Turn(None, 0, length - elapsed)
    rng = random.Random(f"{seed} {look} {number}")
    weights = [
        each.weight(look, hour) * character.likes.get(name, 1) for name, each in pastimes.items()
    ]
    (pastime,) = rng.choices(list(pastimes), weights)
    return Turn(pastime, rng.random(), length - elapsed)
