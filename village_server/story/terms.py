"""The closed sets of names in the story."""

from typing import Literal, get_args

from village_server.vocabulary import Resident

Speaker = Literal[Resident, "chick"]
SPEAKERS: tuple[Speaker, ...] = get_args(Speaker)
# A chick is on stage only for a real sub-agent, so as a soul they speak from indoors.
CHICKS: Speaker = "chick"

Venue = Literal[
    "bench",
    "square",
    "market",
    "pond",
    "boule_pitch",
    "yoga_lawn",
    "post_office",
    "gatehouse",
    "mill",
    "cinema",
    "bridge_house",
    "observatory",
    "pigeon_loft",
    "kennel",
    "town_hall",
]
NEST: Venue = "post_office"

# All that the story is ever told of real work.
Phrase = Literal[
    "heavy_mail",
    "hard_night",
    "long_walk",
    "busy_cinema",
    "busy_loft",
    "busy_mill",
    "big_filing",
    "mended",
    "fog",
    "release",
]

Topic = Literal["beat", "news", "rumour", "gossip", "small_talk"]
BenchStep = Literal["recap", "tension", "reveal"]
Flavour = Literal["sweet", "funny", "sour"]
Mood = Literal["glad", "calm", "low", "cross"]
Warmth = Literal["warm", "plain", "cool"]
Weather = Literal["fine", "mist", "drizzle"]
TimeOfDay = Literal["morning", "day", "evening", "night"]
Face = Literal["neutral", "happy", "sad"]
Author = Literal["model", "template"]

DAY = 24.0  # The story counts in hours.
NIGHT_HOUR = 3.0


def name_of(speaker: Speaker) -> str:
    return "the chicks" if speaker == CHICKS else speaker.capitalize()


def time_of_day(hour: float) -> TimeOfDay:
    ends: dict[TimeOfDay, int] = {"night": 5, "morning": 10, "day": 17, "evening": 22}
    return next((name for name, end in ends.items() if hour % DAY < end), "night")
