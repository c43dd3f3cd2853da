"""The Hermes source's figures. Both need real Hermes: for its schema, and for its runs."""

import statistics
import time
from contextlib import closing

from tests.benchmarks.server import percentiles, share_of_a_core
from tests.benchmarks.wire import Watcher
from tests.hermes.homes import FakeHome, iso
from tests.hermes.model import scripted_model
from tests.hermes.real import Hermes
from tests.support.processes import eventually
from tests.support.server import Server
from village_server.sources.hermes.home import Memory, read_home
from village_server.sources.hermes.news import news

JOBS, RUNNING, LEDGER_ROWS = 200, 10, 1_000
SESSIONS, MESSAGES_EACH = 15_000, 24
SYSTEM_PROMPT, MESSAGE, PROMPT = "s" * 20_000, "m" * 1_800, "p" * 1_000
GAP = 300  # Seconds between sessions.
FIRST_READS, REFRESHES, STARTS, IDLE_SECONDS = 20, 200, 10, 60
MAKE_DATABASES = """
import hermes_state, cron.executions
hermes_state.SessionDB().close()
cron.executions.list_executions()
"""


def hermes_home(folder):
    with scripted_model() as model:
        with Hermes(folder / "large", model) as hermes:
            assert hermes.python("-c", MAKE_DATABASES).wait(60) == 0, hermes.log.read_text()
        yield from _large_home(FakeHome(hermes.home, now=time.time()))
        with Hermes(folder / "live", model) as hermes:
            yield from _live_home(hermes, folder)


def _large_home(home):
    ids = [f"{number:06x}abcdef" for number in range(JOBS)]
    home.jobs(*(home.job(f"task-{id}", id, last_run=-GAP * 9e3, prompt=PROMPT) for id in ids))
    home.tick()
    # The writers stay open, as a gateway's do, so the reads go through the log.
    with (
        closing(home.connect("state.db")) as db,
        closing(home.connect("cron/executions.db")) as log,
    ):
        _fill(home, ids, db, log)
        yield "Hermes: size of state.db", (home.path / "state.db").stat().st_size / 1e9, "GB", None
        cpu = time.process_time()
        first = [_refresh(home, Memory(), None)[0] for _ in range(FIRST_READS)]
        cpu = (time.process_time() - cpu) / FIRST_READS
        yield "Hermes: CPU time of a first read, mean", 1000 * cpu, "ms", None
        yield "Hermes: first read, p50", 1000 * statistics.median(first), "ms", None
        seconds, told = [], _refresh(home, home.memory, None)[1]
        assert sum(job.state == "running" for job in told.jobs.values()) == RUNNING
        assert all(job.tokens for job in told.jobs.values())
        cpu = time.process_time()
        for _ in range(REFRESHES):
            db.execute(
                "UPDATE sessions SET input_tokens = input_tokens + 1 WHERE rowid = ?",
                [SESSIONS - 1],
            )
            took, told = _refresh(home, home.memory, told)
            seconds.append(took)
        cpu = (time.process_time() - cpu) / REFRESHES
        yield "Hermes: CPU time of a refresh, mean", 1000 * cpu, "ms", 20
        yield from percentiles(f"Hermes: refresh of {JOBS} jobs", seconds, (20, 20))
    (home.path / "state.db").unlink()


def _refresh(home, memory, told):
    began = time.perf_counter()
    state = read_home(home.path, home.now, memory)
    news("hermes", told, state, home.now)
    return time.perf_counter() - began, state


def _fill(home, ids, sessions, ledger):
    """Every fifth session is a chat that was never closed, and the last few runs are going on."""
    # The search index is never read here, and filling it would take an hour.
    for (trigger,) in sessions.execute(
        "SELECT name FROM sqlite_master WHERE type='trigger'"
    ).fetchall():
        sessions.execute(f"DROP TRIGGER {trigger}")
    runs = SESSIONS * 4 // 5
    run = 0
    for number in range(SESSIONS):
        began = home.at((number - SESSIONS) * GAP)
        if number % 5 == 4:
            _add_session(sessions, f"chat_{number}", "telegram", began, None)
            continue
        job, run = ids[run % JOBS], run + 1
        is_running = run > runs - RUNNING
        began, ended = (home.at(-60), None) if is_running else (began, began + 60)
        _add_session(sessions, f"cron_{job}_20270101_{number:06}", "cron", began, ended)
        if run > runs - LEDGER_ROWS:
            status = "running" if is_running else "completed"
            ledger.execute(
                "INSERT INTO executions (id, job_id, source, process_id, pid, status, claimed_at, "
                "started_at, finished_at) VALUES (?, ?, 'builtin', '', 0, ?, ?, ?, ?)",
                [f"{run:032x}", job, status, iso(began), iso(began), iso(ended)],
            )


def _add_session(database, id, source, began, ended):
    roles = ["user", *["assistant", "tool"] * (MESSAGES_EACH // 2 - 1), "assistant"]
    database.execute("BEGIN")
    database.execute(
        "INSERT INTO sessions (id, source, system_prompt, started_at, ended_at, input_tokens) "
        "VALUES (?, ?, ?, ?, ?, 1000)",
        [id, source, SYSTEM_PROMPT, began, ended],
    )
    database.executemany(
        "INSERT INTO messages (session_id, role, content, timestamp) VALUES (?, ?, ?, ?)",
        [(id, role, MESSAGE, began + number) for number, role in enumerate(roles)],
    )
    database.execute("COMMIT")


def _live_home(hermes, folder):
    hermes.add_script("slow.sh", "sleep 2")
    job = {"name": "slow-script", "script": "slow.sh", "no_agent": True}
    hermes.create_due_jobs(job)
    with Server(folder, "--hermes", hermes.home) as server:
        gateway = hermes.start("gateway", "run")
        eventually(lambda: bool((server.item("jobs", "slow-script") or {}).get("ended_at")))
        time.sleep(5)
        idle = share_of_a_core(server, IDLE_SECONDS)
        yield "Hermes: unwatched, gateway idle", idle, "% of a core", None
        delays = []
        with Watcher(server) as watcher:
            for _ in range(STARTS):
                run = hermes.start("cron", "run", "slow-script")
                shown = watcher.arrival_of("slow-script", "running")
                delays.append(shown - server.item("jobs", "slow-script")["started_at"])
                watcher.arrival_of("slow-script", "idle")
                run.wait(60)
            yield "Hermes: run start to viewer, p50", 1000 * statistics.median(delays), "ms", None
            yield "Hermes: run start to viewer, worst", 1000 * max(delays), "ms", 1000
            run = hermes.start("cron", "run", "slow-script")
            watcher.arrival_of("slow-script", "running")
            killed = time.time()
            run.kill()
            delay = watcher.arrival_of("slow-script", "unknown") - killed
            yield "Hermes: kill to unknown", 1000 * delay, "ms", None
        assert gateway.poll() is None
