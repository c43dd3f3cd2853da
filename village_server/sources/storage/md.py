"""Linux md's /proc/mdstat. It has no error count and no sign of a pause."""

import re

from village_server.sources.storage.progress import (
    DECIMAL,
    Progress,
    UnclearError,
    decimal,
    idle,
    running,
)
from village_server.sources.storage.text import blocks

_FIRST_LINE = re.compile(r"^Personalities ?:", re.MULTILINE)
_LAST_LINE = re.compile(r"^unused devices ?:", re.MULTILINE)
_ARRAY = re.compile(r"^md[\w.:-]{1,64} ?: ?(\w*)", re.MULTILINE)
_ARRAY_STATES = {"active", "inactive", "broken"}

_VERB = r"\b(?:check|repair|resync|recovery|recover|reshape) ?= ?"
_PASS = re.compile(rf"{_VERB}({DECIMAL}) ?%")
_FINISH = re.compile(rf"\bfinish ?= ?({DECIMAL}) ?min")
_WAITING = re.compile(rf"{_VERB}(?:DELAYED|PENDING)$", re.MULTILINE)
_ON_ANOTHER_NODE = re.compile(rf"{_VERB}REMOTE$", re.MULTILINE)


def read(text: str) -> list[Progress]:
    readings: list[Progress] = []
    for listing in blocks(_FIRST_LINE, text):
        readings += _read_listing(listing)
    return readings


def lists_no_array(text: str) -> bool:
    whole = _FIRST_LINE.search(text) and _LAST_LINE.search(text)
    return bool(whole) and not _ARRAY.search(text)


def _read_listing(text: str) -> list[Progress]:
    end = _LAST_LINE.search(text)
    body = text[: end.start()] if end else text
    arrays = [block for block in blocks(_ARRAY, body) if _ARRAY.match(block)]
    if not arrays and not _FIRST_LINE.match(text):
        return []

    readings = [_read_array(array) for array in arrays]
    # Idle is only the lack of a progress line, so it takes the whole file to show it.
    if not end and not any(reading.running for reading in readings):
        raise UnclearError
    return readings or [idle()]


def _read_array(text: str) -> Progress:
    heading = _ARRAY.match(text)
    if not heading or heading[1] not in _ARRAY_STATES:
        raise UnclearError

    if found := _PASS.search(text):
        finish = _FINISH.search(text)
        eta = 60 * decimal(finish[1]) if finish else None
        return running(decimal(found[1]), eta)
    if _ON_ANOTHER_NODE.search(text):
        return running()

    # An array at rest has neither sign, so this is some pass that we cannot name.
    rest = _WAITING.sub("", text)
    if "=" in rest or "%" in rest:
        raise UnclearError
    return idle()
