"""What may be shown of words that we did not write."""

import re
import unicodedata
from collections.abc import Collection

from village_server.story.content.library import Library
from village_server.story.terms import SPEAKERS

# Far more than is ever accepted. Normalising a long run of accents takes quadratic time.
LONGEST_READ = 2_000
_TYPOGRAPHY = str.maketrans(
    {"\u2018": "'", "\u2019": "'", "\u201c": '"', "\u201d": '"', "\u2013": "-", "\u2014": " - "}
)
_PUNCTUATION = frozenset(" .,!?'\":;-()")
_CODE_OR_LINK = re.compile(
    r"""(?ix)
      [a-z][.:][a-z]                     # example.com, mailto:x, os.system
    | \w\( | \(\) | \s-+[a-z] | ;\S      # a call, or a command's option
    | \b(https?|www|sudo|dot\ (com|org|net)|drop\ table|json|html|javascript)\b
    | \b(language\ model|as\ an\ ai)\b
    """
)
_WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)?")
_DAYS = "monday tuesday wednesday thursday friday saturday sunday"
_AT_HOME = frozenset({*SPEAKERS, "chicks", "i", "mum", "alps", "workshop", *_DAYS.split()})
# What follows somebody's name at the start of a sentence.
_AS_A_NAME = re.compile(
    r"(?:'s \w+ing| (?:and I|told|tells|said|says|asked|thinks|thought|came|went|gave|saw|from))\b"
)


def tidied(text: str) -> str:
    text = " ".join(text.split())[:LONGEST_READ]
    return " ".join(unicodedata.normalize("NFKC", text).translate(_TYPOGRAPHY).split())


def looks_like_code(text: str) -> bool:
    """Speech needs only letters and punctuation. A figure could only be an invented one."""
    is_speech = all(letter.isalpha() or letter in _PUNCTUATION for letter in text)
    return not is_speech or _CODE_OR_LINK.search(text) is not None


def strangers_in(text: str, library: Library, given: Collection[str]) -> list[str]:
    """Names that are neither ours nor among the `given` words."""
    strangers = []
    for found in _WORD.finditer(text):
        word = found[0].lower().partition("'")[0]
        if not found[0][0].isupper() or word in _AT_HOME or word in given:
            continue
        before = text[: found.start()].rstrip()
        if word in library.oddments.first_names:
            is_name = True
        elif not before or before[-1] in '.!?:"(' or found[0].isupper():
            # Here any word has a capital, so only its use can give a name away.
            after = text[found.start() + len(word) :]
            is_name = word not in library.plain_words and bool(_AS_A_NAME.match(after))
        else:
            is_name = word not in library.proper_words
        if is_name:
            strangers.append(found[0])
    return strangers


def words_in(text: str) -> set[str]:
    return {word.partition("'")[0] for word in _WORD.findall(text.lower())}
