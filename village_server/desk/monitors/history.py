"""What is remembered of one job's runs."""

from dataclasses import dataclass, field
from itertools import pairwise
from statistics import median

from village_server.desk.monitors.measure import Measure
from village_server.desk.monitors.rhythm import Rhythm
from village_server.facts.views import JobView

LEAST_EXCESS_SECONDS, LEAST_EXCESS_TOKENS = 600.0, 20_000.0
BURST, BURST_WINDOW = 10, 1_800.0  # So many starts within so long are "again and again".
STARTS_KEPT = 2 * BURST
FEWEST_EARLIER_GAPS = 3
TIMES_AS_OFTEN = 5.0
JITTER = 10.0


@dataclass(slots=True)
class History:
    starts: list[float] = field(default_factory=list)
    ended_at: float | None = None
    unended: int = 0  # Runs begun since the last end,
    unended_since: float = 0.0  # and when the first of them did.
    failures: int = 0  # In a row, up to the last run that ended,
    failures_before: int = 0  # and up to the one before the present or last.
    worked_at: float = 0.0  # When a run last ended well, delivered or not.
    undelivered: bool = False
    exit_code: int | None = None
    seconds: Measure = field(default_factory=Measure)
    tokens: Measure = field(default_factory=Measure)
    is_agent: bool = False  # Whether the present or last run used a model,
    agent_runs: int = 0  # and how many in a row did before it.
    uses_model: bool = False  # Whether any run has. One that cannot reach it shows no sign.
    is_repeating: bool = False
    rhythm: Rhythm = field(default_factory=Rhythm)
    cron_line: str | None = None
    expected_from: float = 0.0  # No run that was due before this is asked for.

    def new_start(self, job: JobView) -> float | None:
        """When a run that was not yet known began. One that only reports its end began then."""
        if job.started_at is not None:
            return None if job.started_at in self.starts else job.started_at
        return job.ended_at if job.ended_at != self.ended_at else None

    def begin_run(self, at: float) -> None:
        self.seconds.begin_run(LEAST_EXCESS_SECONDS)
        self.tokens.begin_run(LEAST_EXCESS_TOKENS)
        self.failures_before, self.expected_from = self.failures, 0.0
        self.agent_runs = self.agent_runs + 1 if self.is_agent else 0
        self.is_agent = False
        self.unended_since = self.unended_since if self.unended else at
        self.unended += 1
        self.starts = [*self.starts, at][-STARTS_KEPT:]
        is_burst = at < self.burst_ends()
        self.is_repeating = is_burst and (self.is_repeating or self._is_stuck_in_a_loop())

    def take(self, job: JobView, is_duration_true: bool) -> None:
        is_at_rest = job.state not in ("running", "unknown")
        if job.ended_at != self.ended_at:
            self.unended = 0
        if is_at_rest or job.ended_at not in (None, self.ended_at):
            self.failures = self.failures_before + 1 if job.failed else 0
            self.undelivered, self.exit_code = job.undelivered, job.exit_code
            self.ended_at = job.ended_at
            if job.ended_at is not None and (job.undelivered or not job.failed):
                self.worked_at = job.ended_at
        if is_at_rest and not job.failed and is_duration_true:
            self.seconds.latest = job.duration
        self.tokens.latest = job.tokens or self.tokens.latest
        self.is_agent |= job.source == "otlp" or bool(job.tokens or job.tool_calls)
        self.uses_model |= self.is_agent or job.tokens is not None

    def burst_ends(self) -> float:
        return self.starts[-BURST] + BURST_WINDOW if len(self.starts) >= BURST else 0.0

    def burst_gap(self) -> float:
        return median(_gaps(self.starts[-BURST:]))

    def _is_stuck_in_a_loop(self) -> bool:
        """People are uneven. A script's steady beat is fine, unless it is new or wakes a model."""
        if self.failures:
            return False  # These are retries, and the failure has a case.
        gaps, earlier = _gaps(self.starts[-BURST:]), _gaps(self.starts[: -BURST + 1])
        if max(gaps) > 2 * min(gaps) + JITTER:
            return False
        if self.agent_runs >= BURST - 1:
            return True
        is_known = len(earlier) >= FEWEST_EARLIER_GAPS
        return is_known and median(earlier) >= TIMES_AS_OFTEN * max(self.burst_gap(), 60.0)


def _gaps(times: list[float]) -> list[float]:
    return [later - earlier for earlier, later in pairwise(times)]
