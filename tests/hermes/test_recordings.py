"""States recorded from real Hermes 0.19.0 and 0.13.0, in the folder that VILLAGE_SAMPLES names."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from village_server.sources.hermes.home import Memory, read_home
from village_server.sources.hermes.news import news

PRIVATE = ("CANARY_", "/home/demo", "/opt/", "demo-host", "webhook:talk")
AGENTS = {"morning-brief", "failing-digest", "mail-fanout"}
SCRIPTS = {"quick-script", "slow-script", "broken-script", "gated-check"}
INTERVALS = AGENTS | SCRIPTS | {"silent-watch", "undeliverable"}


@pytest.fixture(scope="module")
def recordings(tmp_path_factory):
    """Each state's home and time, by version and then name, in order."""
    if not os.environ.get("VILLAGE_SAMPLES"):
        pytest.skip("VILLAGE_SAMPLES is not set")
    found = {}
    for stamp in sorted(Path(os.environ["VILLAGE_SAMPLES"]).glob("hermes/*/*/captured_at.txt")):
        home = tmp_path_factory.mktemp("recording")
        shutil.copytree(stamp.parent, home, dirs_exist_ok=True)
        for dump in home.rglob("*.db.sql"):
            with closing(sqlite3.connect(dump.with_suffix(""))) as database:
                database.executescript(f"{dump.read_text()} PRAGMA journal_mode=WAL;")
        version = found.setdefault(stamp.parent.parent.name, {})
        version[stamp.parent.name] = home, float(stamp.read_text())
    return found


@pytest.fixture(params=["first look", "watched all along"])
def read(request, recordings):
    def read_state(version, wanted, later=0):
        memory, path = Memory(), request.getfixturevalue("tmp_path") / "home"
        for name, (home, now) in recordings[version].items():
            if name == wanted or request.param == "watched all along":
                shutil.rmtree(path, ignore_errors=True)
                shutil.copytree(home, path)
                state = read_home(path, now + (later if name == wanted else 0), memory)
            if name == wanted:
                return state
        raise KeyError(wanted)

    read_state.remembers = request.param == "watched all along"
    return read_state


def named(home, state):
    return {name for name, job in home.jobs.items() if job.state == state}


def having(home, field):
    return {name for name, job in home.jobs.items() if getattr(job, field)}


def test_nothing_private_reaches_a_signal(recordings):
    states = [state for version in recordings.values() for state in version.values()]
    assert len(states) == 12
    for path, now in states:
        signals = news("hermes", None, read_home(path, now), now)
        told = "".join(signal.model_dump_json() for signal in signals)
        assert "morning-brief" in told
        assert [text for text in PRIVATE if text.casefold() in told.casefold()] == []


@pytest.mark.parametrize(("version", "count"), [("0.19.0", 13), ("0.13.0", 7)])
def test_created(read, version, count):
    home = read(version, "01-created")
    assert len(home.jobs) == count
    assert named(home, "paused") == {"paused-job"}
    assert named(home, "idle") == having(home, "next_run") == home.jobs.keys() - {"paused-job"}
    assert (home.scheduler, home.waiting) == (None, 0)


def label_of_undeliverable(home):
    """A name of one word could have been a prompt."""
    return next(name for name in home.jobs if name.startswith("job-3638"))


def test_mid_run(read):
    home = read("0.19.0", "02-mid-run")
    agents = AGENTS | {"one-shot", label_of_undeliverable(home)}
    assert named(home, "running") == agents | {"slow-script"}
    assert having(home, "ended_at") == SCRIPTS - {"slow-script"} | {"silent-watch"}
    assert home.jobs["mail-fanout"].subagents == 2
    assert (home.jobs["morning-brief"].tool_calls, home.jobs["morning-brief"].tokens) == (1, 1050)
    assert home.jobs["quick-script"].duration == pytest.approx(0.25, abs=0.01)
    assert home.scheduler == "running"
    assert "chat" not in home.jobs


def test_after(read):
    home = read("0.19.0", "03-after")
    undeliverable = label_of_undeliverable(home)
    assert named(home, "idle") == home.jobs.keys() - {"paused-job"}
    assert having(home, "failed") == {"failing-digest", "broken-script"}
    assert having(home, "undelivered") == {undeliverable}
    assert ("one-shot" in having(home, "ended_at")) == read.remembers
    fanout = home.jobs["mail-fanout"]
    assert (fanout.tool_calls, fanout.tokens, fanout.subagents) == (5, 8400, 2)


def test_chat_live(read):
    home = read("0.19.0", "04-chat-live")
    assert named(home, "running") == {"chat"}
    assert (home.jobs["chat"].tool_calls, home.jobs["chat"].tokens) == (2, 2100)
    paused = INTERVALS - {"undeliverable"} | {"paused-job", label_of_undeliverable(home)}
    assert named(home, "paused") == paused


def test_chat_done(read):
    home = read("0.19.0", "05-chat-done")
    assert named(home, "running") == named(home, "unknown") == set()
    assert (home.jobs["chat"].state, home.jobs["chat"].tokens) == ("idle", 3150)


def test_manual_run(read):
    assert named(read("0.19.0", "06-manual-run"), "running") == {"weekly-hang"}


def test_killed(read):
    # The files still say that it runs, and its process was never on this machine.
    assert named(read("0.19.0", "07-killed"), "running") == {"weekly-hang"}
    assert read("0.19.0", "07-killed", later=180).scheduler == "stopped"
    assert named(read("0.19.0", "07-killed", later=900), "unknown") == {"weekly-hang"}


def test_restarted(read):
    home = read("0.19.0", "08-restarted")
    assert (named(home, "running"), named(home, "unknown")) == (set(), {"weekly-hang"})
    assert (home.jobs["weekly-hang"].ended_at, home.scheduler) == (None, "running")


def test_stopped(read):
    home = read("0.19.0", "09-stopped", later=180)
    assert (named(home, "unknown"), home.scheduler) == ({"weekly-hang"}, "stopped")


def test_mid_run_with_no_ledger(read):
    home = read("0.13.0", "02-mid-run")
    assert named(home, "running") == AGENTS
    assert having(home, "ended_at") == {"quick-script"}
    assert (home.jobs["mail-fanout"].subagents, home.jobs["mail-fanout"].tokens) == (2, 1050)


def test_after_with_no_ledger(read):
    home = read("0.13.0", "03-after")
    assert named(home, "idle") == home.jobs.keys() - {"paused-job"}
    assert having(home, "failed") == {"failing-digest"}
    assert having(home, "duration") == AGENTS
    assert home.jobs["morning-brief"].tokens == 3150
