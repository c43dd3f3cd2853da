"""Which job an actor stands for: a pure function of its jobs and the wall clock."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from village_server.facts.views import JobView
from village_server.stage.steps import Sign

# A run that is over in a moment is still kept on stage, marked as finished, to be noticed.
LEAST_ON_STAGE = 120.0
AFTER_SUCCESS = 20.0
AFTER_FAILURE = 180.0


class Duty(NamedTuple):
    job: JobView
    sign: Sign
    seconds: float  # Until the sign changes with no news.

    @property
    def is_running(self) -> bool:
        return self.sign.mark == "working"


def actor_for(job: JobView) -> str:
    return job.resident or f"worker:{job.id}"


def shown_until(job: JobView) -> float:
    """The wall time until which a job has a place on stage."""
    if job.state == "running":
        return math.inf
    if job.state == "unknown" or job.ended_at is None:
        return 0.0
    if job.failed:
        return job.ended_at + AFTER_FAILURE
    return job.ended_at + max(AFTER_SUCCESS, LEAST_ON_STAGE - (job.duration or 0))


def _precedence(job: JobView) -> tuple[bool, bool, float, str]:
    if job.state == "running":
        return True, False, job.started_at or 0, job.id
    return False, job.failed, job.ended_at or 0, job.id


def overslept_among(jobs: Iterable[JobView]) -> Sign | None:
    """The job that has been overdue the longest. The rest are counted."""
    late = [job for job in jobs if job.state == "overdue"]
    if not late:
        return None
    job = min(late, key=lambda job: (job.next_run or 0, job.id))
    return Sign("jobs", job.id, job.name, "overdue", len(late) - 1)


def duty_among(jobs: Iterable[JobView], wall: float) -> Duty | None:
    """The newest run that is going on, or else the last to fail or end. The rest are counted."""
    shown = [job for job in jobs if wall < shown_until(job)]
    if not shown:
        return None
    job = max(shown, key=_precedence)
    sign = Sign("jobs", job.id, job.name, "failed" if job.failed else "finished", len(shown) - 1)
    if job.state == "running":
        sign = sign._replace(mark="working")
    return Duty(job, sign, min(map(shown_until, shown)) - wall)
