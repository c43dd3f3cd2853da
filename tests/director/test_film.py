"""The director as a whole, over time."""

import math
import random
from collections import Counter
from itertools import pairwise

import numpy as np
import pytest

from director.director import Director
from director.scene import Event
from director.shots import EYE, PAN
from director.space import Box
from tests.support.toy_set import film, off_face, scene, space, stander, walker

RING = {
    f"toy {n}": stander(14 * math.sin(n * 0.7), 14 * math.cos(n * 0.7), n * 40 + 180)
    for n in range(9)
}
KINDS = ["idle", "idle", "idle", "work", "work", "pastime", "pastime", "walk", "sleep"]
QUIET = [Event(id, kind, id, 0) for id, kind in zip(RING, KINDS, strict=True)]


@pytest.fixture(scope="module")
def quiet():
    return film(lambda now: scene(RING, *QUIET), 400)


def test_when_it_is_quiet_everyone_gets_a_turn_and_the_film_is_calm(quiet):
    turns = Counter(shot.subject for shot in quiet[1:])
    assert set(turns) == set(RING)
    assert max(turns.values()) < len(quiet) / 4
    assert all(5 <= b.start - a.settles <= 8.3 for a, b in pairwise(quiet))
    assert sum(shot.move == "cut" for shot in quiet) < len(quiet) / 3


def test_only_the_idle_notice_the_lens_and_seldom(quiet):
    noticed = [shot for shot in quiet if shot.notice]
    assert len(noticed) >= 4
    assert {shot.kind for shot in noticed} == {"idle"}
    assert min(b.notice.at - a.notice.at for a, b in pairwise(noticed)) >= 40


@pytest.mark.parametrize("at", [20, 22, 24, 26])
@pytest.mark.parametrize("subject", ["toy 0", "toy 4", "toy 8"])
def test_trouble_is_on_screen_within_a_second_whatever_the_camera_was_doing(subject, at):
    trouble = Event("trouble", "trouble", subject, at, at + 7)
    shots = film(lambda now: scene(RING, *QUIET, *[trouble] * (now >= at)), at + 4)
    assert (shots[-1].kind, shots[-1].subject) == ("trouble", subject)
    assert shots[-1].settles < at + 1


def test_a_failure_is_held_until_it_is_read_and_only_then_comes_the_call_that_it_led_to():
    near = film(lambda now: scene(RING, *QUIET), 20)[-1].subject
    far = f"toy {(int(near[-1]) + 4) % len(RING)}"
    told = Event("call", "trouble", near, 19.99, 27), Event("failure", "trouble", far, 19.98, 27)
    *_, failure, call = film(lambda now: scene(RING, *QUIET, *told * (now >= 20)), 28)
    assert [(shot.kind, shot.subject) for shot in (failure, call)] == [
        ("trouble", far),
        ("trouble", near),
    ]
    assert 3.5 <= call.start - failure.settles <= call.settles - failure.settles < 4


@pytest.mark.parametrize(("sets_off", "is_met_by"), [(6.5, 8.5), (8.5, 12)], ids=["flight", "hold"])
def test_whoever_turns_and_walks_away_is_not_filmed_from_behind(sets_off, is_met_by):
    director, idle = Director(space(), random.Random(1), 0), Event("a", "idle", "a", 0)
    staying, leaving = stander(9, 9), walker((9, 9), (9, -3), 10, begins=sets_off + 0.3)
    for now in np.arange(0, 12, 0.25).tolist():
        director.decide(scene({"a": staying if now < sets_off else leaving}, idle), now)
        if now == is_met_by - 0.25:
            shot = director.shot
    keys = shot.at(np.arange(is_met_by, is_met_by + 2, 0.2))
    assert shot.id == 2
    assert off_face(keys, leaving).max() < 70
    assert keys[:, 2].max() < 1.5


def test_a_cut_to_trouble_is_planned_again_if_its_teller_sets_off_before_it_is_on_screen():
    director, trouble = Director(space(), random.Random(1), 0), Event("t", "trouble", "a", 1, 8)
    staying, leaving = stander(15, 15), walker((15, 15), (15, 5), 8, begins=1.4)
    director.decide(scene({"a": staying}), 0)
    first = director.decide(scene({"a": staying}, trouble), 1)
    again = director.decide(scene({"a": leaving}, trouble), 1.03)
    assert (again.id, again.move, again.start) == (first.id, "cut", first.start)
    assert off_face(again.keys, leaving).max() < 60


def test_small_talk_that_cannot_be_seen_is_left_unfilmed():
    pair = {"a": stander(-0.6, 9, 62), "b": stander(0.6, 9, -62), "c": stander(9, 9)}
    events = Event("talk", "talk", "a", 0, partners=("a", "b")), Event("c", "idle", "c", 0)
    wall = Box((0, 4, 10.4), (12, 8, 1))
    kinds = [film(lambda now: scene(pair, *events), 9, *solids)[1].kind for solids in ([], [wall])]
    assert kinds == ["talk", "idle"]


@pytest.mark.parametrize(("height", "pan"), [(0.1, 1.2), (0.9, math.pi), (-0.5, math.pi)])
def test_the_opening_looks_into_a_low_sun_and_otherwise_up_the_square(height, pan):
    (opening,) = film(lambda now: scene({}, sun=(1.2, height)), 1)
    assert np.cos(opening.keys[:, PAN] - pan).min() > math.cos(0.3)


@pytest.mark.parametrize("beside", [0, 0.3])
def test_the_lens_gets_out_of_the_way_of_someone_who_sets_off_straight_through_it(beside):
    director, idle = Director(space(), random.Random(1), 0), Event("a", "idle", "a", 0)
    bodies, gaps = {"a": stander(9, 9)}, []
    for now in np.arange(0, 15, 0.05).round(2).tolist():
        if now == 9:
            x, _, z = director.shot.key(now)[EYE]
            bodies["b"] = walker((x - 1.6, z + beside), (x + 2.3, z + beside), 3, begins=9.3)
        shot = director.shot
        if now >= 9:
            x, y, z = shot.key(now + 0.1)[EYE] - bodies["b"].rows(np.array([now + 0.1]))[0, :3]
            gaps.append(math.hypot(x, max(y - 1, 0), z))
            assert (shot.id, shot.subject) == (2, "a")
        if now % 0.25 == 0 and now < 13:
            director.decide(scene(bodies, idle), now)
    assert min(gaps) > 0.65


def test_unmended_troubles_are_each_seen_at_once_and_then_do_not_fill_the_film():
    events = [each._replace(kind="unmended") for each in QUIET[:4]] + QUIET[4:]
    shots = film(lambda now: scene(RING, *events), 400)[1:]
    assert {shot.subject for shot in shots[:4]} == {each.subject for each in events[:4]}
    assert 4 < sum(shot.kind == "unmended" for shot in shots[4:]) < len(shots) / 2
