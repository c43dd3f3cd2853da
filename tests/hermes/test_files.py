"""Odd, broken and forbidden files, and leaving the home as it was."""

import json
import multiprocessing
import os
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.hermes.homes import ID, NOW, SECRET, FakeHome
from village_server.sources.base import UnreadableError
from village_server.sources.hermes.database import query
from village_server.sources.hermes.news import news

NOBODY = 65_534
FIELDS = """id job_id name prompt script skill skills schedule repeat enabled state created_at
    next_run_at last_run_at last_status last_delivery_error""".split()  # noqa: SIM905
ODDITIES = [
    f"{SECRET}x",
    "\ud800",
    "0001-01-01",
    "9999-12-31T23:59:59-23:00",
    float("nan"),
    10**400,
]
ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=5) | st.sampled_from(ODDITIES),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.just("kind"), inner),
    max_leaves=3,
)


def refusal(home):
    with pytest.raises(UnreadableError) as caught:
        home.read()
    return caught.value.fault, caught.value.remedy


@given(ANYTHING | st.dictionaries(st.sampled_from(FIELDS), ANYTHING))
def test_one_malformed_job_hides_no_other(entry):
    with tempfile.TemporaryDirectory() as folder:
        home = FakeHome(Path(folder))
        home.session()
        home.jobs(entry, home.job())
        told = "".join(signal.model_dump_json() for signal in news("h", None, home.read(), NOW))
        assert home.status().state == "running"
        assert SECRET not in told


def test_the_shapes_that_hermes_tolerates_are_read(home):
    job = {"job_id": ID, "name": "morning-brief", "prompt": "one\ttwo", "schedule": "daily"}
    home.write("cron/jobs.json", "\N{BYTE ORDER MARK}" + json.dumps([job]).replace("\\t", "\t"))
    home.run("running")
    assert home.status().state == "running"


@pytest.mark.parametrize("text", ["", f'{{"jobs": [{SECRET}', '{"jobs": 7}', "7", "[" * 100_000])
def test_a_broken_list_of_jobs_is_not_an_empty_one(home, text):
    home.write("cron/jobs.json", text)
    fault, remedy = refusal(home)
    assert fault == "bad_reply" and "jobs.json" in remedy and SECRET not in remedy


def test_a_pipe_is_not_waited_on(home):
    os.mkfifo(home.path / "cron/jobs.json")
    assert refusal(home)[0] == "bad_reply"


def test_a_missing_home_is_said_to_be_so(home):
    home.path = home.path / "typo"
    assert refusal(home)[0] == "missing"


def test_broken_sessions_cost_only_counts_and_chats_if_there_is_a_ledger(home):
    home.jobs(home.job())
    home.write("state.db", "not a database" * 100)
    assert refusal(home)[0] == "bad_reply"
    home.run("running")
    jobs = home.read().jobs
    assert (jobs["morning-brief"].state, jobs["chat"].state) == ("running", "unknown")


def _read_as_nobody(home, results):
    os.setgroups([])
    os.setgid(NOBODY)
    os.setuid(NOBODY)
    results.put(refusal(home))


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can become another user")
@pytest.mark.parametrize(
    ("barred", "home_owner", "cure"),
    [
        ("", 0, "Run the Village as its owner, user root (uid 0)"),
        ("cron/jobs.json", 0, "Run the Village as its owner, user root (uid 0)"),
        ("cron/executions.db", 0, "Run the Village as its owner, user root (uid 0)"),
        ("cron/jobs.json", NOBODY, f"sudo chown {NOBODY}"),
    ],
)
def test_a_forbidden_file_names_the_user_and_the_permission(barred, home_owner, cure):
    with tempfile.TemporaryDirectory() as folder:  # Only root can enter pytest's own.
        home = FakeHome(Path(folder))
        home.jobs(home.job())
        home.run("running")
        for path in (home.path, *home.path.rglob("*")):
            path.chmod(0o755)
        os.chown(home.path / "cron", home_owner, -1)
        (home.path / barred).chmod(0o700)
        fork = multiprocessing.get_context("fork")
        results = fork.Queue()
        child = fork.Process(target=_read_as_nobody, args=(home, results))
        child.start()
        fault, remedy = results.get(timeout=60)
        child.join()
    assert fault == "forbidden"
    assert f"(uid {NOBODY}) needs read" in remedy and f" on {home.path / barred}." in remedy
    assert cure in remedy


def contents(home):
    paths = [home.path, *home.path.rglob("*")]
    return {path: (path.stat().st_mtime_ns, path.is_file() and path.read_bytes()) for path in paths}


WRITER = """
import sqlite3, sys
database = sqlite3.connect(sys.argv[1], isolation_level=None)
database.execute("UPDATE sessions SET tool_call_count = 7")
print(flush=True)
sys.stdin.read()
"""


@pytest.mark.parametrize("writer", ["open", "killed", "gone"])
def test_reading_sees_the_last_commit_and_changes_nothing(home, writer):
    home.jobs(home.job())
    home.run("running")
    home.session()
    home.put("kanban.db", "tasks", id="task", status="blocked")
    command = [sys.executable, "-c", WRITER, home.path / "state.db"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        if writer == "killed":
            process.kill()
        if writer != "open":
            process.communicate()
        assert (home.path / "state.db-wal").exists() == (writer != "gone")
        before = contents(home)
        assert home.status().tool_calls == 7
        assert contents(home) == before


def test_a_read_that_a_writer_overtakes_is_done_again(home):
    home.session(calls=1)
    writers = []

    def read(database):
        (calls,) = database.execute("SELECT tool_call_count FROM sessions").fetchone()
        if not writers:
            writers.append(home.connect("state.db"))
            writers[0].execute("UPDATE sessions SET tool_call_count = 2")
        return calls

    assert query(home.path / "state.db", read) == 2
    writers[0].close()


def test_a_database_with_a_rollback_journal_is_read(home):
    home.jobs(home.job())
    home.run("running")
    with closing(home.connect("cron/executions.db")) as database:
        database.execute("PRAGMA journal_mode=DELETE")
    assert home.status().state == "running"


def test_no_column_with_content_is_ever_selected(home, monkeypatch):
    home.jobs(home.job())
    home.run("running")
    home.say(home.session(), "user", -5)
    home.say(home.session("talk", source="cli"), "user", -5)
    home.put("kanban.db", "tasks", id="task", status="blocked")
    selected, connect = set(), sqlite3.connect

    def note(action, table, column, *rest):
        if action == sqlite3.SQLITE_READ:
            selected.add(column)
        return sqlite3.SQLITE_OK

    def connect_and_note(*arguments, **options):
        database = connect(*arguments, **options)
        database.set_authorizer(note)
        return database

    monkeypatch.setattr(sqlite3, "connect", connect_and_note)
    home.read()
    assert {"finished_at", "tool_call_count", "role", "block_kind"} <= selected
    assert selected & {"content", "system_prompt", "title", "error", "payload"} == set()
