import asyncio
from contextlib import closing

from tests.support.night import live_through
from tests.support.world import NOON, Bench, container
from village_server.clock import ScriptedClock
from village_server.past.backfill import index_old_rows
from village_server.past.runs import run_history
from village_server.signals import kinds
from village_server.sources.programme import the_programme
from village_server.store import database as database_module
from village_server.store.database import open_database
from village_server.store.journal import DAY, Journal
from village_server.world.demo_journal import earlier_hours, journal_of
from village_server.world.village import Village

NAS = {"source": "docker", "name": "nas"}
START = kinds.VillageStarted(sources=(("docker", "nas"),))
NIGHT = [
    (0, [START, container(), kinds.SourceHealth(**NAS)]),
    (10, [kinds.RunStarted(name="backup")]),
    (15, [kinds.RunProgress(name="backup", tokens=70)]),
    (20, [kinds.RunEnded(name="backup", ok=True), kinds.RunStarted(name="backup")]),
    (30, [kinds.RunEnded(name="backup", ok=False), container(state="crashed")]),
    (40, [kinds.VillageStopped()]),
    (100, [START]),
    (101, [container(state="crashed"), kinds.SourceHealth(**NAS)]),
    (110, [container(), kinds.JobPlanned(name="mail", next_run=NOON + 200)]),
    (600, [kinds.RunEnded(name="mail", ok=True), kinds.SourceHealth(**NAS, fault="timeout")]),
    (620, [kinds.SourceHealth(**NAS), kinds.MilestoneReached(what="release", title="Owls")]),
]
MARKS = [
    (30, "crashed", "app", 110),  # One crash, though the Village was restarted meanwhile.
    (30, "failed", "backup", 30),
    (40, "down", "", 100),
    (500, "overdue", "mail", 600),
    (600, "unreadable", "nas", 620),
    (620, "release", "Owls", 620),
]


def marks(database):
    select = "SELECT round(began - ?1), what, name, ended - ?1 FROM marks ORDER BY began, what"
    return database.execute(select, (NOON,)).fetchall()


def runs(village, job="backup", limit=30):
    found = run_history(village, [job], limit).runs[job]
    return [(run.started_at - NOON, run.duration, run.outcome, run.tokens) for run in found]


def test_runs_and_trouble_are_indexed_as_they_happen(database):
    bench = Bench(journal=Journal(database))
    live_through(bench.village, NIGHT)
    assert marks(database) == MARKS
    assert runs(bench.village) == [(10, 10, "ok", 70), (20, 10, "failed", None)]
    assert runs(bench.village, limit=1) == [(20, 10, "failed", None)]
    Bench(journal=Journal(database))  # A restart writes nothing twice.
    assert marks(database)[:-1] == MARKS
    assert len(runs(bench.village)) == 2


def test_a_journal_from_before_the_index_gets_the_same_history(tmp_path, monkeypatch):
    with monkeypatch.context() as older:
        older.setattr(database_module, "MIGRATIONS", database_module.MIGRATIONS[:4])
        with closing(open_database(tmp_path)) as database:
            journal = Journal(database)
            for seconds, signals in NIGHT:
                journal.append(signals, NOON + seconds)
    with closing(open_database(tmp_path)) as database:
        asyncio.run(index_old_rows(database))
        assert marks(database) == MARKS
        village = Bench(journal=Journal(database)).village
        assert runs(village) == [(10, 10, "ok", 70), (20, 10, "failed", None)]
        assert database.execute("SELECT * FROM unindexed").fetchall() == []


def test_a_reading_that_is_repeated_or_amended_is_one_run(database):
    bench = Bench(journal=Journal(database))
    ended = {"name": "backup", "started_at": NOON - 9, "ended_at": NOON - 1, "duration": 8.0}
    for tokens in (None, 40, 40):
        bench.wait(1)
        bench.send(kinds.JobReading(state="idle", tokens=tokens, **ended))
    bench.send(kinds.JobReading(state="running", tokens=3, **ended | {"started_at": NOON + 2}))
    assert runs(bench.village) == [(-9, 8, "ok", 40)]


def test_the_index_is_pruned_with_the_journal_but_for_what_still_goes_on(database):
    bench = Bench(journal=Journal(database))
    bench.send(container(state="crashed"))
    for _ in range(40):
        bench.wait(DAY)
        bench.send(kinds.RunEnded(name="backup", ok=False))
    assert len(runs(bench.village, limit=99)) == 32
    assert [what for _, what, _, _ in marks(database)] == ["crashed", *["failed"] * 32]


def test_the_demos_earlier_hours_leave_no_job_running_or_due():
    programme = the_programme()
    journal = journal_of(earlier_hours(1, NOON, programme))
    village = Village(ScriptedClock(NOON + DAY), journal=journal)
    assert {job.name for job in village.state().jobs} == set(programme.jobs)
    assert {job.state for job in village.state().jobs} <= {"idle", "failed"}
    assert len(runs(village, "build-website")) > 20
