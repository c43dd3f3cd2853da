"""The time machine over a journal of a million signals, in 30 days."""

import itertools
import json
import math
import random
import statistics
import threading
import time
from contextlib import closing

import psutil

from tests.benchmarks.server import percentiles
from tests.benchmarks.wire import Caller, Watcher, connect, head
from tests.support.server import Server, messages_on
from tests.support.world import container
from village_server.clock import ScriptedClock
from village_server.signals.kinds import RunEnded, RunStarted, VillageStarted
from village_server.store.database import open_database
from village_server.store.journal import DAY, SIGNALS_PER_CHECKPOINT, Journal
from village_server.world.village import Village

SIGNALS = 1_000_000
LENGTH = 29.9 * DAY
ROUND = SIGNALS_PER_CHECKPOINT
SEEKS = 40


def fill(folder, began, containers, jobs, hosts=10, signals=SIGNALS):
    """A real village writes the first round, a signal a row, and SQL copies it for the rest.

    So every seek loads a real checkpoint and folds real rows, as many as it would in any journal.
    """
    rng, step, rounds = random.Random(1), LENGTH / signals, signals // ROUND
    with closing(open_database(folder)) as database:
        clock = ScriptedClock(began)
        village = Village(clock, journal=Journal(database))
        village.record(
            [VillageStarted()]
            + [container(f"app{n}", host=f"host{n % hosts}") for n in range(containers)]
            + [RunEnded(name=f"chore{n}", ok=True) for n in range(jobs)]
        )
        for number in range(ROUND):
            clock.stage, name = (number + 1) * step, f"chore{number // 2 % jobs}"
            ended = RunEnded(name=name, ok=rng.random() > 0.02)
            village.record([ended if number % 2 else RunStarted(name=name)])
        shift = ROUND * step
        database.executescript(f"""
            BEGIN;
            CREATE TEMP TABLE rounds AS WITH RECURSIVE counted (n) AS
                (SELECT 1 UNION ALL SELECT n + 1 FROM counted WHERE n < {rounds - 1})
                SELECT n FROM counted;
            INSERT INTO journal SELECT id + n * {ROUND}, at + n * {shift}, signals
                FROM rounds CROSS JOIN journal WHERE id > 1;
            INSERT INTO checkpoints SELECT journal_id + n * {ROUND}, at + n * {shift}, facts
                FROM rounds CROSS JOIN checkpoints WHERE journal_id > 1;
            INSERT INTO runs SELECT job, ended + n * {shift}, duration, outcome, tokens
                FROM runs CROSS JOIN rounds WHERE ended > {began} ORDER BY 1, 2;
            INSERT INTO marks SELECT began + n * {shift}, what, item, name, ended + n * {shift}
                FROM rounds CROSS JOIN marks;
            COMMIT;
        """)
        assert database.execute("SELECT count(*) FROM journal").fetchone()[0] > signals
        assert database.execute("SELECT count(*) FROM checkpoints").fetchone()[0] > rounds


def seek(server, moment):
    """Seconds from asking until the whole snapshot has arrived."""
    with connect(server) as connection:
        began = time.perf_counter()
        connection.sendall(head(server, "GET", f"/api/stream?at={moment}"))
        snapshot = next(messages_on(connection))
        seconds = time.perf_counter() - began
    assert math.isclose(json.loads(snapshot)["now"]["wall"], moment, rel_tol=0, abs_tol=5)
    return seconds


def seeks(server, moments):
    for moment in moments:
        yield seek(server, moment)
        time.sleep(0.05)


def delays_while(server, watcher, work):
    caller, busy = Caller(server), threading.Thread(target=work)
    busy.start()
    for number in itertools.takewhile(lambda _: busy.is_alive(), itertools.count()):
        signal = {"kind": "run_ended", "ok": True} if number % 2 else {"kind": "run_started"}
        sent, _ = caller.call("POST", "/api/signals", signal | {"name": "probe"})
        yield watcher.arrival_of("probe", "idle" if number % 2 else "running") - sent
        time.sleep(0.01)


def _measure(folder, size, containers, jobs):
    folder.mkdir()
    server, rng, began = Server(folder), random.Random(2), time.time() - LENGTH - 60
    fill(server.data, began, containers, jobs)
    moments = [began + rng.uniform(0, LENGTH) for _ in range(2 * SEEKS)]
    with server, Watcher(server) as watcher:
        process = psutil.Process(server.process.pid)
        before = sum(process.cpu_times()[:2])
        yield from percentiles(f"{size}: seek", seeks(server, moments[:SEEKS]), (200, 200))
        spent = sum(process.cpu_times()[:2]) - before
        yield f"{size}: processor time a seek, mean", 1000 * spent / SEEKS, "ms", None
        delays = delays_while(server, watcher, lambda: list(seeks(server, moments[SEEKS:])))
        yield from percentiles(f"{size}: signal to stream, in seeks", delays)
        caller, charted = Caller(server), "&".join(f"job=chore{n}" for n in range(50))
        for what, path in {
            "timeline of a day": "/api/timeline",
            "timeline of 30 days": f"/api/timeline?since={began}",
            "Gazette of a day": "/api/gazette",
            "Gazette of 30 days": f"/api/gazette?since={began}",
            "last runs of 50 jobs": f"/api/runs?{charted}",
        }.items():
            calls = [caller.call("GET", path) for _ in range(5)]
            median = statistics.median(done - sent for sent, done in calls)
            yield f"{size}: {what}", 1000 * median, "ms", None


def past(folder):
    yield from _measure(folder / "small", "Small", containers=40, jobs=10)
    yield from _measure(folder / "large", "Large", containers=1_000, jobs=500)
