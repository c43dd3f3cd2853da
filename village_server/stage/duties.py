"""Which job an actor stands for: a pure function of its jobs and the wall clock."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from village_server.facts.views import JobView
from village_server.stage.cues import Mark

# A run that is over in a moment is still kept on stage, marked as finished, to be noticed.
LEAST_ON_STAGE = 120.0
AFTER_SUCCESS = 20.0
AFTER_FAILURE = 180.0
ROBOT_PREFIX = "worker:"


class Duty(NamedTuple):
    job: JobView
    mark: Mark
    more: int
    until: float  # Wall time.


def actor_for(job: JobView) -> str:
    return job.resident or ROBOT_PREFIX + job.id


def duty_among(jobs: Iterable[JobView], wall: float) -> Duty | None:
    """The newest run that is going on, or else the one that ended last, for a while."""
    running, ended = [], []
    for job in jobs:
        if job.state == "running":
            running.append(job)
        elif job.state != "unknown" and job.ended_at is not None:
            ended.append(job)
    if running:
        newest = max(running, key=lambda job: (job.started_at or 0, job.id))
        return Duty(newest, "working", len(running) - 1, math.inf)
    held = [job for job in ended if wall < _held_until(job)]
    if not held:
        return None
    job = max(held, key=lambda job: (job.failed, job.ended_at or 0, job.id))
    return Duty(job, "failed" if job.failed else "finished", 0, _held_until(job))


def _held_until(job: JobView) -> float:
    ended = job.ended_at or 0
    if job.failed:
        return ended + AFTER_FAILURE
    return ended + max(AFTER_SUCCESS, LEAST_ON_STAGE - (job.duration or 0))
