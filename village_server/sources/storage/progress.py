"""The one reading that every format gives, and the rules that all of them share."""

from collections.abc import Sequence
from typing import NamedTuple

# Tools print millions of hours while a pass is stalled.
LONGEST_ETA = 365 * 24 * 3600
MOST_ERRORS = 2**53 - 1

# Patterns for the readers. They match a whole number or none of it, and their bounds keep both
# the search and the conversion cheap.
WHOLE = r"(?<!\d)\d{1,24}(?!\d)"
DECIMAL = rf"(?<![.,-]){WHOLE}(?:[.,]{WHOLE})?"


class Progress(NamedTuple):
    """A parity check or scrub. Whatever the text does not say is None."""

    running: bool = False
    paused: bool = False
    percent: float | None = None
    eta_seconds: int | None = None
    errors: int | None = None


class UnclearError(Exception):
    """The format is known, but the text is cut off or names a state that is not."""


def idle(errors: int | None = None) -> Progress:
    return Progress(errors=_likely_count(errors))


def paused(percent: float | None, errors: int | None = None) -> Progress:
    return Progress(paused=True, percent=_clamped(percent), errors=_likely_count(errors))


def running(
    percent: float | None = None, eta: float | None = None, errors: int | None = None
) -> Progress:
    return Progress(
        running=True,
        percent=_clamped(percent),
        eta_seconds=_likely_eta(eta),
        errors=_likely_count(errors),
    )


def combine(readings: Sequence[Progress]) -> Progress:
    """Show the first pass that runs, or else the first that is paused, with everyone's errors."""
    under_way = [reading for reading in readings if reading.running]
    # A Btrfs device that is done says "running" until the others are done too.
    under_way.sort(key=lambda reading: reading.percent == 100)
    under_way += [reading for reading in readings if reading.paused]
    shown = under_way[0] if under_way else Progress()

    counts = [reading.errors for reading in readings if reading.errors is not None]
    total = sum(counts)
    # One pool's clean record says nothing about a pass that is under way on another.
    uncounted = any(reading.errors is None for reading in under_way)
    if not counts or (uncounted and total == 0):
        return shown._replace(errors=None)
    return shown._replace(errors=min(total, MOST_ERRORS))


def decimal(digits: str) -> float:
    return float(digits.replace(",", "."))


def percent_of(done: float | None, total: float | None) -> float | None:
    if done is None or total is None or total <= 0:
        return None
    return 100 * done / total


def _clamped(percent: float | None) -> float | None:
    if percent is None:
        return None
    return round(min(max(percent, 0.0), 100.0), 2)


def _likely_eta(seconds: float | None) -> int | None:
    if seconds is None or not 0 <= seconds <= LONGEST_ETA:
        return None
    return round(seconds)


def _likely_count(errors: int | None) -> int | None:
    if errors is None or not 0 <= errors <= MOST_ERRORS:
        return None
    return errors
