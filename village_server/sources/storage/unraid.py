"""Unraid's var.ini and /proc/mdstat, and NonRAID's /proc/nmdstat: the same keys in each."""

import re

from village_server.sources.storage.progress import (
    WHOLE,
    Progress,
    UnclearError,
    idle,
    paused,
    percent_of,
    running,
)

# Only these keys are looked at. Others hold a token, the owner's name and disk serials.
_ENTRY = re.compile(
    r"^(mdState|mdResync|mdResyncPos|mdResyncSize|mdResyncDb|mdResyncDt|sbSyncErrs) ?= ?(.*)",
    re.MULTILINE,
)
_NUMBER = re.compile(rf'("?)({WHOLE})\1')


def read(text: str) -> list[Progress]:
    arrays: list[dict[str, int | None]] = []
    for key, value in _ENTRY.findall(text):
        if not arrays or key in arrays[-1]:  # A repeated key begins another array.
            arrays.append({})
        number = _NUMBER.fullmatch(value)
        arrays[-1][key] = int(number[2]) if number else None
    return [_read_array(array) for array in arrays]


def _read_array(values: dict[str, int | None]) -> Progress:
    advancing = values.get("mdResync")  # The size of the pass, but 0 when idle or paused.
    done = values.get("mdResyncPos")
    if advancing is None or done is None:
        raise UnclearError
    total = values.get("mdResyncSize") or advancing
    errors = values.get("sbSyncErrs")

    if advancing:
        return running(percent_of(done, total), _eta(total - done, values), errors)
    if done:
        return paused(percent_of(done, total), errors)
    return idle(errors)


def _eta(left: int, values: dict[str, int | None]) -> float | None:
    covered = values.get("mdResyncDb")
    seconds = values.get("mdResyncDt")
    if not covered or not seconds:
        return None
    return left * seconds / covered
