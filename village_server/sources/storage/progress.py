"""The one reading that every format gives."""

from typing import NamedTuple


class Progress(NamedTuple):
    """A parity check or scrub. Whatever the text does not say is None."""

    running: bool = False
    paused: bool = False
    percent: float | None = None
    eta_seconds: int | None = None
    errors: int | None = None
