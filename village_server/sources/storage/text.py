"""Takes out what terminals, locales and copying do to a tool's output."""

import re
from itertools import pairwise

from village_server.sources.storage.progress import DECIMAL, decimal

_TERMINAL_CODE = re.compile(r"\x1b(?:\[[0-9;:?]{0,40}[A-Za-z]|\(B)")
_SIZE = re.compile(rf"({DECIMAL}) ?([KkMGTPE]?)(i?B|)")


def tidy(text: str) -> str:
    """Leave no colour, blank line or indentation, and one space between words."""
    plain = _TERMINAL_CODE.sub("", text).replace("\ufeff", "")
    lines = (" ".join(line.split()) for line in plain.splitlines())
    return "\n".join(line for line in lines if line)


def blocks(start: re.Pattern[str], text: str) -> list[str]:
    """Cut the text before each match. Whatever precedes the first is a block too."""
    cuts = [0, *(found.start() for found in start.finditer(text)), len(text)]
    return [text[begin:end] for begin, end in pairwise(cuts) if begin < end]


def size(text: str) -> float | None:
    """Bytes, from "4096", "67.2G", "13.76GiB" or "14.77GB"."""
    found = _SIZE.fullmatch(text)
    if not found:
        return None
    digits, prefix, suffix = found.groups()
    if not prefix:
        return decimal(digits)
    step = 1000.0 if suffix == "B" else 1024.0
    power = "KMGTPE".index(prefix.upper()) + 1
    return decimal(digits) * step**power
