"""What the reader says of one job."""

from typing import Literal, NamedTuple

State = Literal["idle", "queued", "running", "paused", "unknown"]


class Status(NamedTuple):
    """A `JobReading`'s fields, with a moment for its lifetime so that two can be compared."""

    state: State = "idle"
    until: float | None = None  # When it will read differently with no change to any file.
    started_at: float | None = None
    ended_at: float | None = None
    failed: bool = False
    undelivered: bool = False
    duration: float | None = None
    tool_calls: int | None = None
    tokens: int | None = None
    subagents: int | None = None
    next_run: float | None = None

    @property
    def is_busy(self) -> bool:
        return self.state in ("running", "queued")


def span(start: float | None, end: float | None) -> float | None:
    if start is None or end is None or not 0 <= end - start <= 1e9:
        return None
    return end - start
