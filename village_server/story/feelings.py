"""Moods and feelings: where they start, what moves them, and how they settle."""

import random
from collections.abc import Mapping
from typing import NamedTuple

from village_server.story.content.souls import Soul
from village_server.story.state import Feeling, Mind, State
from village_server.story.terms import Flavour, Mood, Speaker, Warmth

MOST_FELT, MOST_CHEER = 10, 4
MOST_NUDGE = 2
# Each night a feeling goes this share of the way back to the soul's, so that none sticks at an end.
SETTLING = 0.06


class Nudge(NamedTuple):
    """How one conversation moves a speaker, and their feelings for the others in it."""

    mood: int
    fondness: int
    trust: int


_CHANCES: dict[Flavour, tuple[tuple[int, ...], ...]] = {
    "sweet": ((1, 1, 2), (0, 1, 1, 2), (0, 1, 1)),
    "funny": ((-1, 0, 1, 1), (-1, 0, 0, 1, 1), (-1, 0, 0, 1)),
    "sour": ((-2, -2, -1), (-2, -1, -1), (-2, -1, 0)),
}


def nudge_from(flavour: Flavour, rng: random.Random) -> Nudge:
    return Nudge(*map(rng.choice, _CHANCES[flavour]))


def _within(most: float, value: float) -> float:
    return round(max(-most, min(most, value)), 2)


def by_nature(soul: Soul, other: str) -> float:
    return 4 * (other in soul.fond_of) - 3.5 * (other in soul.wary_of)


def first_feeling(soul: Soul, other: Speaker, rng: random.Random) -> Feeling:
    fondness, trust = (round(by_nature(soul, other) + rng.uniform(-1, 2), 2) for _ in range(2))
    return Feeling(fondness=fondness, trust=trust)


def warmth_of(feeling: Feeling) -> Warmth:
    if feeling.fondness >= 3:
        return "warm"
    return "cool" if feeling.fondness <= -1.5 else "plain"


def opinion_move(feeling: Feeling, other: str) -> str:
    return f"{'cool' if warmth_of(feeling) == 'cool' else 'warm'}_{other}"


def mood_of(mind: Mind) -> Mood:
    if mind.cheer <= -0.5:
        return "cross" if mind.is_nettled else "low"
    return "glad" if mind.cheer >= 1.5 else "calm"


def move(state: State, nudges: Mapping[Speaker, Nudge], flavour: Flavour, hour: float) -> None:
    for who, nudge in nudges.items():
        mood, fondness, trust = (_within(MOST_NUDGE, amount) for amount in nudge)
        cheer = _within(MOST_CHEER, state.minds[who].cheer + mood)
        state.minds.change(who, cheer=cheer, is_nettled=flavour == "sour")
        for other in nudges.keys() - {who}:
            before = state.feelings[who][other]
            state.feelings[who].change(
                other,
                fondness=_within(MOST_FELT, before.fondness + fondness),
                trust=_within(MOST_FELT, before.trust + trust),
                met=hour,
            )


def sleep_on_it(state: State, who: Speaker, soul: Soul, rng: random.Random) -> None:
    cheer = _within(MOST_CHEER, state.minds[who].cheer * 0.4 + rng.uniform(-1, 1))
    state.minds.change(who, cheer=cheer)
    for other, feeling in list(state.feelings[who].items()):
        nature = by_nature(soul, other)
        state.feelings[who].change(
            other,
            fondness=round(feeling.fondness + SETTLING * (nature - feeling.fondness), 2),
            trust=round(feeling.trust + SETTLING * (nature - feeling.trust), 2),
        )
