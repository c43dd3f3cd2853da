"""Where the lens goes, and how it gets there."""

import math
import random

import numpy as np
import pytest

from director import framing, mending, moves
from director.scene import Body
from director.sequences import CLOSE, MEDIUM, SINGLE, Setup
from director.shots import EYE, FLANK, FOCUS, LEAD, PAN, TALL, TIME, WIDE, Shot, keys_at
from director.space import Box, Cone, Space
from director.subject import subject_of
from tests.support.toy_set import bearing_of, off_face, scene, space, stander, walker

ON_A = Setup("a", MEDIUM, 6)


def framed(bodies, *solids, setup=ON_A, seed=1, start=0.0, lens=None, **options):
    stage = scene(bodies, **options)
    subject = subject_of(setup, stage, start, setup.seconds)
    rng = random.Random(seed)
    return framing.frame(setup, subject, stage, space(*solids), lens, lens is not None, rng).keys


def passes_through(box, keys, head):
    rays = np.linspace(keys[:, EYE], np.broadcast_to(head, keys[:, EYE].shape), 200)
    return bool((box.distance(*np.moveaxis(rays, -1, 0)) == 0).any())


@pytest.mark.parametrize(
    ("point", "room"),
    [((8, 0.6, 0), 0.6), ((0, 1, 0), 0), ((0, 2, 2.6), 0.6), ((1.4, 2, 0), 0.4), ((0, 9, 0), 1)],
)
def test_room_is_the_distance_to_the_ground_or_a_turned_box(point, room):
    turned = space(Box((0, 2, 0), (4, 4, 2), math.pi / 2))
    assert turned.room(np.array([point]))[0] == pytest.approx(room, abs=0.02)


def test_room_is_measured_from_a_cloud_of_points_too():
    cloud = Space([], 4, surfaces=np.array([(1.0, 3, 1)]))
    points = np.array([(1, 3, 1), (1.4, 3, 1), (1.4, 3.4, 0.8), (-2, 3, 1)])
    assert cloud.room(points) == pytest.approx([0, 0.4, 0.6, 1], abs=0.01)


def test_a_cone_narrows():
    low, high = space(Cone((0, 0, 0), 4, 8)).room(np.array([(2, 2, 0), (2, 7, 0)]))
    assert low == 0
    assert high > 0.9


@pytest.mark.parametrize("facing", [0, 70, -140])
def test_the_lens_is_before_the_face_at_animal_height_with_room_to_look_into(facing):
    keys = framed({"a": stander(0, 0, facing)})
    aside = (bearing_of(keys) - facing + 180) % 360 - 180
    assert np.abs(aside).max() < 45
    assert 0.7 < keys[:, 2].max() < 1.3
    assert 0.35 < 1 / (2 * keys[0, FOCUS] * math.tan(keys[0, TALL] / 2)) < 0.55
    # Seen from its own left, it looks to the left of the picture.
    assert np.sign(keys[0, LEAD]) == -np.sign(aside[0])


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    ("wall", "side"),
    [
        (Box((1.5, 2, 2), (4, 4, 0.4)), -1),
        (Box((-1.5, 2, 2), (4, 4, 0.4)), 1),
        (Box((0.8, 2, 1.8), (0.3, 4, 0.3)), -1),
    ],
    ids=["a wall to one side", "to the other", "a lamp post"],
)
def test_the_lens_goes_round_what_is_in_the_way(wall, side, seed):
    keys = framed({"a": stander(0, 0)}, wall, seed=seed)
    assert (np.sign(bearing_of(keys)) == side).all()
    assert not passes_through(wall, keys, (0, 0.8, 0))


def test_it_looks_over_a_low_wall():
    wall = Box((0, 0.5, 1.2), (20, 1, 0.3))
    keys = framed({"a": stander(0, 0)}, wall)
    assert keys[:, 3].min() > 1.35
    assert not passes_through(wall, keys, (0, 0.8, 0))


@pytest.mark.parametrize("seed", range(3))
def test_in_a_narrow_lane_the_lens_comes_nearer_rather_than_climb(seed):
    keys = framed({"a": stander(0, 0)}, Box((0, 0.9, 4.4), (20, 1.8, 3)), seed=seed)
    assert keys[:, 2].max() < 1.5
    assert np.abs(bearing_of(keys)).max() < 60


@pytest.mark.parametrize("seed", range(3))
def test_the_lens_keeps_before_a_walker_who_goes_round_a_bend(seed):
    turned = np.linspace(0, math.pi, 19)
    sin, cos, level = np.sin(turned), np.cos(turned), np.zeros(len(turned))
    body = Body(np.column_stack([-3 * cos, level, 3 * sin, sin, cos, level + 1]), 0, 0.4)
    assert off_face(framed({"a": body}, seed=seed), body).max() < 55


@pytest.mark.parametrize("side", [-1, 1])
def test_whoever_will_be_in_the_way_later_is_avoided_from_the_start(side):
    comer = walker((side * 6, 2), (side * 0.7, 2), 4)
    for seed in range(4):
        assert np.sign(bearing_of(framed({"a": stander(0, 0), "b": comer}, seed=seed))[0]) == -side


@pytest.mark.parametrize("side", [-1, 1])
def test_the_lit_side_of_a_face_is_preferred(side):
    keys = framed({"a": stander(0, 0)}, sun=(side * math.pi / 2, 0.5))
    assert np.sign(bearing_of(keys).mean()) == side


def test_a_second_shot_of_one_subject_is_from_a_new_angle():
    first = framed({"a": stander(0, 0)})
    second = framed({"a": stander(0, 0)}, lens=first[-1])
    assert abs(bearing_of(second).mean() - bearing_of(first)[-1]) >= 28


@pytest.mark.parametrize("seed", range(6))
def test_two_speakers_are_filmed_from_one_side_even_when_the_other_is_more_open(seed):
    pair = {"a": stander(-0.7, 0, 80), "b": stander(0.7, 0, -80)}
    hedge = Box((0, 0.45, 1.2), (9, 0.9, 0.4))
    for who in pair:
        single = Setup(who, CLOSE, 5, axis=("a", "b"))
        assert framed(pair, hedge, setup=single, seed=seed)[:, 3].min() > 0


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("speaker", "listener", "flank"), [("a", "b", 1), ("b", "a", -1)])
def test_a_singles_edge_goes_between_the_two_heads(speaker, listener, flank, seed):
    pair = {"a": stander(-0.5, 0, 14), "b": stander(0.5, 0, -14)}
    keys = framed(pair, setup=Setup(speaker, SINGLE, 5, axis=("a", "b")), seed=seed)
    assert (keys[:, FLANK] == flank).all()
    assert off_face(keys, pair[speaker]).max() < 35
    edge = keys[:, PAN] - flank * keys[:, WIDE] / 2
    for who, side in ((speaker, -flank), (listener, flank)):
        x, _, z = (pair[who].track[0, :3] - keys[:, EYE]).T
        assert (side * (z * np.sin(edge) - x * np.cos(edge)) > 0.3).all()


def test_a_single_looks_over_a_passer_by_rather_than_lose_the_face():
    bodies = {"a": stander(-0.5, 0, 14), "b": stander(0.5, 0, -14)}
    passing = walker((-3, 1.7), (3, 1.7), 5)
    keys = framed({**bodies, "c": passing}, setup=Setup("a", SINGLE, 5, axis=("a", "b")))
    assert off_face(keys, bodies["a"]).max() < 35


def test_a_hold_is_mended_without_a_jump_when_its_subject_sets_off():
    keys = framed({"a": stander(0, 0)})
    coming = keys_at(keys, np.array([2.3, 2.9, 3.5]))
    assert not mending.is_spoilt(ON_A, coming, scene({"a": stander(0, 0)}), space())
    stage = scene({"a": walker((0, 0), (6, 0), 4.8, begins=2.3)})
    assert mending.is_spoilt(ON_A, coming, stage, space())
    subject = subject_of(ON_A, stage, 2, 4)
    planned = keys_at(keys, subject.times)
    mended = mending.mend(ON_A, subject, stage, space(), planned).keys
    assert mended[0] == pytest.approx(planned[0])
    assert not mending.is_spoilt(ON_A, mended[2:], stage, space())


HOUSE = Box((0, 2, 4), (3, 4, 14))


@pytest.mark.parametrize(
    ("metres", "solids", "move"),
    [
        (2, (), "turn"),
        (14, (), "dash"),
        (14, (Box((0, 5, 3.7), (0.3, 10, 1)),), "dash"),
        (14, (HOUSE,), "crane"),
        (30, (), "crane"),
        (14, (Box((0, 10, 0), (1, 20, 48)),), None),
    ],
    ids=["next door", "open ground", "round a pole", "over a house", "a long way", "no way"],
)
def test_the_move_suits_the_way_and_touches_nothing(metres, solids, move):
    seconds = moves.travel_seconds(metres)
    setup = ON_A._replace(bearing=0.0)
    last = Shot(1, "idle", "a", "cut", 0, 6, framed({"a": stander(-metres / 2, 0)}, setup=setup))
    hold = framed({"a": stander(metres / 2, 0)}, setup=setup, start=5 + seconds)
    way = moves.plan(last, hold, 5, scene({}), space(*solids))
    assert (way and way[0]) == move
    if way:
        keys = np.concatenate([way[1], hold[:1]])
        assert keys[0, EYE] == pytest.approx(last.key(5)[EYE])
        assert math.cos(keys[0, PAN] - last.key(5)[PAN]) == pytest.approx(1)
        path = keys_at(keys, np.linspace(5, keys[-1, TIME], 400))[:, EYE]
        assert all(solid.distance(*path.T).min() > 0.3 for solid in solids)
