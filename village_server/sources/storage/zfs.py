"""The text of `zpool status`, from Solaris to OpenZFS 2."""

import re

from village_server.sources.storage.progress import (
    DECIMAL,
    WHOLE,
    Progress,
    UnclearError,
    decimal,
    idle,
    paused,
    running,
)
from village_server.sources.storage.text import blocks

_POOL = re.compile(r"^pool:(?: |$)", re.MULTILINE)
# A paragraph ends at the next label: `remove:` and `expand:` have a "% done" of their own.
_LABEL = re.compile(r"^([a-z]{2,12}):(?:\s|$)", re.MULTILINE)
_SCAN_LABELS = {"scan", "scrub"}

_KIND = r"(?:error |thorough )?(?:scrub|resilver)(?: \(\S{1,200}\))?"
_RUNNING = re.compile(rf"{_KIND} in progress\b")
_PAUSED = re.compile(rf"{_KIND} paused\b")
_FINISHED = re.compile(
    rf"(?:{_KIND} (?:repaired|completed|stopped)|resilvered) .{{0,300}}?with ({WHOLE}) errors?\b"
)
_AT_REST = re.compile(rf"none requested|{_KIND} cancell?ed\b|scrubbed {WHOLE} error blocks in ")

_PERCENT = re.compile(rf"({DECIMAL}) ?% done")
_TIME_LEFT = re.compile(r", ([^,\n]{1,60}) to go")
_CLOCK = re.compile(rf"(?:({WHOLE}) days? )?({WHOLE}):(\d\d):(\d\d)")
_UNITS = re.compile(rf"(?:({WHOLE})d)?(?:({WHOLE})h)?(?:({WHOLE})m)?(?:({WHOLE})s)?")


def read(text: str) -> list[Progress]:
    readings: list[Progress] = []
    for pool in blocks(_POOL, text):
        readings += _read_pool(pool)
    return readings


def _read_pool(text: str) -> list[Progress]:
    readings = []
    labels = set()
    for paragraph in blocks(_LABEL, text):
        if label := _LABEL.match(paragraph):
            labels.add(label[1])
            if label[1] in _SCAN_LABELS:
                readings.append(_read_scan(paragraph[label.end() :]))
    if readings or "pool" not in labels:
        return readings

    # A pool that was never scrubbed has no scan line, which would have come before `config:`.
    # With `id:` this is `zpool import`, which never has one.
    if {"state", "config"} <= labels and "id" not in labels:
        return [idle()]
    raise UnclearError


def _read_scan(text: str) -> Progress:
    done = _PERCENT.search(text)
    percent = decimal(done[1]) if done else None
    if _RUNNING.match(text):
        return running(percent, _eta(text))
    if _PAUSED.match(text):
        return paused(percent)
    if finished := _FINISHED.match(text):
        return idle(int(finished[1]))
    if _AT_REST.match(text):
        return idle()
    raise UnclearError


def _eta(text: str) -> int | None:
    """Seconds, from "1 days 08:46:04", "01:01:21" or "14h12m"."""
    left = _TIME_LEFT.search(text)
    if not left:
        return None
    parts = _CLOCK.fullmatch(left[1]) or _UNITS.fullmatch(left[1])
    if not parts:
        return None
    days, hours, minutes, seconds = map(int, parts.groups("0"))
    return days * 86400 + hours * 3600 + minutes * 60 + seconds
