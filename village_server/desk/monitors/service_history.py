"""What is remembered of one service: whether it normally runs, and its present trouble."""

from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal

from village_server.desk.monitors.base import NOT_NOW
from village_server.facts.views import ServiceView
from village_server.vocabulary import ENDED, ServiceState

Condition = Literal["down", "stopped", "silent"]

# How long each state must last to be worth a case, from the least grave to the most.
PATIENCE: dict[ServiceState, float] = {
    "unknown": 900.0,
    "stopped": 3_600.0,
    "unhealthy": 120.0,
    "restarting": 60.0,
    "crashed": 10.0,  # Only so that those which crash together are seen together.
}
UNWITNESSED_CRASH = 120.0  # After its host has started, it may be about to start too.
NORMAL_RUN = 3_600.0  # Anything shorter may be a task that is meant to end.
LOOP, LOOP_WINDOW = 3, 1_800.0


@dataclass(slots=True)
class ServiceHistory:
    state: ServiceState | None = None
    has_run: bool = False
    normally_runs: bool = False
    running_since: float | None = None
    restarts: list[float] = field(default_factory=list)
    condition: Condition | None = None
    since: float = 0.0
    worst: ServiceState = "unknown"
    exit_code: int | None = None
    over_at: float | None = None  # A slow loop is over only once the service has stayed up.
    case: str | None = None  # The resource in its case's fingerprint.

    def take(self, view: ServiceView, at: float) -> None:
        if self.over_at is not None and at >= self.over_at:
            self.condition = self.over_at = None
        self._note_running(view, at)
        if view.state == "restarting" and self.state != "restarting":
            self.restarts = [*(t for t in self.restarts if t > at - LOOP_WINDOW), at][-LOOP:]
        self.state = view.state
        condition = self._condition_of(view, at)
        if condition != self.condition:
            self.condition, self.since, self.case = condition, at, None
            self.worst, self.exit_code, self.over_at = "unknown", None, None
        if condition is not None and view.state in PATIENCE:
            self.worst = max(self.worst, view.state, key=list(PATIENCE).index)
            self.exit_code, self.over_at = view.exit_code or self.exit_code, None
        elif condition is not None and view.state == "up" and self.over_at is None:
            self.over_at = at + 2 * max(b - a for a, b in pairwise(self.restarts))

    def _note_running(self, view: ServiceView, at: float) -> None:
        if view.state in ENDED:
            ran_for = (view.since or at) - (self.running_since or NOT_NOW)
            self.normally_runs |= ran_for >= NORMAL_RUN
            self.running_since = None
        elif view.state != "unknown":
            self.normally_runs |= self.state is None
            self.has_run, self.running_since = True, self.running_since or view.since or at

    def _condition_of(self, view: ServiceView, at: float) -> Condition | None:
        match view.state:
            case "crashed" | "restarting" | "unhealthy":
                return "down" if self.has_run or view.source == "api" else None
            case "stopped":
                return "stopped" if self.normally_runs else None
            case "unknown":
                return "silent" if self.has_run else None
            case "up" if not self._is_looping(at):
                return None
        return "down" if self.condition == "down" else None

    def _is_looping(self, at: float) -> bool:
        return len(self.restarts) >= LOOP and at < self.restarts[-1] + LOOP_WINDOW

    def patience(self, view: ServiceView) -> float:
        if view.state == "crashed" and view.since_is_rough:
            return UNWITNESSED_CRASH
        if self.worst == "restarting" and self._is_looping(self.since):
            return PATIENCE["crashed"]
        return PATIENCE.get(view.state, NOT_NOW)

    def gravity(self) -> int:
        return list(PATIENCE).index(self.worst)
