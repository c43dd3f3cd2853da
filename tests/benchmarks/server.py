"""The server's figures. Each function yields (what, value, unit, target or None)."""

import random
import statistics
import subprocess
import time

import psutil

from tests.benchmarks.wire import Caller, Watcher
from tests.support.docker import Proxy, running_daemon
from tests.support.processes import eventually
from tests.support.server import VILLAGE, Server

CONTAINERS = 40
IMAGES = ["jellyfin/jellyfin", "postgres", "nginx", "grafana/grafana", "pihole/pihole"]
JOBS = ["mail", "backup", "security-scan", "health", "media", "dns", "index", "build", "odd-job"]
IDLE_SECONDS = 60


def percentiles(what, seconds, targets=(None, None)):
    cuts = statistics.quantiles([1000 * value for value in seconds], n=100)
    yield f"{what}, p50", cuts[49], "ms", targets[0]
    yield f"{what}, p95", cuts[94], "ms", targets[1]


def mebibytes(server):
    return psutil.Process(server.process.pid).memory_info().rss / 2**20


def share_of_a_core(server, seconds, act=lambda: None):
    process = psutil.Process(server.process.pid)
    before, began = sum(process.cpu_times()[:2]), time.monotonic()
    act()
    time.sleep(max(0, began + seconds - time.monotonic()))
    return 100 * (sum(process.cpu_times()[:2]) - before) / (time.monotonic() - began)


def seconds_to_ready(server):
    """From launching the process until it answers. The server is left running."""
    began = time.perf_counter()
    server.launch()
    while True:
        try:
            Caller(server).call("GET", "/healthz")
            return time.perf_counter() - began
        except ConnectionError:
            time.sleep(0.005)


def signal_delays(server, count=600):
    """Jobs start and end at uneven moments, so that some meet the planner at work."""
    rng, running = random.Random(1), set()
    with Watcher(server) as watcher:
        caller = Caller(server)
        for _ in range(count):
            name = rng.choice(JOBS)
            running ^= {name}
            ending = {"kind": "run_ended", "ok": True}
            signal = {"kind": "run_started"} if name in running else ending
            sent, _ = caller.call("POST", "/api/signals", signal | {"name": name})
            yield watcher.arrival_of(name, "running" if name in running else "idle") - sent
            time.sleep(rng.expovariate(1 / 0.03))
        for name in running:
            caller.call("POST", "/api/signals", {"kind": "job_removed", "name": name})


def docker_delays(server, daemon, rounds=20):
    """From the time that the daemon put on its event until the change reaches a viewer."""
    events = daemon.api.events(decode=True, filters={"event": ["start", "die"]})
    steps = [
        (daemon.api.stop, "stopped"),
        (daemon.api.start, "up"),
        (lambda name: daemon.shell(name, "kill -USR1 1"), "crashed"),
        (daemon.api.start, "up"),
    ]
    with Watcher(server) as watcher:
        for number in range(rounds):
            for act, state in steps:
                act(f"app{number}")
                happened = next(events)["timeNano"] / 1e9
                yield watcher.arrival_of(f"app{number}", state) - happened
                time.sleep(0.1)
    events.close()


def wrapper_seconds(server):
    env = server.env | {"VILLAGE_KEY": server.key}
    for _ in range(20):
        began = time.perf_counter()
        subprocess.run([VILLAGE, "run", "wrapped", "--", "true"], env=env, check=True)
        yield time.perf_counter() - began


def run_containers(daemon):
    script = "trap 'exit 0' TERM; trap 'exit 1' USR1; sleep 9999 & wait"
    for number in range(CONTAINERS):
        daemon.run(f"app{number}", IMAGES[number % len(IMAGES)], script=script)


def usual_village(folder):
    """Forty real containers behind a proxy."""
    with running_daemon() as daemon, Proxy(daemon, folder) as proxy:
        run_containers(daemon)
        with Server(folder, "--docker", proxy.url) as server:
            starts = []
            for _ in range(7):
                server.stop()
                starts.append(seconds_to_ready(server))
            yield "Ready, median of 7", statistics.median(starts), "s", 0.75
            eventually(
                lambda: [s["state"] for s in server.state()["services"]], ["up"] * CONTAINERS
            )
            server.ping("warm-up")
            yield "Memory before the first viewer", mebibytes(server), "MiB", 62
            yield from percentiles("Signal to stream", signal_delays(server), (2, 12))
            yield from percentiles(
                "Docker event to stream", docker_delays(server, daemon), (None, 50)
            )
            with Watcher(server):
                yield "CPU while watched", share_of_a_core(server, 20), "% of a core", None
                yield "Memory while watched", mebibytes(server), "MiB", 130
            requests = len(proxy.requests())
            idle = share_of_a_core(server, IDLE_SECONDS)
            yield "CPU after the viewer has gone", idle, "% of a core", 0.3
            yield "Requests to Docker in that minute", len(proxy.requests()) - requests, "", 0
            added = statistics.median(wrapper_seconds(server))
            yield "`village run` around `true`, median", 1000 * added, "ms", 80


def populate(server, services, jobs):
    service = {"kind": "service", "state": "up"}
    server.send(*(service | {"name": f"app{n}", "host": f"host{n % 10}"} for n in range(services)))
    server.send(*({"kind": "run_ended", "name": f"chore{n}", "ok": True} for n in range(jobs)))


def large_village(folder):
    """1,000 services on 10 hosts and 500 jobs."""
    with Server(folder) as server:
        populate(server, services=1_000, jobs=500)
        caller = Caller(server)
        calls = [caller.call("GET", "/api/state") for _ in range(100)]
        yield from percentiles(
            "Large: `/api/state`", (done - sent for sent, done in calls), (20, 20)
        )
        yield from percentiles("Large: signal to stream", signal_delays(server))
        server.stop()
        yield "Large: ready", seconds_to_ready(server), "s", None
