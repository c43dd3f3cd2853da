"""Moods and feelings: where they start, what moves them, and how they settle."""

import random
from collections.abc import Mapping
from itertools import permutations
from typing import NamedTuple

from village_server.story.content.souls import Soul
from village_server.story.moment import soul_of
from village_server.story.state import Feeling, Mind, State
from village_server.story.terms import SPEAKERS, Flavour, Mood, Speaker, Warmth

MOST_FELT, MOST_CHEER = 10, 4
MOST_NUDGE = 2
# Each night a feeling goes this share of the way back to its nature, so that none sticks at an end.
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
    return 5 * (other in soul.fond_of) - 3.5 * (other in soul.wary_of)


def first_feeling(soul: Soul, other: Speaker, rng: random.Random) -> Feeling:
    fondness, trust = (round(by_nature(soul, other) + rng.uniform(-1, 2), 2) for _ in range(2))
    return Feeling(fondness=fondness, trust=trust, nature=by_nature(soul, other))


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
        others = [other for other in nudges if other != who]
        cause = others[0] if mood * cheer > 0 else None
        state.minds.change(who, cheer=cheer, is_nettled=flavour == "sour", moved_by=cause)
        for other in others:
            before = state.feelings[who][other]
            state.feelings[who].change(
                other,
                fondness=_within(MOST_FELT, before.fondness + fondness),
                trust=_within(MOST_FELT, before.trust + trust),
                met=hour,
            )


def sleep_on_it(state: State, who: Speaker, rng: random.Random) -> None:
    cheer = _within(MOST_CHEER, state.minds[who].cheer * 0.4 + rng.uniform(-1, 1))
    state.minds.change(who, cheer=cheer, moved_by=None)
    for other, feeling in list(state.feelings[who].items()):
        state.feelings[who].change(
            other,
            fondness=round(feeling.fondness + SETTLING * (feeling.nature - feeling.fondness), 2),
            trust=round(feeling.trust + SETTLING * (feeling.nature - feeling.trust), 2),
        )


def _change_nature(state: State, who: Speaker, other: str, nature: float) -> None:
    feeling = state.feelings[who][other]
    shift = nature - feeling.nature
    fondness, trust = (
        _within(MOST_FELT, felt + shift) for felt in (feeling.fondness, feeling.trust)
    )
    state.feelings[who].change(other, nature=nature, fondness=fondness, trust=trust)


def follow_souls(state: State) -> None:
    """An edit to who is fond or wary of whom shows at once."""
    for who in SPEAKERS:
        for other, feeling in list(state.feelings[who].items()):
            nature = by_nature(soul_of(state, who), other)
            if nature != feeling.nature and not feeling.is_bond:
                _change_nature(state, who, other, nature)


def bind(state: State, opinions: Mapping[Speaker, str], dearness: float) -> None:
    for who, other in permutations(opinions, 2):
        _change_nature(state, who, other, dearness)
        state.feelings[who].change(other, is_bond=True, opinion=opinions[who])


def loosen_bonds(state: State) -> None:
    """The two are left as fond as they are, and drift from there."""
    for who in SPEAKERS:
        for other in [other for other, feeling in state.feelings[who].items() if feeling.is_bond]:
            nature = by_nature(soul_of(state, who), other)
            state.feelings[who].change(other, is_bond=False, nature=nature)
