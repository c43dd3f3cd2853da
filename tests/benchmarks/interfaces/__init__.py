"""The median time of every route, command and page, in villages of three sizes."""

import statistics
import time
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

from tests.benchmarks.interfaces.commands import command_times
from tests.benchmarks.interfaces.pages import page_times
from tests.benchmarks.interfaces.routes import route_times
from tests.benchmarks.past import LENGTH, fill
from tests.benchmarks.server import seconds_to_ready
from tests.benchmarks.wire import Watcher
from tests.support.agents import Callers
from tests.support.fake_engine import FakeEngine
from tests.support.fake_ollama import fake_ollama
from tests.support.owner import phone
from tests.support.processes import eventually
from tests.support.server import Server
from tests.support.world import row


class Size(NamedTuple):
    containers: int
    hosts: int
    jobs: int
    signals: int


SIZES = {
    "small": Size(10, 1, 5, 10_000),
    "tenfold": Size(400, 4, 100, 100_000),
    "large": Size(1_000, 10, 500, 1_000_000),
}
LAUNCHES = 3


@contextmanager
def village_of(size, folder):
    """With 30 days in its journal and a case for every tenth container. It is not yet running."""
    folder.mkdir()
    with ExitStack() as running:
        flags = ["--ollama", running.enter_context(fake_ollama()).url]
        for host in range(size.hosts):
            rows = [row(f"app{n}") for n in range(host, size.containers, size.hosts)]
            flags += ["--docker", f"host{host}={running.enter_context(FakeEngine(rows)).url}"]
        server = Server(folder, *flags)
        server.env["VILLAGE_NTFY"] = f"{running.enter_context(phone()).url}/topic"
        began = time.time() - LENGTH - 60
        fill(server.data, began, size.containers, size.jobs, size.hosts, size.signals)
        yield server


def times_in(size, folder):
    """Yields each interface's name and the seconds that it took, several times."""
    with village_of(size, folder) as server, server:
        for _ in range(LAUNCHES):
            server.stop()
            yield "village serve, until it answers", seconds_to_ready(server)
        services = lambda: [service["state"] for service in server.state()["services"]]  # noqa: E731
        eventually(services, ["up"] * size.containers)
        callers = Callers(server)
        for number in range(size.containers // 10):
            callers.report(fingerprint=f"logs:app{number}:errors")
        with Watcher(server):
            yield from route_times(callers)
            yield from page_times(server)
            yield from command_times(callers)


def interfaces(folder):
    table = {}
    for title, size in SIZES.items():
        for what, seconds in times_in(size, folder / title):
            table.setdefault(what, {}).setdefault(title, []).append(1000 * seconds)
    medians = {what: [*map(statistics.median, times.values())] for what, times in table.items()}
    print(f"{'Median ms, while watched':<46}", *(f"{title:>8}" for title in SIZES))
    for what, figures in medians.items():
        print(f"{what:<46}", *(f"{figure:>8.1f}" for figure in figures))
    yield "Large: `/api/state`, median", medians["GET /api/state"][-1], "ms", 20
