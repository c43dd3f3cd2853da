"""The season that is shipped. `tests/test_docs.py` holds it to what the engine tells today."""

from village_server import files
from village_server.story.recorded import Season


def feelings_of(residents):
    return {
        about.who: (
            about.mood,
            {each.other: (each.fondness, each.trust) for each in about.friendships},
        )
        for about in residents
    }


def test_it_is_a_whole_season_of_scripted_lines():
    season = Season.read(files.SEASON)
    assert len(season.days) == 16
    assert len(season.conversations) >= 240
    assert {each.by for each in season.conversations} == {"template"}
    assert [arc.is_over for arc in season.so_far(16 * 24).arcs] == [True] * 8
    steps = [[each.step for each in story] for story in season.bench_stories()]
    assert steps == [["recap", "tension", "reveal"]] * 8


def test_playing_a_days_conversations_leaves_everyone_as_the_engine_did():
    season = Season.read(files.SEASON)
    for day in season.days:
        played = feelings_of(season.residents_at(day.day * 24))
        assert played == feelings_of(day.residents) != feelings_of(day.waking)
