"""`zpool status -j`, with or without `--json-int`.

It gives no time left: that would take the host's clock, which the output lacks.
"""

import json
from collections.abc import Iterator
from typing import Any

from village_server.sources.storage.progress import (
    Progress,
    UnclearError,
    idle,
    paused,
    percent_of,
    running,
)
from village_server.sources.storage.text import size

Fields = dict[str, Any]

_UNDER_WAY = ("SCANNING", "ERRORSCRUBBING", "ACTIVE")
_FINISHED = ("FINISHED", "COMPLETE")
_UNSET = (None, 0, "0", "-")


def read(text: str) -> list[Progress]:
    if '"pools"' not in text and '"output_version"' not in text:
        return []
    readings: list[Progress] = []
    for document in _documents(text):
        readings += _read_document(document)
    return readings


def _documents(text: str) -> Iterator[Fields]:
    """A loop over pools prints one document after another."""
    decoder = json.JSONDecoder()
    start = text.find("{")
    while start >= 0:
        try:
            document, end = decoder.raw_decode(text, start)
        except (ValueError, RecursionError):
            raise UnclearError from None
        yield document
        start = text.find("{", end)


def _read_document(document: Fields) -> list[Progress]:
    command = _fields(document.get("output_version", {})).get("command")
    readings: list[Progress] = []
    for pool in map(_fields, _fields(document.get("pools")).values()):
        if "scan_stats" in pool:
            readings += _read_scans(_fields(pool["scan_stats"]))
        elif command == "zpool status" and "state" in pool:
            readings.append(idle())  # Never scrubbed.
        else:
            raise UnclearError  # `zpool list -j` has pools too, and is silent about scrubs.
    return readings


def _read_scans(scan: Fields) -> list[Progress]:
    """Error scrubs and sequential rebuilds are told beside the main scan, which may be idle."""
    readings = []
    if "state" in scan:
        readings.append(_read_main_scan(scan))
    if "err_scrub_state" in scan:
        readings.append(_read_error_scrub(scan))
    for rebuild in _fields(scan.get("rebuild_stats", {})).values():
        readings.append(_read_rebuild(_fields(rebuild)))
    if not readings:
        raise UnclearError
    return readings


def _read_main_scan(scan: Fields) -> Progress:
    total = _number(scan.get("to_examine"))
    if total is not None:
        total -= _number(scan.get("skipped")) or 0
    percent = percent_of(_number(scan.get("issued")), total)
    return _reading(scan["state"], scan.get("scrub_pause"), percent, _count(scan.get("errors")))


def _read_error_scrub(scan: Fields) -> Progress:
    done = _number(scan.get("err_scrub_examined"))
    left = _number(scan.get("err_scrub_to_examine"))
    percent = None if done is None or left is None else percent_of(done, done + left)
    return _reading(scan["err_scrub_state"], scan.get("err_scrub_pause"), percent, None)


def _read_rebuild(rebuild: Fields) -> Progress:
    percent = percent_of(_number(rebuild.get("scanned")), _number(rebuild.get("to_scan")))
    return _reading(rebuild.get("state"), None, percent, _count(rebuild.get("errors")))


def _reading(state: object, pause: object, percent: float | None, errors: int | None) -> Progress:
    if state in _UNDER_WAY:
        # A paused scrub still says SCANNING.
        return running(percent, None, errors) if pause in _UNSET else paused(percent, errors)
    if state in _FINISHED:
        return idle(errors)
    if state in ("NONE", "CANCELED"):
        return idle(errors or None)  # Without a whole pass, 0 is no clean record.
    raise UnclearError


def _fields(value: object) -> Fields:
    if not isinstance(value, dict):
        raise UnclearError
    return value


def _number(value: object) -> float | None:
    if isinstance(value, str):
        return size(value)
    if type(value) is int and 0 <= value < 2**64:
        return value
    return None


def _count(value: object) -> int | None:
    number = _number(value)
    return None if number is None else int(number)
