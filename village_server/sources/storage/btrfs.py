"""`btrfs scrub status`: old and new tools, with or without `--raw`, `-R` and `-d`."""

import re

from village_server.sources.storage.progress import (
    DECIMAL,
    WHOLE,
    Progress,
    UnclearError,
    decimal,
    idle,
    percent_of,
    running,
)
from village_server.sources.storage.text import blocks, size


def _line(pattern: str) -> re.Pattern[str]:
    # Capitals differ from version to version.
    return re.compile(rf"^(?:{pattern})", re.MULTILINE | re.IGNORECASE)


# Many tools print "UUID:" and "Status:", so it takes one of these to be Btrfs.
_OWN_WORDS = _line(
    r"scrub (?:started|resumed)(?::| at )|scrub status for |scrub device "
    r"|total to scrub:|bytes scrubbed:"
)
_FILESYSTEM = _line(r"UUID:|scrub (?:status|done|canceled) for ")
_DEVICE = _line(r"scrub device ")
_STARTED = _line(r"scrub (?:started|resumed)(?::| at )")

# Case counts here: ZFS has a "status:".
_STATUS = re.compile(r"^Status: ?(.*)", re.MULTILINE)
_OLD_STATUS = _line(
    r"scrub (?:started|resumed) at .{0,80}?\b(running(?= for)|(?:finished|aborted|interrupted))\b"
)
_NO_STATS = _line(r"no stats available")
_AT_REST = {"finished", "aborted", "interrupted"}

_TIME_LEFT = _line(rf"time left: ?({WHOLE}):(\d\d):(\d\d)")
_PERCENT = _line(rf"bytes scrubbed:.{{0,40}}?\( ?({DECIMAL}) ?%\)")
_DONE = _line(r"bytes scrubbed: ?(\S+)$")
_TOTAL = _line(r"total to scrub: ?(\S+)$")

_SUMMARY = _line(r"error summary: ?(.*)")
_SUMMARY_COUNT = re.compile(rf"\b(?:read|super|verify|csum)=({WHOLE})")
_OLD_COUNT = _line(rf"total bytes scrubbed:.{{0,40}}? with ({WHOLE}) errors")
# The other counters, such as `corrected_errors`, say what became of these same errors.
_RAW_COUNT = _line(rf"(?:read|super|verify|csum)_errors: ?({WHOLE})")


def read(text: str) -> list[Progress]:
    if not _OWN_WORDS.search(text):
        return []
    readings: list[Progress] = []
    for filesystem in _parts(_FILESYSTEM, text):
        for device in _parts(_DEVICE, filesystem):
            readings += map(_read_scrub, _parts(_STARTED, device))
    return readings


def _parts(heading: re.Pattern[str], text: str) -> list[str]:
    """Cut at each heading, and drop what precedes the first unless it tells of a scrub too."""
    parts = blocks(heading, text)
    if len(parts) > 1 and not heading.match(parts[0]) and _state(parts[0]) is None:
        return parts[1:]
    return parts


def _state(text: str) -> str | None:
    if status := _STATUS.search(text) or _OLD_STATUS.search(text):
        return status[1]
    if _NO_STATS.search(text):
        # A scrub has no stats in its first seconds, but only a running one has a time left.
        return "running" if _TIME_LEFT.search(text) else "never"
    return None


def _read_scrub(text: str) -> Progress:
    state = _state(text)
    if state == "running":
        return running(_percent(text), _eta(text), _errors(text))
    if state in _AT_REST:
        return idle(_errors(text))
    if state == "never":
        return idle()  # It says "no errors found", though nobody has looked.
    raise UnclearError


def _percent(text: str) -> float | None:
    if printed := _PERCENT.search(text):
        return decimal(printed[1])
    done, total = _DONE.search(text), _TOTAL.search(text)
    if done and total:
        return percent_of(size(done[1]), size(total[1]))
    return None


def _eta(text: str) -> int | None:
    left = _TIME_LEFT.search(text)
    if not left:
        return None
    hours, minutes, seconds = map(int, left.groups())
    return hours * 3600 + minutes * 60 + seconds


def _errors(text: str) -> int | None:
    if summary := _SUMMARY.search(text):
        if summary[1] == "no errors found":
            return 0
        counts = _SUMMARY_COUNT.findall(summary[1])
    else:
        counts = _OLD_COUNT.findall(text) or _RAW_COUNT.findall(text)
    return sum(map(int, counts)) if counts else None
