"""The Village and Glances, one after the other on the same forty real containers."""

import math
import random
import statistics
import subprocess
import time
from contextlib import contextmanager

import httpx

from tests.benchmarks.server import CONTAINERS, mebibytes, run_containers, share_of_a_core
from tests.benchmarks.wire import Watcher
from tests.support.docker import Proxy, running_daemon
from tests.support.processes import ROOT, environment, free_port, stop, unavailable
from tests.support.server import Server

GLANCES = ROOT / ".cache/glances/bin/glances"
PAGE_ASKS_EVERY = 3.0  # As Glances's own page does.
MINUTE, STOPS = 60, 12
# Each figure's unit, and the most that ours may be as a share of theirs.
FIGURES = {
    "Launch until all are shown": ("s", 1),
    "A stop, until it is shown": ("ms", 0.5),
    "Processor, watched": ("% of a core", 1),
    "Requests a minute, watched": ("", 1),
    "Memory, watched": ("MiB", 1),
    "Processor, idle": ("% of a core", 0.5),
    "Requests a minute, idle": ("", 1),
}


class Glances:
    """With every plug-in off but the one for containers, so it is at its lightest."""

    def __init__(self, folder, proxy):
        if not GLANCES.exists():
            unavailable("Glances is not installed; run tools/fetch-glances.sh")
        self.port, self.config = free_port(), folder / "glances.conf"
        self.config.write_text(f"[containers]\nall=True\npodman_sock=unix://{folder}/none\n")
        self.env = environment(folder / "home", DOCKER_HOST=proxy.url)
        self.http = httpx.Client(base_url=f"http://127.0.0.1:{self.port}", trust_env=False)

    def launch(self):
        command = [GLANCES, "-w", "-B", "127.0.0.1", "-p", str(self.port), "-C", self.config]
        command += ["--disable-check-update", "--disable-autodiscover"]
        command += ["--disable-plugin", "all", "--enable-plugin", "containers"]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        self.process = subprocess.Popen(command, env=self.env, **quiet)

    def running(self):
        listed = self.http.get("/api/4/containers", timeout=60).raise_for_status().json()
        return {each["name"] for each in listed if each["status"] == "running"}

    @contextmanager
    def watched(self):
        yield self.running


class Village(Server):
    def __init__(self, folder, proxy):
        super().__init__(folder, "--docker", proxy.url)

    def running(self):
        return {each["name"] for each in self.state()["services"] if each["state"] == "up"}

    @contextmanager
    def watched(self):
        with Watcher(self):
            yield lambda: None


def wait_until_running(peer, count):
    """Both are asked far more often than a page would, so that only their own delay is timed."""
    while True:
        try:
            if len(peer.running()) == count:
                return time.time()
        except httpx.TransportError:
            assert peer.process.poll() is None
        time.sleep(0.01)


def launches(peer):
    for _ in range(3):
        began = time.time()
        peer.launch()
        yield wait_until_running(peer, CONTAINERS) - began
        stop(peer.process)


def stops(peer, daemon):
    """From when the daemon is asked, so its own time is in both figures."""
    rng = random.Random(1)
    for number in range(STOPS):
        time.sleep(rng.uniform(0, PAGE_ASKS_EVERY))
        began = time.time()
        daemon.api.stop(f"app{number}")
        yield 1000 * (wait_until_running(peer, CONTAINERS - 1) - began)
        daemon.api.start(f"app{number}")
        wait_until_running(peer, CONTAINERS)


def a_minute(peer, proxy, ask):
    before, shares = len(proxy.requests()), []
    for _ in range(round(MINUTE / PAGE_ASKS_EVERY)):
        shares.append(share_of_a_core(peer, PAGE_ASKS_EVERY, ask))
    return statistics.mean(shares), len(proxy.requests()) - before


def figures_of(peer, daemon, proxy):
    yield statistics.median(launches(peer))
    peer.launch()
    try:
        wait_until_running(peer, CONTAINERS)
        with peer.watched() as ask:
            yield statistics.median(stops(peer, daemon))
            yield from a_minute(peer, proxy, ask)
            yield mebibytes(peer)
        time.sleep(5)
        yield from a_minute(peer, proxy, lambda: None)
    finally:
        stop(peer.process)


def glances(folder):
    measured = []
    with running_daemon() as daemon:
        run_containers(daemon)
        for kind in (Village, Glances):
            own = folder / kind.__name__
            own.mkdir()
            with Proxy(daemon, own, pattern=".*") as proxy:  # Glances inspects each container.
                measured.append(list(figures_of(kind(own, proxy), daemon, proxy)))
    for (what, (unit, most)), ours, theirs in zip(FIGURES.items(), *measured, strict=True):
        yield f"{what}: the Village", ours, unit, None
        yield f"{what}: Glances", theirs, unit, None
        if ours or theirs:
            yield f"{what}: ratio", ours / theirs if theirs else math.inf, "", most
