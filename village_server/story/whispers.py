"""The owner's whisper, which becomes a rumour."""

import re

from village_server.errors import VillageError
from village_server.story.content.library import Library
from village_server.story.model.checks import looks_like_code, tidied
from village_server.story.state import Knowledge, Rumour, State
from village_server.story.terms import CHICKS, SPEAKERS, Speaker
from village_server.story.topics.rumours import is_going

SHORTEST, LONGEST = 8, 90
MOST_GOING, MOST_KEPT = 3, 12


def _clause(text: str, library: Library) -> str:
    clause = tidied(text).rstrip(".!? ")
    if not SHORTEST <= len(clause) <= LONGEST:
        raise VillageError(f"A whisper is {SHORTEST} to {LONGEST} characters long.")
    if looks_like_code(clause):
        raise VillageError("A whisper is plain words, with no figures, links or symbols.")
    if any(secret.is_in(clause) for secret in library.secrets.values()):
        raise VillageError("That would give away one of the story's secrets.")
    first = re.split(r"\W", clause, maxsplit=1)[0].lower()
    is_name = first in SPEAKERS or first not in library.plain_words
    return clause if is_name else clause[0].lower() + clause[1:]


def whisper(state: State, library: Library, to: Speaker, text: str, hour: float) -> None:
    clause = _clause(text, library)
    kept = {id: rumour for id, rumour in state.rumours.items() if rumour.is_whisper}
    if sum(is_going(each, hour) for each in kept.values()) >= MOST_GOING:
        raise VillageError(
            f"{MOST_GOING} whispers are going round already. Let one run its course."
        )
    numbers = sorted(int(id.partition("/")[2]) for id in kept)
    for number in numbers[: 1 - MOST_KEPT]:
        del state.rumours[f"whisper/{number}"]
        state.unlearn(f"whisper/{number}")
    words = re.findall(r"\w+", clause.lower())
    about = tuple(who for who in SPEAKERS if ("chicks" if who == CHICKS else who) in words)
    id = f"whisper/{max(numbers, default=0) + 1}"
    state.rumours[id] = Rumour(about=about, versions=(clause,), is_whisper=True, began=hour)
    state.learn(to, id, Knowledge(told_by="owner", at=hour, clause=clause))
