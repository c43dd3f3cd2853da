"""Values from Hermes's files. People edit those, so one of the wrong shape is simply absent."""

from datetime import datetime

LATEST_TIME = 1e10
LARGEST_COUNT = 2**40  # Far enough below a signal's limit that sums stay under it too.
CLOCK_SLACK = 60.0


def to_time(value: object) -> float | None:
    """Unix seconds, from a number or from ISO text. With no offset, text is in the local zone."""
    if isinstance(value, str):
        try:
            value = datetime.fromisoformat(value).timestamp()
        except (ValueError, OverflowError, OSError):
            return None
    if isinstance(value, bool) or not isinstance(value, int | float):
        return None
    return float(value) if 0 < value < LATEST_TIME else None


def to_count(value: object) -> int:
    return value if isinstance(value, int) and 0 <= value < LARGEST_COUNT else 0


def to_text(value: object) -> str:
    return value.strip() if isinstance(value, str) else ""


def expiry(sign_of_life: float, patience: float, now: float) -> float:
    """When a sign of life stops counting. One from the future would count for too long."""
    return 0.0 if sign_of_life > now + CLOCK_SLACK else sign_of_life + patience
