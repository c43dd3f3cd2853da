"""The source at work: what wakes it, and what it records."""

import asyncio
import shutil
import subprocess
import sys
import time
from contextlib import asynccontextmanager, closing, suppress

import pytest

from tests.hermes.homes import FakeHome
from tests.support.processes import environment
from village_server.clock import LiveClock
from village_server.config import Settings
from village_server.sources.configured import configured_sources
from village_server.sources.hermes import source as module
from village_server.sources.hermes.home import read_home
from village_server.sources.hermes.source import HermesSource
from village_server.world.village import Village


class Outlet:
    def __init__(self):
        self.watched = asyncio.Event()
        self.village = Village(LiveClock())
        self.signals = []

    def record(self, signals):
        self.signals += signals
        self.village.record(signals)

    def jobs(self):
        return {job.name: job.state for job in self.village.state().jobs}

    def faults(self):
        return [source.fault for source in self.village.state().sources]


@pytest.fixture
def home(tmp_path):
    return FakeHome(tmp_path / "hermes", now=time.time())


@pytest.fixture
def reads(monkeypatch):
    """The times of the source's reads. None follows up a change, so each has a cause."""
    times = []

    def read_and_count(path, now, memory):
        times.append(now)
        return read_home(path, now, memory)

    monkeypatch.setattr(module, "read_home", read_and_count)
    monkeypatch.setattr(module, "CONFIRMATIONS", ())
    return times


@asynccontextmanager
async def following(home):
    outlet = Outlet()
    task = asyncio.create_task(HermesSource("hermes", home.path).run(outlet))
    try:
        await until(lambda: bool(outlet.signals))
        yield outlet
    finally:
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task


async def until(read, expected=True):
    give_up = time.monotonic() + 40
    while read() != expected and time.monotonic() < give_up:
        await asyncio.sleep(0.02)
    assert read() == expected


def test_files_and_profiles_that_appear_later_are_noticed(home, reads):
    async def scene():
        shutil.rmtree(home.path / "cron")
        async with following(home) as outlet:
            home.jobs(home.job())
            await until(outlet.jobs, {"morning-brief": "idle"})
            scout = FakeHome(home.path / "profiles/scout", home.now)
            scout.jobs(scout.job())
            await until(lambda: len(outlet.jobs()), 2)
            scout.run("running")
            await until(outlet.jobs, {"morning-brief": "idle", "morning-brief (scout)": "running"})
            shutil.rmtree(home.path / "profiles")
            await until(outlet.jobs, {"morning-brief": "idle"})

    asyncio.run(scene())


def test_a_folder_that_is_replaced_is_watched_again(home, reads):
    async def scene():
        async with following(home) as outlet:
            for name in ("first-job", "second-job"):
                shutil.rmtree(home.path / "cron")
                home.jobs(home.job(name))
                await until(outlet.jobs, {name: "idle"})
            # A file, since with no confirming reads a commit may be looked for before it shows.
            home.jobs(home.job("third-job"))
            await until(outlet.jobs, {"third-job": "idle"})

    asyncio.run(scene())


def test_only_what_changed_is_recorded(home):
    async def scene():
        home.jobs(home.job(), home.job("other-job", id="b" * 12))
        async with following(home) as outlet:
            assert [signal.valid_for for signal in outlet.signals[1:3]] == [None, None]
            outlet.signals.clear()
            home.run("running")
            await until(lambda: outlet.jobs()["morning-brief"], "running")
        (reading,) = outlet.signals
        assert (reading.source, reading.host) == ("hermes", "hermes")
        assert 0 < reading.valid_for < 3_700

    asyncio.run(scene())


def test_unwatched_it_reads_only_for_a_cause_and_watched_it_polls(home, reads, monkeypatch):
    monkeypatch.setattr(module, "POLL_EVERY", 0.05)

    async def scene():
        home.jobs(home.job())
        with closing(home.connect("state.db")):  # So there is a log, which reading opens.
            async with following(home) as outlet:
                home.write("config.yaml", "no concern of ours")
                await asyncio.sleep(2)
                assert len(reads) <= 2  # The first notice of a file cannot be told from a change.
                outlet.watched.set()
                await until(lambda: len(reads) > 5)

    asyncio.run(scene())


def test_a_heartbeat_goes_stale_with_no_change_to_any_file(home, reads):
    async def scene():
        home.jobs(home.job())
        home.tick(time.time() - home.now - 178)
        async with following(home) as outlet:
            await until(lambda: outlet.village.state().sources[0].scheduler, "stopped")

    asyncio.run(scene())


def test_jobs_are_unknown_while_the_home_cannot_be_read(home):
    async def scene():
        home.jobs(home.job())
        async with following(home) as outlet:
            home.write("cron/jobs.json", "{")
            await until(outlet.faults, ["bad_reply"])
            assert outlet.jobs() == {"morning-brief": "unknown"}
            shutil.rmtree(home.path)
            await until(outlet.faults, ["missing"])
            home.jobs(home.job())
            await until(outlet.jobs, {"morning-brief": "idle"})
            home.jobs(*(home.job(id=f"{number:012x}") for number in range(2_001)))
            await until(outlet.faults, ["too_many"])

    asyncio.run(scene())


def test_the_user_s_own_home_is_read_unless_others_are_named(tmp_path, monkeypatch):
    def names(**settings):
        return [s.name for s in configured_sources(Settings(**settings)) if s.kind == "hermes"]

    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("HERMES_HOME", raising=False)
    assert names() == []
    (tmp_path / ".hermes").mkdir()
    assert names() == ["hermes"]
    assert names(hermes=[tmp_path / "a", tmp_path / "b"]) == ["hermes", "hermes-2"]
    monkeypatch.setenv("HERMES_HOME", str(tmp_path / "elsewhere"))
    assert names() == []


def test_with_no_home_nothing_of_this_is_imported(tmp_path):
    script = """if True:
        import sys
        from village_server.config import Settings
        from village_server.sources.configured import configured_sources
        configured_sources(Settings())
        print([name for name in sys.modules if "hermes" in name or "watchfiles" in name])
    """
    printed = subprocess.check_output([sys.executable, "-c", script], env=environment(tmp_path))
    assert printed == b"[]\n"
