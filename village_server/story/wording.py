"""Filling slots, and telling a clause from one speaker's side."""

import re
from collections.abc import Callable, Collection, Mapping
from typing import cast

from village_server.story.terms import CHICKS, Speaker, name_of

SLOT = re.compile(r"\{(?P<name>[a-z]+)(?P<case>/me|'s)?\}")
_CASES = (None, "/me", "'s")
_PRONOUNS = {
    "I": ("I", "me", "my"),
    "we": ("we", "us", "our"),
    "you": ("you", "you", "your"),
    "he": ("he", "him", "his"),
    "she": ("she", "her", "her"),
    "they": ("they", "them", "their"),
}


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def fill(template: str, slots: Mapping[str, str]) -> str:
    """In one pass, so that whatever fills a slot stays text."""

    def filling(slot: re.Match[str]) -> str:
        before, text = template[: slot.start()].rstrip(), slots[slot["name"]]
        opens_sentence = not before or (before[-1] in ".!?" and not before.endswith("..."))
        return capitalised(text) if opens_sentence else text

    return SLOT.sub(filling, template)


def _swapped(pair: re.Match[str]) -> str:
    are_alike = pair[1].endswith("/me}") == pair[2].endswith("/me}")
    return f"{pair[2]} and {pair[1]}" if are_alike else pair[0]


def retell(
    clause: str,
    pronoun_of: Callable[[Speaker], str],
    teller: Speaker | None = None,
    listeners: Collection[Speaker] = (),
) -> str:
    """`{kai} lost {kai's} rod` is "I lost my rod", "you lost your rod" or "Kai lost his rod"."""
    named: list[Speaker] = []
    # Good manners put the teller last: "Less and I".
    clause = re.sub(
        rf"(\{{{teller}(?:/me)?\}}) and (\{{[a-z]+(?:/me)?\}})", _swapped, clause, count=1
    )

    def word(slot: re.Match[str]) -> str:
        who, case = cast(Speaker, slot["name"]), _CASES.index(slot["case"])
        if who == teller:
            return _PRONOUNS["we" if who == CHICKS else "I"][case]
        if list(listeners) == [who]:
            return _PRONOUNS["you"][case]
        alike = {other for other in named if pronoun_of(other) == pronoun_of(who)}
        named.append(who)
        if alike == {who}:
            return _PRONOUNS[pronoun_of(who)][case]
        owning = "'" if who == CHICKS else "'s"
        return name_of(who) + (owning if slot["case"] == "'s" else "")

    return SLOT.sub(word, clause)
