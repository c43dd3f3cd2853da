"""What a replay shows of a moment is what was live then."""

import asyncio
import random

import pytest

from tests.support.world import NOON, Bench, container
from village_server.errors import NotFoundError
from village_server.past.replay import seek
from village_server.signals import kinds
from village_server.store import journal as journal_module
from village_server.store.journal import Journal, fold_until
from village_server.world.village import Village

NAS = {"source": "docker", "name": "nas"}
START = kinds.VillageStarted(sources=(("docker", "nas"),))


def any_signal(rng, wall):
    job, service = rng.choice(["backup", "mail", "scan"]), rng.choice(["app", "db", "web"])
    brief = rng.choice([5, 90, 900])
    state = rng.choice(["up", "up", "crashed", "restarting", "unhealthy"])
    case = rng.choice(["triage", "decision", "closed"])
    return rng.choice(
        [
            kinds.RunStarted(name=job, valid_for=brief),
            kinds.RunProgress(name=job, tokens=rng.randrange(999)),
            kinds.RunEnded(name=job, ok=rng.random() < 0.6),
            kinds.JobPlanned(name=job, next_run=wall + brief),
            kinds.JobExpected(name=job, due=wall + brief, grace=10, is_exact=True),
            kinds.JobRemoved(name=job),
            container(service, state, since=wall, instance=rng.randrange(2)),
            kinds.ServiceRemoved(name=service, host="nas"),
            kinds.ServiceReport(name=service, state=state, valid_for=brief),
            kinds.SourceHealth(**NAS, fault=rng.choice([None, None, "timeout"])),
            kinds.CaseMoved(number=rng.randrange(3), lane="infra", state=case),
            kinds.StorageReport(name="array", running=True, percent=50, valid_for=brief),
            kinds.Load(name="builder", percent=rng.randrange(100), valid_for=brief),
            kinds.CrewEvent(tool="codex", session=1, event="prompted", sent=wall),
            kinds.MilestoneReached(what="merge"),
            kinds.Assignments(
                residents=((job, rng.choice(["pip", "kai", None])),),
                buildings=((service, rng.choice(["mill", "library"])),),
            ),
        ]
    )


def live_a_while(database, rng):
    """Gives the bench, and the live state at each moment that the clock never showed again."""
    bench, seen = Bench(journal=Journal(database)), {}
    bench.send(START)

    def wall():
        return bench.clock.now().wall

    def restart():
        bench.village = Village(bench.clock, journal=Journal(database))
        bench.send(START)

    for _ in range(150):
        bench.wait(rng.choice([1, 3, 40, 400]))
        luck = rng.random()
        if luck < 0.04:
            bench.send(kinds.VillageStopped())
            bench.wait(500)
            restart()
        elif luck < 0.08:  # Killed straight after a signal.
            bench.send(any_signal(rng, wall()))
            bench.wait(500)
            restart()
        elif luck < 0.13:
            bench.clock.start -= min(rng.choice([30, 700, 3000]), wall() - NOON - 1)
            seen = {moment: state for moment, state in seen.items() if moment < wall()}
            bench.send(any_signal(rng, wall()))
        elif luck < 0.75:
            bench.send(*(any_signal(rng, wall()) for _ in range(rng.randint(1, 3))))
        seen[wall()] = bench.village.state()
    bench.wait(10)
    return bench, seen


@pytest.mark.parametrize("seed", range(6))
def test_a_seek_shows_the_facts_that_were_live(database, monkeypatch, seed):
    monkeypatch.setattr(journal_module, "SIGNALS_PER_CHECKPOINT", 40)
    bench, seen = live_a_while(database, random.Random(seed))

    async def compare():
        for moment, state in seen.items():
            assert (await seek(bench.village, moment)).village.state() == state

    assert len(seen) > 40
    asyncio.run(compare())


@pytest.mark.parametrize("seed", range(6))
def test_it_plays_on_through_the_same_facts(database, seed):
    bench, seen = live_a_while(database, random.Random(seed))
    replay = asyncio.run(seek(bench.village, NOON))
    clock = replay.village.clock
    for moment, state in seen.items():
        # If the clock was set back it shows a moment twice, and the last time is what counts.
        _, last_row = fold_until(database, moment)
        while replay.last_row < last_row:
            bench.wait(replay.take_next())
        bench.wait(moment - clock.now().wall)
        assert replay.village.state() == state


def test_it_takes_in_what_is_written_while_it_plays(database):
    bench = Bench(journal=Journal(database))
    bench.send(START)
    bench.wait(10)
    replay = asyncio.run(seek(bench.village, NOON + 5))
    assert replay.take_next() == 5
    bench.send(kinds.RunStarted(name="backup"))
    bench.wait(5)
    assert replay.take_next() == 0
    assert [job.state for job in replay.village.state().jobs] == ["running"]


def test_there_is_nothing_before_the_journal(database):
    bench = Bench(journal=Journal(database))
    bench.send(START)
    bench.wait(10)
    with pytest.raises(NotFoundError):
        asyncio.run(seek(bench.village, NOON - 1))
