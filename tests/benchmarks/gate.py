"""The agents' gate and recall, over HTTP, with 10,000 cases."""

import random
import time

from tests.benchmarks.server import percentiles
from tests.benchmarks.wire import Caller
from tests.support.agents import AgentBench
from tests.support.server import Server
from village_server import limits

WORDS = ["disk", "mail", "backup", "proxy", "scrub", "camera", "tunnel", "index", "queue", "cache"]


def fill(bench):
    """As many closed cases, each with a run today, as there may be open ones, which all wait."""
    rng = random.Random(1)
    for number in range(1, 2 * limits.CASES + 1):
        with bench.desk.transaction():
            bench.report(f"logs:{number}:errors", title=" ".join(rng.sample(WORDS, 3)))
            if number <= limits.CASES:
                claim = bench.act("investigator", "claim", case=number).claim
                bench.close(number)
                bench.act("investigator", "run", claim=claim, tokens=10, ending="finished")


def gate(folder):
    server = Server(folder)
    bench = AgentBench(server.data)
    bench.clock.stage += time.time() - bench.desk.now()
    fill(bench)
    assert bench.act("investigator", "gate").case == limits.CASES + 1
    bench.database.close()

    def times(role, count, *call):
        server.key = server.add_key(role, f"{role}-{count}")
        caller = Caller(server)
        for _ in range(count):
            time.sleep(0.002)  # Within the limit on requests.
            sent, answered = caller.call(*call)
            yield answered - sent

    with server:
        for role, what in (("investigator", "10,000 waiting"), ("executor", "no work")):
            seconds = list(times(role, 500, "GET", "/api/agents/gate"))
            yield from percentiles(f"gate, {what}", seconds, targets=(5, 5))
        seconds = list(times("investigator", 100, "POST", "/api/agents/recall", {"query": "disk"}))
        yield from percentiles("recall, 3,000 of 10,000 match", seconds)
