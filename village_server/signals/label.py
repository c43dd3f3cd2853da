"""`Label`, the only text that a signal can carry."""

import hmac
import re
import secrets
import unicodedata
from functools import lru_cache
from typing import Annotated

from pydantic import AfterValidator, ValidationInfo

from village_server.signals.shapes import MAX_LENGTH, is_plain_name

# Pass this as pydantic's context to read labels back. They were judged when they came in, and
# judging them again by a later version's rules would rename the past.
STORED = object()
LONGEST_NORMALISED = 1_000  # A long run of accents takes quadratic time, and is no name anyway.

_QUALITIES = "amber brisk calm dapper eager fair gentle hazy jolly keen lucky merry nimble plucky"
_THINGS = "acorn birch clover daisy fern gorse heron ivy lark maple nettle pebble reed thistle"

# Aliases are keyed, since an address is easily found again from a plain hash of it.
_secret = secrets.token_bytes(32)


def use_alias_secret(secret: bytes) -> None:
    """Make aliases the same from one run to the next. Call before any label is made."""
    global _secret
    _secret = secret
    clean.cache_clear()


def digest_of(text: str) -> bytes:
    return hmac.digest(_secret, text.encode(errors="surrogatepass"), "sha256")


def alias(text: str) -> str:
    digest = digest_of(text)
    qualities, things = _QUALITIES.split(), _THINGS.split()
    quality = qualities[digest[0] % len(qualities)]
    thing = things[digest[1] % len(things)]
    return f"{quality}-{thing}-{int.from_bytes(digest[2:8]) % 1_000_000:06}"


def is_alias(label: str) -> bool:
    found = re.fullmatch(r"(\w+)-(\w+)-\d{6}", label)
    return found is not None and found[1] in _QUALITIES.split() and found[2] in _THINGS.split()


@lru_cache(maxsize=4096)
def clean(text: str) -> str:
    """The text itself if it is plainly a name, and otherwise its alias."""
    return text if is_plain_name(text) else alias(text)


def to_label(text: str) -> str:
    text = text.strip()
    if len(text) <= LONGEST_NORMALISED:
        text = unicodedata.normalize("NFC", text)
    if not text:
        raise ValueError("a name cannot be empty")
    # Long text is kept out of the cache.
    return alias(text) if len(text) > MAX_LENGTH else clean(text)


def _validate(text: str, info: ValidationInfo) -> str:
    return text if info.context is STORED else to_label(text)


Label = Annotated[str, AfterValidator(_validate)]
