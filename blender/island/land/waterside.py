"""The bridge, the jetty and the life of the pond."""

import math
from itertools import pairwise

import numpy as np

from blender.arrays import Array
from blender.island import plan
from blender.island.finishes import GLAZE, LEAF, METAL, WOOD
from blender.island.kit.things import blossom, lantern
from blender.island.land.meadow import tuft
from blender.island.mesh import pace, raised, ring
from blender.island.palette import between, mix, vary
from blender.island.plan import LAYOUT, WATER_LEVEL
from blender.island.toy import UP, Toy

POND = plan.flat(LAYOUT["ponds"][0]["at"])


def _boards(toy: Toy, deck: plan.Entry) -> None:
    """Their tops follow the server's height rule."""
    (width, length), rise = deck["size"], deck["rise"]
    count = round(length / 0.33)
    for y in ((np.arange(count) + 0.5) / count - 0.5) * length:
        pitch = -math.degrees(math.atan(8 * rise * y / length**2))
        level = rise * (1 - (2 * y / length) ** 2) - 0.02
        with toy.at((between(-0.04, 0.04), y, level), tilt=pitch, turn=between(-1.2, 1.2)):
            toy.box(
                (0, 0, 0),
                (width + 0.1, length / count - 0.025, 0.12),
                vary("plank", 0.12),
                WOOD,
                0.025,
            )


def bridge(toy: Toy, deck: plan.Entry) -> None:
    _boards(toy, deck)
    (width, length), rise = deck["size"], deck["rise"]
    along = np.linspace(-0.5, 0.5, 7)
    for side in (-1, 1):
        arch = np.column_stack(
            [np.full(7, side * (width / 2 + 0.06)), along * length, rise * (1 - 4 * along**2)]
        )
        for first, second in pairwise(arch):
            for lift, thickness in ((-0.16, 0.24), (0.4, 0.08), (0.76, 0.13)):
                toy.beam(first + (0, 0, lift), second + (0, 0, lift), thickness, "red")
        for foot in arch:
            toy.beam(foot - (0, 0, 0.25), foot + (0, 0, 0.9), 0.15, "red")
        for foot in arch[::3]:
            toy.ball(foot + (0, 0, 0.99), 0.12, "gold", METAL)


def jetty(toy: Toy, deck: plan.Entry) -> None:
    _boards(toy, deck)
    width, length = deck["size"]
    pile = [(0.11, -1), (0.11, -0.2), (0.11, 0.3), (0.07, 0.36), (0, 0.36)]
    for side in (-1, 1):
        for y in (0.1 - length / 2, -0.3):
            toy.lathe(pile, vary("timber"), WOOD, 8, (side * (width / 2 + 0.1), y, 0))
    with toy.at((-width / 2 - 0.1, 0.1 - length / 2, 0.58), scale=0.85):
        lantern(toy, 2.2, 5, public=True)


def _boat(toy: Toy) -> None:
    hull = ring(16) * (1.05, 0.5)
    hull[:, 1] *= 1 - 0.35 * np.abs(hull[:, 0])
    bands = [
        ([(0.7, -0.08), (0.96, 0.2)], "red"),
        ([(0.96, 0.2), (1.03, 0.24), (1, 0.31), (0.88, 0.29)], "white"),
        ([(0.88, 0.29), (0.7, 0.07), (0.01, 0.06)], "log"),
    ]
    for rings, colour in bands:
        rows = [raised(hull * share, z * (1 + 0.4 * hull[:, 0] ** 2)) for share, z in rings]
        toy.sheet(rows, colour, GLAZE, wrap=True)
    for x in (-0.38, 0.32):
        toy.box((x, 0, 0.2), (0.22, 0.7, 0.05), "plank", WOOD)


def _duck(toy: Toy, feathers: str) -> None:
    toy.ball((0, 0, 0.07), (0.28, 0.19, 0.16), feathers, GLAZE)
    toy.ball((0.18, 0, 0.29), 0.125, feathers, GLAZE)
    toy.ball((0.32, 0, 0.27), (0.09, 0.06, 0.035), "amber", GLAZE, 1)
    toy.tube(
        [(-0.12, 0, 0.1), (-0.27, 0, 0.17), (-0.35, 0, 0.27)],
        (0.12, 0.07, 0.005),
        feathers,
        GLAZE,
        6,
    )
    with toy.fine():
        for side in (-1, 1):
            toy.ball((0.24, side * 0.095, 0.33), 0.022, "iron", METAL, 1)


def _shore(low: float, high: float, count: int, reach: float) -> list[Array]:
    """Random places near the pond, this far from the water's edge and clear of the anglers."""
    spots = POND + np.array([(between(-reach, reach), between(-reach, reach)) for _ in range(4000)])
    shore = plan.from_water(spots)
    anglers = plan.flat([spot["at"] for spot in LAYOUT["spots"] if spot["use"] == "fish"])
    is_clear = np.linalg.norm(spots[:, None] - anglers, axis=2).min(1) > 1.3
    is_clear &= plan.from_boxes(LAYOUT["decks"], spots) > 0.4
    return list(spots[(low < shore) & (shore < high) & is_clear][:count])


def pond_life(toy: Toy) -> None:
    with (
        toy.at((*(POND + (1.9, 3.1)), WATER_LEVEL), turn=25),
        toy.moving("swing", (1, 0, 0), 4.3, 4),
    ):
        _boat(toy)
    with toy.at((*(POND + (1.1, 0.5)), WATER_LEVEL)), toy.moving("spin", UP, 46):
        for turn, size, feathers in ((0, 1, "white"), (-38, 0.6, "yellow"), (-66, 0.6, "yellow")):
            with toy.at(turn=turn), toy.at((0, -0.95, 0), scale=size):
                _duck(toy, feathers)
    for number, spot in enumerate(_shore(-1, -0.65, 14, 4)):
        with toy.at((*spot, WATER_LEVEL + 0.004 * number), turn=between(0, 360)):
            toy.slab(
                np.vstack([(0, 0), ring(10, between(0.2, 0.32))[1:]]),
                0.03,
                vary("grass"),
                GLAZE,
                0.02,
            )
        if number % 3 == 0:
            blossom(toy, (*spot, WATER_LEVEL + 0.13), 0.15, "pink", 10)
    for clump in _shore(-0.4, -0.2, 5, 5):
        for _ in range(6):
            foot = (*(clump + (between(-0.25, 0.25), between(-0.25, 0.25))), WATER_LEVEL - 0.1)
            with toy.at(foot, turn=between(0, 360), tilt=between(0, 13), scale=between(0.8, 1.3)):
                toy.lathe([(0.045, 0), (0.012, 1)], vary("leaf"), LEAF, 3)
                toy.lathe([(0, 0.72), (0.05, 0.77), (0.045, 0.95), (0, 1)], "timber", LEAF, 4)


def banks(toy: Toy) -> None:
    """Stones along both sides of the stream, and round the pond."""
    course = pace(plan.flat(LAYOUT["stream"]["points"]), 0.1)
    stream = [course[int(between(0, len(course)))] + (side * 0.92, 0) for side in (-1, 1) * 34]
    for spot in [*_shore(-0.1, 0.05, 44, 5.5), *stream]:
        size = np.array((1.2, 1, 0.8)) * between(0.18, 0.36)
        # Where the stream cuts through a hill, they are the walls of its gorge.
        size *= 1 + plan.walking_height(spot) * np.array((0.25, 0.7, 1.1))
        is_clear = plan.from_boxes(LAYOUT["decks"] + LAYOUT["sites"], spot) > 0.6
        if is_clear and plan.from_water(spot) > -0.2:
            toy.boulder(plan.on_turf(spot), size, mix("rock", "stone", between(0.2, 0.8)))
    with toy.fine():
        for spot in _shore(0.1, 0.6, 130, 7):
            with toy.at(plan.on_turf(spot)):
                tuft(toy, 0, 0, 4)
