"""`Label`, the only text that a signal can carry."""

import hmac
import re
import secrets
import unicodedata
from functools import lru_cache
from itertools import pairwise
from typing import Annotated

from pydantic import AfterValidator

MAX_LENGTH = 64
_PUNCTUATION = frozenset(" _-.,()+&'#!\N{RIGHT SINGLE QUOTATION MARK}\N{EN DASH}\N{EM DASH}")

# Container names cannot hold "@", ":" or "/", so people spell addresses with "-" and "_" too.
_OCTET = r"(?:25[0-5]|2[0-4]\d|[01]?\d?\d)"
_HEX = "[0-9a-f]"
_DOMAIN_ENDINGS = "com|net|org|io|de|uk|eu|fr|nl|ch|me|dev|app|info|edu|gov"
# Endings that make a file type or a schedule of "name.ending". Any other makes a host name.
_NOT_DOMAINS = "js|sh|py|cpp|service|timer|job|hourly|daily|nightly|weekly|monthly"
_PRIVATE = re.compile(
    "|".join(
        [
            rf"(?<!\d){_OCTET}(?:[-_. ]{_OCTET}){{3}}(?!\d)",  # IPv4
            rf"(?<![a-z0-9])(?:f[cde]{_HEX}{{2}}|2{_HEX}{{3}})(?:[-_.]{_HEX}{{1,4}})*(?:--|__)",
            rf"(?<![a-z0-9]){_HEX}{{1,4}}(?:[-_.]{_HEX}{{1,4}}){{7}}",  # IPv6, short and in full
            rf"(?<![a-z0-9]){_HEX}{{2}}(?:[-_.]{_HEX}{{2}}){{5}}",  # MAC address
            rf"\w\.(?!(?:{_NOT_DOMAINS})(?![a-z]))[^\W\d_]{{2,}}",  # Host name
            r"[a-z0-9][-_]com(?![a-z0-9])",
            rf"\w[-_. (]+at[-_. )]+[\w-]+[-_. ](?:{_DOMAIN_ENDINGS})(?![a-z0-9])",  # E-mail
            rf"{_HEX}{{16}}|{_HEX}{{8}}-{_HEX}{{4}}-{_HEX}{{4}}-",  # Hash or UUID
            r"(?<![a-z0-9])(?:sk|pk|rk|vk|tk|hf|gh[pousr]|glpat|tskey|xox[a-z])[-_][\w-]{16}",
            r"(?-i:AKIA[0-9A-Z]{12}|eyJ[\w-]{10})",  # AWS key, JSON web token
        ]
    ),
    re.IGNORECASE,
)

_QUALITIES = "amber brisk calm dapper eager fair gentle hazy jolly keen lucky merry nimble plucky"
_THINGS = "acorn birch clover daisy fern gorse heron ivy lark maple nettle pebble reed thistle"

# Aliases are keyed, since an address is easily found again from a plain hash of it.
_secret = secrets.token_bytes(32)


def use_alias_secret(secret: bytes) -> None:
    """Make aliases the same from one run to the next. Call before any label is made."""
    global _secret
    _secret = secret
    clean.cache_clear()


def alias(text: str) -> str:
    digest = hmac.digest(_secret, text.encode(errors="surrogatepass"), "sha256")
    qualities, things = _QUALITIES.split(), _THINGS.split()
    quality = qualities[digest[0] % len(qualities)]
    thing = things[digest[1] % len(things)]
    return f"{quality}-{thing}-{int.from_bytes(digest[2:8]) % 1_000_000:06}"


def _in_alphabet(character: str) -> bool:
    return character in _PUNCTUATION or unicodedata.category(character)[0] in "LMN"


def _looks_random(word: str) -> bool:
    """Whether a word flits between capitals, small letters and digits as a key does."""
    kinds = [unicodedata.category(character) for character in word if character.isalnum()]
    if len(kinds) < 16:
        return False
    # A capital before a small letter is only the start of a word.
    changes = sum(a != b and (a, b) != ("Lu", "Ll") for a, b in pairwise(kinds)) / len(kinds)
    is_unbroken = max(map(len, re.split(r"[\W_]", word))) >= 20
    is_mixed = len(kinds) >= 20 and 0.25 <= kinds.count("Lu") / len(kinds) <= 0.8
    return changes >= 0.35 or (changes >= 0.16 and (is_unbroken or is_mixed))


@lru_cache(maxsize=4096)
def clean(text: str) -> str:
    """The text itself if it is plainly a name, and otherwise its alias."""
    # The compatibility form shows a full-width address for what it is.
    plain = unicodedata.normalize("NFKC", text)
    is_name = (
        len(plain) <= MAX_LENGTH
        and all(map(_in_alphabet, plain))
        and not _PRIVATE.search(plain)
        and not any(map(_looks_random, plain.split()))
    )
    return text if is_name else alias(text)


def to_label(text: str) -> str:
    text = unicodedata.normalize("NFC", text).strip()
    if not text:
        raise ValueError("a name cannot be empty")
    # Long text is kept out of the cache.
    return alias(text) if len(text) > MAX_LENGTH else clean(text)


Label = Annotated[str, AfterValidator(to_label)]
