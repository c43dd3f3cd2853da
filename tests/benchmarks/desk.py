"""The case desk's figures, with as many open cases as it holds."""

import time

from tests.benchmarks.server import mebibytes, percentiles, seconds_to_ready, signal_delays
from tests.benchmarks.wire import Caller
from tests.support.server import Server, bearer
from village_server import limits


def findings(first, count):
    return [
        {
            "fingerprint": f"logs:service-{number}:errors",
            "title": f"Errors in the log of service {number}",
            "facts": {"errors": number, "paths": ["/login", "/feed"], "checked_at": time.time()},
        }
        for number in range(first, first + count)
    ]


def seconds_of(caller, count, *request):
    calls = (caller.call(*request) for _ in range(count))
    return [done - sent for sent, done in calls]


def desk(folder):
    with Server(folder) as server:
        caller = Caller(server)
        again = seconds_of(caller, 200, "POST", "/api/in/findings", findings(0, 1))
        yield from percentiles("Desk: a finding again", again)
        began = time.perf_counter()
        for first in range(0, limits.CASES, limits.FINDINGS):
            caller.call("POST", "/api/in/findings", findings(first, limits.FINDINGS))
        yield "Desk: opening 10,000 cases", time.perf_counter() - began, "s", None
        listed = server.http.get("/api/cases", headers=bearer(server.key)).json()["cases"]
        assert len(listed) == limits.CASES
        everything = seconds_of(caller, 60, "GET", "/api/cases")
        yield from percentiles("Desk: listing all 10,000", everything, (50, 50))
        first_page = seconds_of(caller, 60, "GET", "/api/cases?limit=50")
        yield from percentiles("Desk: listing the first 50", first_page)
        yield from percentiles("Desk: signal to stream", signal_delays(server, count=200))
        yield "Desk: memory", mebibytes(server), "MiB", None
        server.stop()
        yield "Desk: ready", seconds_to_ready(server), "s", None
