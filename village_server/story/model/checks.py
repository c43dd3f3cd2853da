"""What may be shown of words that we did not write."""

import re
import unicodedata
from collections.abc import Collection

from village_server.story.terms import SPEAKERS

_TYPOGRAPHY = str.maketrans(
    {"\u2018": "'", "\u2019": "'", "\u201c": '"', "\u201d": '"', "\u2013": "-", "\u2014": " - "}
)
_PUNCTUATION = frozenset(" .,!?'\":;-()")
_CODE_OR_LINK = re.compile(
    r"""(?ix)
      [a-z][.:][a-z]                     # example.com, mailto:x, os.system
    | \w\( | \(\) | \s-+[a-z] | ;\S      # a call, or a command's option
    | \b(https?|www|sudo|dot\ (com|org|net)|drop\ table|json|html|javascript|python)\b
    | \b(language\ model|as\ an\ ai)\b
    """
)
_WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)?")
_DAYS = "monday tuesday wednesday thursday friday saturday sunday"
_AT_HOME = frozenset({*SPEAKERS, "chicks", "i", "mum", "alps", "workshop", *_DAYS.split()})
# What ends in one of these, and is long, is a word and not a name.
_ENDINGS = re.compile(r".{4,}(ly|ing|ed|ness|ful|ous|ion|ble|ent|ever|ise|less)$")


def tidied(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).translate(_TYPOGRAPHY).split())


def looks_like_code(text: str) -> bool:
    """Speech needs only letters and punctuation. A figure could only be an invented one."""
    is_speech = all(letter.isalpha() or letter in _PUNCTUATION for letter in text)
    return not is_speech or _CODE_OR_LINK.search(text) is not None


def strangers_in(text: str, plain: Collection[str], given: Collection[str]) -> list[str]:
    """Capitalised words that are neither ordinary, nor ours, nor among the `given` words."""
    strangers = []
    for found in _WORD.finditer(text):
        word = found[0].lower().removesuffix("n't").partition("'")[0]
        if not found[0][0].isupper() or word in _AT_HOME or word in given:
            continue
        is_plain = word in plain or word.removesuffix("s") in plain or "n't" in found[0].lower()
        before = text[: found.start()].rstrip(' "(')
        opens_sentence = not before or before[-1] in ".!?:"
        # In mid-sentence even an ordinary word is a name, as in "ask Bill", unless it is shouted.
        is_ordinary = is_plain or _ENDINGS.match(word)
        if not (is_ordinary and (opens_sentence or found[0].isupper())):
            strangers.append(found[0])
    return strangers


def words_in(text: str) -> set[str]:
    return {word.partition("'")[0] for word in _WORD.findall(text.lower())}
