import sqlite3
from contextlib import closing
from itertools import islice

import pytest

from tests.support.world import NOON, Bench, container
from village_server.errors import VillageError
from village_server.facts.board import Board
from village_server.signals.kinds import RunStarted, SourceHealth, VillageStarted
from village_server.sources.demo import demo_script
from village_server.store import database as database_module
from village_server.store import journal as journal_module
from village_server.store.database import FILE_NAME, data_lock, open_database
from village_server.store.journal import DAY, Journal


@pytest.fixture
def database(tmp_path):
    with closing(open_database(tmp_path)) as opened:
        yield opened


def state_at(journal, moment):
    return Board(journal.facts_at(moment), moment).state()


def count(database, table):
    return database.execute(f"SELECT count(*) FROM {table}").fetchone()[0]


def test_replay_gives_exactly_the_facts_that_were_live(database, monkeypatch):
    monkeypatch.setattr(journal_module, "SIGNALS_PER_CHECKPOINT", 1)
    bench, live = Bench(journal=Journal(database)), {}
    history, script = demo_script(seed=3, start=NOON + 1000)
    for at, signals in [*history, *islice(script, 200)]:
        bench.clock.stage = at - NOON
        bench.send(*(signal for signal in signals if signal.kind != "traffic"))  # Never stored.
        live[bench.clock.now().wall] = bench.village.state()
    assert count(database, "checkpoints") > 4
    journal = Journal(database)
    assert journal.facts_at() == bench.village.facts
    for moment, state in live.items():
        assert state_at(journal, moment) == state


def test_a_stricter_version_does_not_rename_what_was_stored(database, monkeypatch):
    bench = Bench(journal=Journal(database))
    bench.send(container())  # The first batch goes into a checkpoint, and the second does not.
    bench.send(RunStarted(name="backup"))
    monkeypatch.setattr("village_server.signals.label.clean", lambda text: "alias")
    assert Journal(database).facts_at() == bench.village.facts


def test_thirty_days_are_kept_and_only_what_a_checkpoint_covers_is_pruned(database):
    journal = Journal(database)
    bench = Bench(journal=journal)
    bench.send(container("ancient"))
    for day in range(40):
        bench.wait(DAY)
        bench.send(RunStarted(name=f"day {day}"))
    assert count(database, "journal") == 32
    oldest = state_at(journal, bench.clock.now().wall - 30 * DAY)
    assert (oldest.services[0].name, len(oldest.jobs)) == ("ancient", 10)
    with pytest.raises(LookupError):
        journal.facts_at(NOON)


def test_the_time_after_a_kill_replays_as_unknown(database):
    bench = Bench(journal=Journal(database))
    bench.send(VillageStarted(), container(), SourceHealth(source="docker", name="nas"))
    journal = Journal(database)
    Bench(journal=journal)
    assert state_at(journal, NOON).services[0].state == "up"
    assert state_at(journal, NOON + 60).services[0].state == "unknown"


def test_a_batch_that_cannot_be_stored_changes_no_fact(database):
    bench = Bench(journal=Journal(database))
    database.execute("PRAGMA query_only = ON")
    with pytest.raises(sqlite3.Error):
        bench.send(RunStarted(name="backup"))
    assert bench.job() is None


def test_migrations_are_numbered_without_gaps():
    numbers = [int(path.name[:4]) for path in database_module.MIGRATIONS]
    assert numbers == list(range(1, len(numbers) + 1))


def test_a_migration_is_applied_whole_or_not_at_all(tmp_path, monkeypatch):
    open_database(tmp_path).close()
    released = database_module.MIGRATIONS
    script = tmp_path / "next.sql"
    monkeypatch.setattr(database_module, "MIGRATIONS", [*released, script])
    script.write_text("CREATE TABLE extra (x); NOT SQL;")
    with pytest.raises(VillageError, match="cannot be opened"):
        open_database(tmp_path)
    script.write_text("CREATE TABLE extra (x);")
    with closing(open_database(tmp_path)) as database:
        assert database.execute("PRAGMA user_version").fetchone() == (len(released) + 1,)


def test_a_newer_or_damaged_file_is_refused_and_left_alone(tmp_path):
    path = tmp_path / FILE_NAME
    with closing(open_database(tmp_path)) as database:
        database.execute("PRAGMA user_version = 999")
    for content, cause in [(path.read_bytes(), "newer Village"), (b"junk" * 999, "not a database")]:
        path.write_bytes(content)
        with pytest.raises(VillageError, match=cause):
            open_database(tmp_path)
        assert path.read_bytes() == content


def test_two_servers_cannot_share_a_folder(tmp_path):
    with data_lock(tmp_path, "serve"), pytest.raises(VillageError, match="Another Village"):
        data_lock(tmp_path, "serve").__enter__()
