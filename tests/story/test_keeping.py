"""The story in SQLite."""

import sqlite3
from contextlib import closing

import pytest

from tests.support.story import Tale
from tests.support.world import Bench
from village_server.store.database import open_database
from village_server.store.story import StoredShelf
from village_server.world.telling.storyteller import Storyteller


@pytest.fixture
def database(tmp_path):
    with closing(open_database(tmp_path)) as database:
        yield database


def rows(database):
    return database.execute("SELECT * FROM story").fetchall()


def test_a_story_that_is_restarted_every_day_is_the_same_story(database):
    unbroken, restarted = Tale(), Tale(shelf=StoredShelf(database))
    for day in range(6):
        if day == 2:
            for tale in (unbroken, restarted):
                tale.story.whisper("pip", "Frank likes small hats", tale.clock.now())
        assert restarted.tell(1, news=0) == unbroken.tell(1, news=0)
        restarted = Tale(clock=restarted.clock, shelf=StoredShelf(database))
        assert restarted.so_far() == unbroken.so_far()


def test_a_story_that_began_without_a_resident_and_an_arc_takes_them_in(database):
    before = Tale(shelf=StoredShelf(database))
    unknown = [
        (table, key, None)
        for table, key, _ in StoredShelf(database).load()
        if "hazel" in (key, table.partition("/")[2]) or key.startswith("pike/")
    ]
    StoredShelf(database).save(unknown)
    after = Tale(clock=before.clock, shelf=StoredShelf(database))
    assert after.state.knowers("pike/hook") == ["kai"]
    assert any("hazel" in conversation.speakers for conversation in after.tell(1))
    assert after.so_far()


def test_a_conversation_is_one_transaction_and_one_that_fails_leaves_no_trace(database):
    tale, statements = Tale(shelf=StoredShelf(database)), []
    tale.clock.stage += 12 * 3600
    before, saved = tale.so_far(), rows(database)
    now = tale.clock.now()
    database.execute(
        "CREATE TRIGGER full BEFORE INSERT ON story WHEN new.name = 'said' "
        "BEGIN SELECT raise(FAIL, 'disk full'); END"
    )
    with pytest.raises(sqlite3.Error), tale.teller.story(now) as story:
        story.commit(story.plan(now, busy=()))
    assert (rows(database), tale.so_far()) == (saved, before)

    database.execute("DROP TRIGGER full")
    with tale.teller.story(now) as story:
        script = story.plan(now, busy=())
        database.set_trace_callback(statements.append)
        assert story.commit(script).topic == "beat"
        assert story.commit(script) is None
    assert [each for each in statements if each[:5] in ("BEGIN", "COMMI")] == [
        "BEGIN IMMEDIATE",
        "COMMIT",
    ]


def test_the_last_good_soul_outlasts_a_restart(database, tmp_path):
    soul = 'pronoun = "he"\nvoice = "Loud."\nquirks = ["Juggles"]\ngoal = "fly"\nsecret = "None."'
    (tmp_path / "kai.toml").write_text(soul)
    Tale(shelf=StoredShelf(database), souls=tmp_path)
    (tmp_path / "kai.toml").write_text(soul[:-4])
    tale = Tale(shelf=StoredShelf(database), souls=tmp_path)
    assert [each.quirks for each in tale.so_far().residents if each.who == "kai"] == [["Juggles"]]
    assert len(tale.story.soul_faults) == 1


def test_unwatched_nothing_is_due_before_the_first_viewer_and_then_only_the_night(database):
    bench = Bench()
    village = bench.village
    village.teller = Storyteller(1, bench.clock.now(), shelf=StoredShelf(database))
    assert (village.seconds_to_wake(), rows(database)) == (float("inf"), [])
    before = village.teller.so_far(bench.clock.now())
    assert village.seconds_to_wake() == 15 * 3600  # From noon until three.
    bench.wait(15 * 3600)
    village.advance()
    assert village.seconds_to_wake() == 24 * 3600
    after = Tale(clock=bench.clock, shelf=StoredShelf(database)).state.minds
    assert all(each.outlook != after[each.who].outlook for each in before.residents)
