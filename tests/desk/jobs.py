"""Ways for a job to run, in simulated time."""

from tests.hermes.homes import FakeHome
from village_server.signals.kinds import (
    RunEnded,
    RunProgress,
    RunStarted,
    SourceHealth,
)
from village_server.sources.base import UnreadableError
from village_server.sources.hermes.news import news

MINUTE, HOUR, DAY = 60, 3_600, 86_400


def ping(bench, name="backup", ok=True):
    bench.send(RunEnded(name=name, source="ping", ok=ok))


def run(bench, name="brief", seconds=30, tokens=None, ok=True):
    bench.send(RunStarted(name=name))
    bench.wait(seconds)
    bench.send(RunProgress(name=name, tokens=tokens), RunEnded(name=name, ok=ok))
    bench.wait(0)


def every(bench, gap, count, act):
    for _ in range(count):
        began = bench.clock.stage
        act()
        bench.wait(began + gap - bench.clock.stage)


class Hermes:
    """Real files, read by the real reader whenever the test says that they have changed."""

    def __init__(self, bench, folder):
        self.bench, self.home, self.told = bench, FakeHome(folder), None

    def read(self, *jobs, ticks=True):
        home = self.home
        home.now = self.bench.desk.now()
        if jobs:
            home.jobs(*(home.job(**fields) for fields in jobs))
        if ticks:
            home.tick()
        try:
            before, self.told = self.told, home.read()
            self.bench.send(*news("hermes", before, self.told, home.now))
        except UnreadableError as error:
            self.told = None
            self.bench.send(SourceHealth(source="hermes", name="hermes", fault=error.fault))
        self.bench.wait(0)


FIVE_JOBS = [{"name": f"job-{n}", "id": f"{n:012x}", "next_run": 600 * n} for n in range(1, 6)]
