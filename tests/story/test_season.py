"""Whole seasons, with no model."""

import json
import re
import subprocess
from collections import Counter

import pytest

from tests.support.processes import environment
from tests.support.server import VILLAGE
from tests.support.story import DAY, Tale
from village_server.errors import VillageError
from village_server.story.content.library import the_library
from village_server.story.content.souls import original
from village_server.story.feelings import MOST_FELT
from village_server.story.memory import MOST_MEMORIES
from village_server.story.story import Story
from village_server.story.terms import CHICKS, NEST, SPEAKERS

LIBRARY = the_library()
WHISPER = "Kai keeps a small hat in the pond"


def repeated(items):
    return 1 - len(set(items)) / len(items)


def ended(conversations):
    return [each.id for each in conversations if each.is_ending]


@pytest.fixture(scope="module")
def seasons():
    """Fifty, each with a whisper on its third day, and what that had become three days on."""
    told = []
    for seed in range(50):
        tale = Tale(seed)
        talk = tale.tell(2)
        tale.story.whisper(
            [w for w in SPEAKERS if w != "kai"][seed % 11], WHISPER, tale.clock.now()
        )
        talk += tale.tell(3)
        (whisper,) = tale.so_far().whispers
        told.append((talk + tale.tell(11), whisper))
    return told


def test_the_command_records_a_full_season_and_the_same_one_again(tmp_path):
    def record(name, seed):
        command = [VILLAGE, "season", "record", "--days", "16", "--seed", seed, "--out", name]
        subprocess.run(command, check=True, cwd=tmp_path, env=environment(tmp_path / "home"))
        return (tmp_path / name / "conversations.jsonl").read_text()

    text = record("a", "7")
    talk = [json.loads(line) for line in text.splitlines()]
    assert len(talk) >= 240
    assert {each["day"] for each in talk} == set(range(1, 17))
    assert {each["topic"] for each in talk} == {"beat", "news", "rumour", "gossip", "small_talk"}
    assert {each["by"] for each in talk} == {"template"}
    assert {tuple(line) for each in talk for line in each["lines"]} == {("speaker", "text")}
    assert len((tmp_path / "a/days.jsonl").read_text().splitlines()) == 16
    with pytest.raises(subprocess.CalledProcessError):
        record("a", "8")
    assert record("b", "7") == text != record("c", "8")
    assert list((tmp_path / "home").iterdir()) == []


def test_no_conversation_comes_twice_and_few_lines_do(seasons):
    for talk, _ in seasons:
        assert len(talk) >= 240
        assert repeated([tuple(each.lines) for each in talk]) == 0
        assert repeated([line.text for each in talk for line in each.lines]) < 0.05


def test_few_lines_are_repeated_even_counting_a_template_once_however_it_is_filled(monkeypatch):
    templates, commit = [], Story.commit
    tale = Tale(3)
    monkeypatch.setattr(Story, "commit", lambda *a: templates.extend(a[1].templates) or commit(*a))
    tale.tell(16)
    assert repeated(templates) < 0.05


def test_every_arc_ends_once_and_every_ending_occurs(seasons):
    for talk, _ in seasons:
        assert sorted(id.partition("/")[0] for id in ended(talk)) == sorted(LIBRARY.arcs)
        for name, arc in LIBRARY.arcs.items():
            played = [each.id for each in talk if each.arc == name]
            assert played[:-1] == [f"{name}/{beat.id}" for beat in arc.beats]
    every = {f"{name}/{ending.id}" for name, arc in LIBRARY.arcs.items() for ending in arc.endings}
    assert {id for talk, _ in seasons for id in ended(talk)} == every
    assert len(LIBRARY.arcs) >= 8


def test_a_whisper_reaches_most_of_the_cast_in_three_days_and_changes_at_each_telling(seasons):
    for _, whisper in seasons:
        whispered, first, *later = whisper.tellings
        assert len(whisper.tellings) > len(SPEAKERS) / 2
        assert (whispered.teller, first.text) == ("owner", f"{WHISPER}.")
        heard = {telling.listener: telling.text for telling in (whispered, first)}
        for telling in later:
            assert telling.text != heard[telling.teller]  # So it had reached the teller.
            heard[telling.listener] = telling.text


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("THE MILL IS HAUNTED!", "the mill is haunted"),
        ("frank snores at five a.m.", "Frank snores at five a.m"),
        ("Will has a pet python", "Will has a pet python"),
        ('There is less cake, said "Kai!"', 'there is less cake, said "Kai"'),
        ("नोरा को चाय पसंद है", "नोरा को चाय पसंद है"),
        ("ノラは猫が好きです。", "ノラは猫が好きです"),
    ],
)
def test_a_whisper_is_told_as_a_clause(typed, told):
    tale = Tale()
    tale.story.whisper("less", typed, tale.clock.now())
    assert tale.state.rumours["whisper/1"].versions == (told,)


def test_nobody_speaks_of_a_secret_that_has_not_reached_them(seasons):
    spoken = 0
    for talk, _ in seasons[:12]:
        knowers = {id: set(secret.known_by) for id, secret in LIBRARY.secrets.items()}
        beats = {
            f"{name}/{beat.id}": [f"{name}/{id}" for id in beat.secrets]
            for name, arc in LIBRARY.arcs.items()
            for beat in (*arc.beats, *arc.endings)
        }
        for each in talk:
            present = {line.speaker for line in each.lines}
            for id, secret in LIBRARY.secrets.items():
                if tellers := [line.speaker for line in each.lines if secret.is_in(line.text)]:
                    spoken += 1
                    # Outside its own arc it is spoken of only among those who all know it.
                    assert ({tellers[0]} if each.arc else present) <= knowers[id], each
            for id in beats.get(each.id, []):
                knowers[id] |= present
    assert spoken > 100


def test_lines_are_whole_and_spoken_by_two_or_three_in_a_fitting_place(seasons):
    for each in (each for talk, _ in seasons for each in talk):
        speakers = {line.speaker for line in each.lines}
        assert len(speakers) in (2, 3)
        assert CHICKS not in speakers or each.place == NEST
        for line in each.lines:
            assert len(line.text) <= 220
            assert not re.search(r"[{}\d]|\bI and [A-Z]|\byou was\b", line.text), line


def test_catchphrases_are_rationed(seasons):
    said = Counter(
        (seed, line.speaker)
        for seed, (talk, _) in enumerate(seasons)
        for line in (line for each in talk if not each.arc for line in each.lines)
        if line.text.endswith(tuple(original(line.speaker).catchphrases))
    )
    assert max(said.values()) <= 3
    assert {who for _, who in said} == set(SPEAKERS)


@pytest.mark.parametrize("news", [0, 1])
def test_a_beat_tells_of_work_only_if_it_came_and_the_arcs_end_either_way(news):
    talk = {each.id: each for each in Tale().tell(16, news=news)}
    arcs = LIBRARY.arcs.items()
    waiting = {f"{name}/{b.id}": b for name, arc in arcs for b in arc.beats if b.waits_for}
    assert len(waiting) >= 2
    for id, beat in waiting.items():
        assert talk[id].lines == (beat if news else beat.instead).lines
    assert len(ended(talk.values())) == len(LIBRARY.arcs)


def test_without_work_there_is_no_news():
    assert "news" not in {each.topic for each in Tale().tell(4, news=0)}


@pytest.mark.parametrize(("fondness", "ending"), [(10, "half_past_four"), (-10, "by_return")])
def test_feelings_at_the_time_pick_the_ending(fondness, ending):
    tale, talk = Tale(), []
    while not any(each.arc == "letters" and each.is_ending for each in talk):
        tale.state.feelings["nora"].change("frank", fondness=fondness)
        talk = tale.tell(1)
    assert f"letters/{ending}" in ended(talk)


def test_an_ending_that_binds_two_shows_in_their_feelings_for_the_rest_of_the_season():
    tale = Tale()
    tale.tell(40)
    chesterfield = next(each for each in tale.so_far().residents if each.who == "chesterfield")
    dearest, endings = chesterfield.friendships[0], LIBRARY.arcs["ring_box"].endings
    assert dearest.other == "linda"
    assert dearest.opinion in [ending.bond["chesterfield"] for ending in endings]


def test_life_goes_on_after_the_arcs_and_a_new_season_keeps_the_memories():
    tale = Tale()
    with pytest.raises(VillageError, match="not all ended"):
        tale.story.new_season(tale.clock.now())
    tale.tell(16)
    assert len(tale.tell(2)) >= 30
    memories = {who: dict(tale.state.memories[who]) for who in SPEAKERS}
    tale.story.new_season(tale.clock.now())
    assert tale.state.memories == memories
    assert {id: set(tale.state.knowers(id)) for id in LIBRARY.secrets} == {
        id: set(secret.known_by) for id, secret in LIBRARY.secrets.items()
    }
    assert (tale.so_far().season, tale.so_far().day) == (2, 1)
    assert len(ended(tale.tell(17))) == len(LIBRARY.arcs)


def test_memories_stop_at_the_limit_with_the_least_important_gone_and_no_dream_among_them():
    tale, dreams, talk = Tale(), set(), []
    for _ in range(75):
        talk += tale.tell(1)
        dreams |= {mind.dream for mind in tale.state.minds.values()}
    assert max(map(len, tale.state.memories.values())) == MOST_MEMORIES
    for each in (each for each in talk if each.arc):
        assert all(each.id in tale.state.memories[line.speaker] for line in each.lines)
    things = LIBRARY.oddments.dream_things
    assert all(any(thing in dream for thing in things) for dream in dreams)
    retold = [line.text for each in talk for line in each.lines]
    retold += [m.clause for who in SPEAKERS for m in tale.state.memories[who].values()]
    assert not [text for text in retold if any(thing in text for thing in things)]
    felt = [f.fondness for who in SPEAKERS for f in tale.state.feelings[who].values()]
    assert (min(felt) < -1.5, felt.count(MOST_FELT) < len(felt) / 20) == (True, True)


def test_looking_changes_nothing():
    looked_at, left_alone = Tale(), Tale()
    for _ in range(3):
        assert looked_at.tell(1) == left_alone.tell(1)
        looked_at.so_far()


@pytest.mark.parametrize("days", [400, -400])
def test_after_downtime_or_a_jump_of_the_clock_the_story_goes_on_from_where_it_was(days):
    tale = Tale()
    tale.tell(3)
    tale.clock.start += days * DAY
    assert {each.day for each in tale.tell(1)} == {4}
