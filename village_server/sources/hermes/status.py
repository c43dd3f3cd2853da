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

    def without_good_runs(self) -> "Status":
        """For a job whose ticks are no work to show. It can still fail, be lost or be overdue."""
        if self.failed or self.undelivered or self.state == "unknown":
            return self
        return Status("idle" if self.is_busy else self.state, self.until, next_run=self.next_run)


def span(start: float | None, end: float | None) -> float | None:
    if start is None or end is None or not 0 <= end - start <= 1e9:
        return None
    return end - start
