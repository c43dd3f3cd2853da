"""A month of a home server at which nothing is wrong, across a change of summer time."""

import random
from datetime import datetime

import pytest
from cronsim import CronSim

from tests.support.desk import ZONE
from tests.support.world import container
from village_server.signals.kinds import (
    JobPlanned,
    RunEnded,
    RunProgress,
    RunStarted,
    ServiceRemoved,
    SourceHealth,
    StorageReport,
)

HOUR, DAY = 3_600, 86_400
# Each job's real schedule, usual seconds, usual tokens, and how it reports.
JOBS = {
    "uptime": ("5 * * * *", 1, None, "end"),
    "two-hourly": ("0 */2 * * *", 20, None, "end"),
    "office-mail": ("0 9-17 * * 1-5", 40, None, "both"),
    "weekday-brief": ("0 7 * * 1-5", 120, 20_000, "both"),
    "three-a-week": ("0 20 * * 1,3,5", 300, None, "end"),
    "in-the-lost-hour": ("30 2 * * *", 600, None, "both"),
    "backup": ("30 2 * * *", 1_500, None, "end, with a line"),
    "trim": ("0 4 * * 0", 60, None, "both, with a line"),
    "digest": ("15 */6 * * *", 90, 35_000, "both, with a plan"),
}
APPS = [f"app{number}" for number in range(12)]


def runs_of(name, rng, start, end):
    line, seconds, tokens, way = JOBS[name]
    times = (time.timestamp() for time in CronSim(line, datetime.fromtimestamp(start, ZONE)))
    due = next(times)
    while due < end:
        at, due = due + rng.uniform(0, 3), next(times)
        if "both" in way:
            yield at, RunStarted(name=name)
        if "plan" in way:
            yield at, JobPlanned(name=name, next_run=due)
        at += seconds * rng.uniform(0.6, 1.7)
        if tokens:
            yield at, RunProgress(name=name, tokens=round(tokens * rng.uniform(0.5, 2)))
        yield at + 0.1, RunEnded(name=name, ok=True)


def upkeep(rng, start):
    for day in range(31):
        at, name = start + day * DAY + rng.uniform(0, DAY), rng.choice(APPS)
        yield at, container(name, "stopped", since=at)
        if day % 2:
            yield at + 1, ServiceRemoved(name=name, host="nas")
        back = at + rng.uniform(5, 1_800)
        yield back, container(name, "starting", since=back, instance=day)
        yield back + 30, container(name, "up", since=back, instance=day)
        yield at, StorageReport(name="array", running=day % 7 == 0, errors=0)
        yield rng.uniform(start, start + 31 * DAY), RunEnded(name="by-hand", ok=True)


@pytest.mark.parametrize("first_day", [(2027, 3, 10), (2027, 10, 15)], ids=["spring", "autumn"])
def test_a_healthy_month_raises_nothing_and_its_end_is_noticed(bench, first_day):
    rng = random.Random(first_day[1])
    start = datetime(*first_day, 12, 1, tzinfo=ZONE).timestamp()
    end, bench.clock.start = start + 31 * DAY, start
    bench.restart(schedules={name: job[0] for name, job in JOBS.items() if "line" in job[3]})
    host = SourceHealth(source="docker", name="nas")
    bench.send(host, *map(container, APPS))
    events = [event for name in JOBS for event in runs_of(name, rng, start, end)]
    events += upkeep(rng, start)
    events += [(start + days * DAY, away) for days, away in [(9.55, 3 * HOUR), (20.3, 40)]]

    for at, event in sorted(events, key=lambda event: event[0]):
        if at < bench.desk.now() - 1 and getattr(event, "kind", "") != "container":
            continue  # It was sent while the Village was down.
        bench.wait(max(0, at - bench.desk.now()))
        if isinstance(event, int):
            bench.restart(away=event, is_killed=event > HOUR)
            bench.send(host)
        else:
            bench.send(event)
    assert bench.titles() == []

    bench.wait(9 * DAY)
    (case,) = bench.cases()
    assert sorted(case.facts["jobs"]) == sorted(JOBS)
