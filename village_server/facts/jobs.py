"""What is known of one job, and the state that follows from it."""

import math
from dataclasses import dataclass, field
from typing import Literal

from village_server import limits
from village_server.signals.kinds import (
    JobExpected,
    JobPlanned,
    JobReading,
    RunEnded,
    RunProgress,
    RunStarted,
)
from village_server.vocabulary import JobState, SourceKind

# With no word for an hour, or for three times its last duration, a run is no longer believed.
PATIENCE = 3600.0
PATIENCE_FACTOR = 3
GRACE = 300.0  # How late a planned run may be.
COUNTS = ("tool_calls", "tokens", "subagents")
READ_AS_GIVEN = (
    *("started_at", "ended_at", "undelivered", "duration", "exit_code", "next_run"),
    *COUNTS,
)


def job_id(host: str | None, name: str) -> str:
    return name if host is None else f"{host}/{name}"


@dataclass(slots=True)
class Run:
    id: int | None
    started: float
    expires: float
    overtaken: bool = False  # Whether a later run has ended, and so speaks for the job.


@dataclass(slots=True)
class Job:
    name: str
    host: str | None = None
    source: SourceKind = "api"
    heard_at: float = 0.0
    runs: list[Run] = field(default_factory=list)  # Begun and not ended, oldest first.
    finished: list[int] = field(default_factory=list)  # The ids of the last runs to end.
    started_at: float | None = None
    ended_at: float | None = None
    failed: bool = False
    undelivered: bool = False
    duration: float | None = None
    exit_code: int | None = None
    tool_calls: int | None = None
    tokens: int | None = None
    subagents: int | None = None
    plan: Literal["idle", "queued", "paused"] = "idle"
    next_run: float | None = None
    is_read: bool = False  # Whether its last news was a whole reading,
    unknown_from: float | None = None  # and when that stops being believed.
    expected: float | None = None  # By the desk. Any `next_run` comes before it.
    grace: float = GRACE
    is_exact: bool = False

    def hear(
        self,
        news: RunStarted | RunProgress | RunEnded | JobPlanned | JobReading,
        at: float,
        timeout: float | None,
    ) -> None:
        self.source, self.heard_at = news.source, at
        self.is_read, self.unknown_from = False, None
        if isinstance(news, RunStarted | RunEnded | JobReading):
            self.expected = None
        patience = timeout or max(PATIENCE, PATIENCE_FACTOR * (self.duration or 0))
        if isinstance(news, RunStarted | RunProgress) and news.valid_for is not None:
            patience = news.valid_for
        match news:
            case RunStarted():
                self._start(news.run, at, patience)
            case RunProgress():
                self._progress(news, at, patience)
            case RunEnded():
                self._end(news, at)
            case JobPlanned():
                self.plan, self.next_run = news.plan, news.next_run
            case JobReading():
                self._take(news, at, patience)

    def expect(self, news: JobExpected) -> None:
        self.expected, self.grace, self.is_exact = news.due, news.grace, news.is_exact

    def set_back(self, seconds: float) -> None:
        self.heard_at -= seconds
        if self.unknown_from:
            self.unknown_from -= seconds
        for run in self.runs:
            run.started, run.expires = run.started - seconds, run.expires - seconds

    def _take(self, reading: JobReading, at: float, patience: float) -> None:
        for name in READ_AS_GIVEN:
            setattr(self, name, getattr(reading, name))
        self.is_read, self.failed = True, reading.failed or reading.undelivered
        self.plan = reading.state if reading.state in ("queued", "paused") else "idle"
        self.runs = []
        if reading.valid_for is not None:
            self.unknown_from = at + reading.valid_for
        if reading.state == "running":
            self.runs = [Run(None, reading.started_at or at, self.unknown_from or at + patience)]
        elif reading.state == "unknown":
            self.unknown_from = 0.0

    def _find(self, run_id: int | None) -> Run | None:
        return next((run for run in self.runs if run.id == run_id), None)

    def _start(self, run_id: int | None, at: float, valid_for: float) -> None:
        others = [run for run in self.runs if run.id != run_id and run.expires > at]
        self.runs = [*others, Run(run_id, at, at + valid_for)][-limits.RUNS_PER_JOB :]
        self.started_at = at
        self.tool_calls = self.tokens = self.subagents = None
        self._fulfil_plan(at)

    def _progress(self, news: RunProgress, at: float, valid_for: float) -> None:
        if run := self._find(news.run):
            run.expires, run.overtaken = at + valid_for, False
        elif news.run in self.finished:
            return  # The end overtook it on the way here.
        else:  # It began while the Village was away.
            self._start(news.run, at, valid_for)
        for count in COUNTS:
            if getattr(news, count) is not None:
                setattr(self, count, getattr(news, count))

    def _end(self, news: RunEnded, at: float) -> None:
        run = self._find(news.run)
        # In Healthchecks a failure ends the newest run, whatever its id.
        ends_any = news.run is None or (news.source == "ping" and not news.ok)
        if run is None and self.runs and ends_any:
            run = self.runs[-1]
        if run is None and not self.runs:
            self.started_at = self.tool_calls = self.tokens = self.subagents = None
        self.duration = news.duration
        if self.duration is None and run is not None and run.id == news.run:
            self.duration = max(0.0, at - run.started)
        self.runs = [other for other in self.runs if other is not run and other.expires > at]
        for other in self.runs:
            other.overtaken |= run is None or other.started <= run.started
        if news.run is not None:
            self.finished = [*self.finished, news.run][-limits.RUNS_PER_JOB :]
        self.undelivered = False
        self.ended_at, self.failed, self.exit_code = at, not news.ok, news.exit_code
        if run is None:  # Its start was never reported, so this is the first sign that it ran.
            self._fulfil_plan(at)

    def _fulfil_plan(self, at: float) -> None:
        if self.plan == "queued":
            self.plan = "idle"
        if self.next_run is not None and self.next_run <= at + GRACE:
            self.next_run = None

    def state(self, now: float) -> JobState:
        if self.unknown_from is not None and now >= self.unknown_from:
            return "unknown"
        if any(now < run.expires for run in self.runs):
            return "running"
        if not all(run.overtaken for run in self.runs):
            return "unknown"
        if self.plan != "paused" and now >= (self.overdue_from() or math.inf):
            return "overdue"
        return "failed" if self.failed and self.plan != "paused" else self.plan

    def overdue_from(self) -> float | None:
        if self.next_run is not None:
            return self.next_run + GRACE
        return None if self.expected is None else self.expected + self.grace

    def shown_next_run(self, state: JobState) -> float | None:
        """A guess is shown only once it has been missed."""
        if self.next_run is None and (self.is_exact or state == "overdue"):
            return self.expected
        return self.next_run

    def has_lapsed(self, now: float) -> bool:
        """Whether its last reading has expired, as against having said `unknown`."""
        return 0 < (self.unknown_from or 0) <= now

    def deadlines(self) -> list[float | None]:
        """The times at which its state may change with no further signal."""
        return [self.overdue_from(), self.unknown_from, *(run.expires for run in self.runs)]
