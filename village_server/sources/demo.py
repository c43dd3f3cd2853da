"""The demo's source: a made-up server, read by the same code as a real one."""

import asyncio
import hashlib
import heapq
import random
import time
from collections.abc import Iterator
from itertools import chain, count
from pathlib import Path
from typing import Any

from village_server.files import read_toml
from village_server.signals.kinds import (
    Container,
    JobPlanned,
    RunEnded,
    RunStarted,
    Signal,
    SourceHealth,
    StorageReport,
)
from village_server.sources.base import Outlet
from village_server.sources.docker.readings import Event, Row
from village_server.sources.docker.tracker import Tracker
from village_server.sources.docker.traffic import Meter, Stats
from village_server.sources.programme import Programme
from village_server.sources.showcase import Timed, showcase_script
from village_server.vocabulary import SourceKind

HOST = "demo"
PARITY_SECONDS = 1_500.0
HISTORY = 800.0  # The server has been going this long, so that the demo opens mid-story.
CALM_REST = 15  # Mishaps are then this many times further apart.

# What goes wrong: Docker events, as seconds from the start, action, and the list's status after.
MISHAPS = [
    [
        (0, "die", "Exited (1)"),
        (70, "start", "Up (health: starting)"),
        (82, "health_status: healthy", ""),
    ],
    [(0, "health_status: unhealthy", ""), (75, "health_status: healthy", "")],
    [
        *((0, "die", "Restarting (1)"), (1, "start", "Up")),
        *((8, "die", "Restarting (1)"), (10, "start", "Up")),
        *((18, "die", "Restarting (1)"), (40, "start", "Up")),
    ],
]


def demo_script(
    seed: int,
    start: float,
    is_quiet: bool = False,
    is_calm: bool = False,
    programme: Programme | None = None,
) -> tuple[list[Timed], Iterator[Timed]]:
    """Batches of signals with their wall times: those before `start`, and the endless rest.

    A quiet server has only healthy containers, and leaves the stage to one moment. A calm one has
    few mishaps, and no traffic or parity check. A programme has its own jobs and parity.
    """
    server = read_toml(Path(__file__).with_suffix(".toml"))
    began = start - HISTORY
    jobs = [
        _job(name, random.Random(f"{seed} {name}"), began, **rhythm)
        for name, rhythm in (programme.jobs if programme else server["jobs"]).items()
    ]
    rest = CALM_REST if is_calm else 1
    containers = _containers(server["projects"], random.Random(f"{seed} containers"), began, rest)
    _, first = opening = next(containers)
    seen = [signal for signal in first if isinstance(signal, Container)]
    traffic = _traffic(seen, random.Random(f"{seed} traffic"), start)
    parity = _parity(random.Random(f"{seed} parity"), start)
    events = [] if is_quiet else [containers, *([] if programme else [parity]), *jobs]
    events = [containers, *jobs] if is_calm else [traffic, *events]
    script = heapq.merge([opening], *events, key=lambda timed: timed[0])
    history = []
    while (timed := next(script))[0] <= start:
        history.append(timed)
    return history, chain([timed], script)


def _job(
    name: str,
    rng: random.Random,
    began: float,
    every: float,
    lasts: float,
    fails: float,
    first: float | None = None,
) -> Iterator[Timed]:
    """`first` is the time of a run, in seconds from the start. Without it, any time will do."""
    first = began + (rng.uniform(1, every) if first is None else (HISTORY + first) % every)
    for number in count():
        at = first + number * every
        planned = JobPlanned(name=name, source="demo", next_run=at + every)
        yield at, [RunStarted(name=name, source="demo"), planned]
        ok = rng.random() >= fails
        ended = RunEnded(name=name, source="demo", ok=ok, exit_code=0 if ok else 1)
        yield at + lasts * rng.uniform(0.7, 1.2), [ended]


def _parity(rng: random.Random, start: float) -> Iterator[Timed]:
    """A check that is under way at the start, ends, rests and begins again."""
    began = start - PARITY_SECONDS * rng.uniform(0.3, 0.5)
    for at in count(start - 1, 10):
        left = PARITY_SECONDS - (at - began) % (PARITY_SECONDS * 1.2)
        progress: dict[str, Any] = {}
        if left > 0:
            progress = {"percent": round(100 * (1 - left / PARITY_SECONDS), 1), "eta_seconds": left}
        yield at, [StorageReport(name="array", running=left > 0, errors=0, **progress)]


def _traffic(containers: list[Container], rng: random.Random, start: float) -> Iterator[Timed]:
    """Counters that grow at each container's own uneven pace, read as Docker's would be."""
    meter = Meter()
    paces = [10 ** rng.uniform(1.5, 6.3) for _ in containers]
    totals = [0] * len(containers)
    for at in count(start - 41, 20):
        readings: list[Signal] = []
        for index, container in enumerate(containers):
            totals[index] += int(20 * paces[index] * rng.uniform(0.3, 1.7))
            stats = Stats.model_validate({"networks": {"eth0": {"rx_bytes": totals[index]}}})
            readings += meter.read(container, stats, at)
        yield at, readings


def _containers(
    projects: dict[str, list[str]], rng: random.Random, at: float, rest: int
) -> Iterator[Timed]:
    listed = [
        _listed(project, entry, days=rng.randint(2, 13))
        for project, entries in projects.items()
        for entry in entries
    ]
    tracker = Tracker(HOST)
    tracker.take_list(map(Row.model_validate, listed), at)
    yield at, [*tracker.news(), SourceHealth(source="demo", name=HOST)]
    while True:
        at += rest * rng.uniform(130, 220)
        victim = rng.choice(listed)
        for delay, action, status in rng.choice(MISHAPS):
            actor = {"ID": victim["Id"], "Attributes": {"exitCode": "1"}}
            event = Event.model_validate({"Action": action, "Actor": actor})
            row = Row.model_validate(victim | {"Status": status})
            tracker.take_event(event, at + delay, {row.id: row}.get)
            yield at + delay, tracker.news()


def _listed(project: str, entry: str, days: int) -> dict[str, Any]:
    name, image = entry.split()
    return {
        "Id": hashlib.sha256(name.encode()).hexdigest(),
        "Names": [f"/{name}"],
        "Image": image,
        "Status": f"Up {days} days",
        "Labels": {"com.docker.compose.project": project},
    }


class DemoSource:
    kind: SourceKind = "demo"
    name = HOST

    def __init__(self, script: Iterator[Timed], moment: str | None) -> None:
        self._script, self._moment = script, moment

    def check(self) -> str:
        return "a made-up server"

    async def run(self, outlet: Outlet) -> None:
        outlet.record([SourceHealth(source=self.kind, name=self.name)])
        await asyncio.gather(_play(self._script, outlet), self._showcase(outlet))

    async def _showcase(self, outlet: Outlet) -> None:
        await outlet.watched.wait()  # So that the first viewer misses none of it.
        await _play(showcase_script(time.time(), self._moment), outlet)


async def _play(script: Iterator[Timed], outlet: Outlet) -> None:
    for at, signals in script:
        await asyncio.sleep(at - time.time())
        outlet.record(signals)
