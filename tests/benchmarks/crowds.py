"""A large village under many signals, and before many viewers."""

import random
import selectors
import time
from contextlib import ExitStack

from tests.benchmarks.server import mebibytes, percentiles, populate
from tests.benchmarks.wire import Caller, Watcher, connect, head
from tests.support.server import Server

BATCH, BATCHES, VIEWERS = 100, 100, 500


def batches():
    """Each signal changes something: a job starts or ends, or a service changes its state."""
    rng, changed = random.Random(1), set()
    for _ in range(BATCHES):
        batch = []
        for number in rng.sample(range(1_500), BATCH):
            changed ^= {number}
            if number < 1_000:
                where = {"name": f"app{number}", "host": f"host{number % 10}"}
                state = "starting" if number in changed else "up"
                batch.append({"kind": "service", "state": state} | where)
            else:
                step = {"kind": "run_started"} if number in changed else {"kind": "run_ended"}
                step |= {} if number in changed else {"ok": True}
                batch.append(step | {"name": f"chore{number - 1_000}"})
        yield batch


def seconds_a_thousand(server):
    caller, sent = Caller(server), list(batches())
    began = time.perf_counter()
    for batch in sent:
        caller.call("POST", "/api/signals", batch)
    caller.call("GET", "/healthz")
    return 1_000 * (time.perf_counter() - began) / (BATCH * BATCHES)


def arrivals(crowd, mark):
    """When each viewer has been sent these bytes."""
    waiting = dict.fromkeys((key.fileobj for key in crowd.get_map().values()), b"")
    while waiting:
        for key, _ in crowd.select():
            heard = waiting.get(key.fileobj, b"")[-len(mark) :] + key.fileobj.recv(1_000_000)
            if key.fileobj in waiting:
                waiting[key.fileobj] = heard[-len(mark) :]
                if mark in heard:
                    del waiting[key.fileobj]
                    yield time.time()


def many_viewers(server):
    with ExitStack() as viewers, selectors.DefaultSelector() as crowd:
        began = time.time()
        for _ in range(VIEWERS):
            viewer = viewers.enter_context(connect(server))
            viewer.sendall(head(server, "GET", "/api/stream"))
            crowd.register(viewer, selectors.EVENT_READ)
        yield f"{VIEWERS} viewers arrive at once", max(arrivals(crowd, b"}\n\n")) - began, "s", None
        caller, delays = Caller(server), []
        for number in range(40):
            signal = {"kind": "run_started", "name": f"probe-{number}"}
            sent, _ = caller.call("POST", "/api/signals", signal)
            delays += [at - sent for at in arrivals(crowd, f'"probe-{number}"'.encode())]
            time.sleep(0.25)
        yield from percentiles(f"Signal to each of {VIEWERS} viewers", delays, (None, 100))
        yield f"Memory with {VIEWERS} viewers", mebibytes(server), "MiB", None


def crowds(folder):
    with Server(folder) as server:
        populate(server, services=1_000, jobs=500)
        yield "1,000 signals in batches, unwatched", seconds_a_thousand(server), "s", 0.5
        with Watcher(server):
            yield "1,000 signals in batches, watched", seconds_a_thousand(server), "s", 0.5
            yield "Memory while watched", mebibytes(server), "MiB", 130
        yield from many_viewers(server)
