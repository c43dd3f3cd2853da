"""The wall clock jumps, in a village that has a journal and a desk."""

import pytest

from tests.support.desk import DeskBench
from village_server.signals.kinds import (
    CrewEvent,
    JobReading,
    Load,
    RunEnded,
    RunStarted,
    ServiceReport,
    StorageReport,
)

HOUR, DAY = 3_600, 86_400


@pytest.fixture
def bench(tmp_path):
    bench = DeskBench(tmp_path)
    yield bench
    bench.database.close()


def start_work(bench):
    bench.send(
        RunStarted(name="backup", valid_for=600),
        JobReading(name="timer", state="running", valid_for=600),
        ServiceReport(name="app", state="up", valid_for=600),
        StorageReport(name="tank", running=True, valid_for=600),
        Load(name="forge", percent=90, valid_for=600),
        CrewEvent(tool="codex", session=1, event="prompted", sent=bench.clock.now().wall),
    )


def at_work(state):
    return [
        *(job.state == "running" for job in state.jobs),
        *(service.state == "up" for service in state.services),
        *(array.running for array in state.storage),
        *(machine.load is not None for machine in state.machines),
        *(agent.state == "working" for agent in state.crew),
    ]


@pytest.mark.parametrize("jump", [-2 * HOUR, -400 * DAY, 2 * HOUR, 400 * DAY])
@pytest.mark.parametrize("is_away", [False, True], ids=["running", "down"])
def test_no_work_is_believed_for_longer_and_new_work_shows(bench, jump, is_away):
    start_work(bench)
    bench.wait(10)
    if is_away:
        bench.restart(jump=jump)
    else:
        bench.clock.start += jump
    if jump < 0:
        assert at_work(bench.village.state()) == [True] * 6
    bench.wait(HOUR)
    assert not any(at_work(bench.village.state()))
    assert bench.village.journal.facts_at() == bench.village.facts

    start_work(bench)
    assert at_work(bench.village.state()) == [True] * 6


@pytest.mark.parametrize("jump", [-400 * DAY, 400 * DAY])
def test_the_show_goes_on(bench, jump):
    heard = []
    bench.village.open_show("epoch", heard.append)
    bench.wait(20)
    bench.clock.start += jump
    bench.wait(20)
    heard.clear()
    bench.send(RunStarted(name="backup"))
    bench.wait(20)
    cues = [cue for message in heard for cue in getattr(message, "cues", ())]
    assert {cue.track for cue in cues if cue.actor == "chesterfield"} >= {"body", "speech"}


def test_a_moment_in_a_far_year_prunes_no_history(bench):
    bench.send(RunEnded(name="backup", ok=True))
    began = bench.clock.now().wall
    bench.wait(2 * DAY)
    for jump in (0, 400 * DAY, -400 * DAY):
        bench.clock.start += jump
        bench.send(RunEnded(name="other", ok=True))
    assert list(bench.village.journal.facts_at(began).jobs) == ["backup"]
    assert bench.database.execute("SELECT 1 FROM runs WHERE job = 'backup'").fetchone()
