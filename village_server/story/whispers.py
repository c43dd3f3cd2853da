"""The owner's whisper, which becomes a rumour."""

import re
import unicodedata

from village_server.errors import VillageError
from village_server.story.model.checks import tidied
from village_server.story.state import Knowledge, Rumour, State
from village_server.story.terms import CHICKS, SPEAKERS, Speaker, name_of
from village_server.story.topics.rumours import is_going

SHORTEST, LONGEST = 8, 90
MOST_GOING, MOST_KEPT = 3, 12
_LINK = re.compile(r"\w\w\.\w\w|\w:\w")
_SYMBOLS = frozenset("{}[]/\\@#%*_")
_OF_THE_WHISPERER = re.compile(r"(?i)\b(i|me|my|mine|we|our|you|your|yours)\b")
# Any other first word may be a name, and keeps its capital.
_OPENERS = re.compile(
    r"^(The|There|An?|It|No|All|One|Two|That|Those|(Some|Every|No)(body|one|thing)?)\b"
)


def _is_speech(letter: str) -> bool:
    """A letter, accent, space or punctuation, in any script."""
    return unicodedata.category(letter)[0] in "LMZP" and letter not in _SYMBOLS


def _clause(text: str) -> str:
    """The whisper as it can follow "I heard that"."""
    text = tidied(text)
    clause = re.sub(r'[.!\s\u3002]+("?)$', r"\1", text)
    if not SHORTEST <= len(clause) <= LONGEST:
        raise VillageError(f"A whisper is {SHORTEST} to {LONGEST} characters long.")
    if not all(map(_is_speech, clause)) or _LINK.search(clause):
        raise VillageError("A whisper is plain words, with no figures, links or symbols.")
    if "?" in clause or _OF_THE_WHISPERER.search(clause):
        raise VillageError(
            'They will repeat it after "I heard that", so leave out I, you and questions.'
        )
    clause = clause.capitalize() if clause.isupper() else clause
    for name in set(SPEAKERS) - {"less", CHICKS}:  # Those two are ordinary words too.
        clause = re.sub(rf"\b{name}\b", name.capitalize(), clause)
    return _OPENERS.sub(lambda opener: opener[0].lower(), clause)


def whisper(state: State, to: Speaker, text: str, hour: float) -> None:
    clause = _clause(text)
    about = tuple(who for who in SPEAKERS if re.search(rf"\b{name_of(who)}\b", clause))
    if to in about:
        raise VillageError(f"It is about {name_of(to)}. Whisper it to somebody else.")
    kept = {id: rumour for id, rumour in state.rumours.items() if rumour.is_whisper}
    if sum(is_going(each, hour) for each in kept.values()) >= MOST_GOING:
        raise VillageError(
            f"{MOST_GOING} whispers are going round already. Let one run its course."
        )
    numbers = sorted(int(id.partition("/")[2]) for id in kept)
    for number in numbers[: 1 - MOST_KEPT]:
        del state.rumours[f"whisper/{number}"]
        state.unlearn(f"whisper/{number}")
    id = f"whisper/{max(numbers, default=0) + 1}"
    state.rumours[id] = Rumour(about=about, versions=(clause,), is_whisper=True, began=hour)
    state.learn(to, id, Knowledge(told_by="owner", at=hour, clause=clause))
