"""The buildings of the west side: observatory, library, workshop and storehouse."""

import math

import numpy as np

from blender.island.finishes import GLAZE, LANTERN, MATTE, METAL, WOOD
from blender.island.kit.house import House, build_house
from blender.island.kit.openings import door, plank_door, stone_arch, window
from blender.island.kit.roofs import chimney
from blender.island.kit.things import barrel, crate, lantern, sack, signboard, star, wheel
from blender.island.kit.walls import Storey, round_wall
from blender.island.mesh import raised, rectangle, ring
from blender.island.palette import between, mix
from blender.island.toy import FRONT, ORIGIN, UP, Toy

LIBRARY = House(
    (4.5, 3.3),
    [Storey(2.25, "plaster", "mint", "ada", "aa"), Storey(1.7, "plaster", "mint", "a.a", "ww")],
    Storey(1.6, "plaster", "mint", "o"),
    roof="forest",
    trim="plum",
    gable_to_front=False,
    sag=0.12,
    lean=0,
)
WORKSHOP = House(
    (5.2, 3.8),
    [Storey(2.9, "brick", "brick", "a...a", "")],
    Storey(2.1, "planks", "ochre", ""),
    roof="steel",
    trim="teal",
    gable_to_front=False,
    dormers=2,
    chimney=False,
    lean=0,
)
STOREHOUSE = House(
    (4.1, 3.6),
    [Storey(0.7, "stone", "stone", "", ""), Storey(2.2, "planks", "barn", "", "ww")],
    Storey(2.3, "planks", "barn", ""),
    roof="log",
    trim="white",
    chimney=False,
    lean=0.02,
)
SPINES = ["red", "navy", "amber", "teal", "plum"]


def _dome(toy: Toy) -> None:
    angles = np.linspace(0, np.pi / 2, 8)
    profile = list(zip(np.cos(angles) * 1.8, np.sin(angles) * 1.9, strict=True))
    toy.lathe(profile, mix("navy", "slate", np.linspace(0, 0.6, 8)[:, None]), METAL, 24)
    toy.lathe([(1.86, -0.05), (1.9, 0.08), (1.8, 0.2)], "gold", METAL, 24)
    slit = np.array([(0, -out * 1.015, rise * 1.015) for out, rise in profile])
    toy.sheet(slit[:, None] + np.outer((-0.36, 0.36), (1, 0, 0)), "iron", MATTE)
    for side in (-0.38, 0.38):
        toy.tube(slit + (side, 0, 0), 0.07, "gold", METAL)
    for number, turn in enumerate(range(32, 340, 33)):
        lift = (24, 48)[number % 2]
        with toy.at(turn=turn), toy.at(tilt=-lift), toy.at((0, -1.82 - lift / 900, 0)):
            toy.panel(ORIGIN, star(0.2), 0.03, "yellow", LANTERN)


def observatory(toy: Toy) -> None:
    round_wall(toy, 1.75, 3.9, "cream")
    with toy.at((0, -1.72, 0)):
        door(toy, "navy")
    for turn, level in ((0, 2.95), (-62, 1.4), (62, 1.4), (-62, 2.95), (62, 2.95), (180, 2.4)):
        with toy.at(turn=turn), toy.at((0, -1.76, level), scale=0.85):
            window(toy, "navy", arched=True)
    toy.lathe([(1.75, 3.6), (2.2, 3.9), (2.2, 4.02), (1.7, 4.02)], "white", GLAZE, 24)
    toy.tube(raised(ring(24, 2.12)[[*range(24), 0]], 4.5), 0.04, "gold", METAL)
    for x, y in ring(12, 2.12):
        toy.tube([(x, y, 4), (x, y, 4.5)], 0.03, "gold", METAL)
    with toy.at((0, 0, 4.2), turn=22):
        toy.lathe([(1.78, -0.2), (1.78, 0)], "white", sides=24)
        _dome(toy)
        with toy.at((0, 0, 0.2)), toy.moving("swing", (1, 0, 0), 13, 13), toy.at(tilt=42):
            tube = [
                (0.24, 1.4),
                (0.26, 2.4),
                (0.33, 2.42),
                (0.35, 3.1),
                (0.43, 3.12),
                (0.43, 3.35),
                (0.34, 3.35),
            ]
            toy.lathe(tube, "gold", METAL, 15)
            toy.lathe([(0.35, 3.3), (0, 3.38)], "sky", METAL, 15)


def _leaf_of_book(toy: Toy, side: int, thickness: float) -> None:
    across = np.linspace(0, 1.05, 6)[::side] * side
    lift = thickness + 0.16 * np.sin(np.abs(across) * 2.6) ** 0.7
    toy.cloth(
        [np.column_stack([across, -lift, across * 0 + level]) for level in (-0.7, 0.7)], "white"
    )


def _open_book(toy: Toy) -> None:
    toy.box((0, 0.05, 0), (2.4, 0.12, 1.6), "plum", GLAZE)
    for side in (-1, 1):
        toy.box((side * 0.54, -0.05, 0), (1.02, 0.16, 1.38), "cream", MATTE)
        _leaf_of_book(toy, side, 0.1)
        for level in np.linspace(-0.42, 0.42, 4):
            toy.panel((side * 0.58, -0.27, level), rectangle(0.56, 0.07), 0.01, "steel", MATTE)
    toy.panel((0.1, -0.14, -0.86), rectangle(0.13, 0.4), 0.02, "red", MATTE)
    with toy.at((0, -0.14, 0)), toy.moving("swing", UP, 6, 62), toy.at(turn=-85):
        _leaf_of_book(toy, 1, 0)


def library(toy: Toy) -> None:
    with toy.at((0, 0.2, 0)):
        build_house(toy, LIBRARY)
    signboard(toy, "BOOKS", (0, -1.62, 2.72), (1.7, 0.46), "plum", "white")
    with toy.at((0, -1.35, 5.25), tilt=-30):
        _open_book(toy)
    toy.lamp((0, -2.8, 6.2), 1, 4)
    for side, count in ((-1, 4), (1, 3)):
        for number in range(count):
            with toy.at((side * 1.55, -1.9, 0.08 + number * 0.17), turn=between(-14, 14)):
                toy.box(ORIGIN, (0.66, 0.46, 0.17), SPINES[(number + side) % 5], GLAZE)
                with toy.fine():
                    toy.box((0.02, -0.02, 0), (0.64, 0.44, 0.1), "cream", MATTE, 0.01)


def _cog(toy: Toy, radius: float, teeth: int, colour: str) -> None:
    wheel(toy, radius, 0.16, 4, colour, "iron")
    for tooth in range(teeth):
        with toy.at(turn=tooth * 360 / teeth):
            toy.box((radius + 0.07, 0, 0), (0.22, 0.17, 0.15), colour, METAL)


def _big_doors(toy: Toy, width: float, height: float, colour: str) -> None:
    plank_door(toy, width, height, colour)
    stone_arch(toy, width, height)
    # Flat battens, nailed to each leaf: a rail at the top and the foot, and a cross between them.
    leaf, low, high = width / 2 - 0.1, 0.2, height - width / 2
    slope = math.degrees(math.atan2(high - low, leaf - 0.14))
    length = math.hypot(high - low, leaf - 0.14)
    for side in (-1, 1):
        x = side * (leaf / 2 + 0.03)
        for level in (low, high):
            toy.panel((x, -0.13, level), rectangle(leaf, 0.15), 0.05, "white")
        for roll, proud in ((slope, 0.025), (-slope, 0.037)):
            with toy.at((x, -0.13, (low + high) / 2), roll=roll):
                toy.panel(ORIGIN, rectangle(length, 0.11), proud, "white")
    with toy.at((width / 2 + 0.45, -0.28, height - 0.1), scale=0.75):
        lantern(toy, 1.3, 5)


def workshop(toy: Toy) -> None:
    with toy.at((0.2, 0.1, 0)):
        build_house(toy, WORKSHOP)
        with toy.at((0, -1.95, 0)):
            _big_doors(toy, 2, 2.3, "teal")
    with toy.at((1.8, 1.1, 3.2)):
        chimney(toy, 3.4, "brick", 0.8)
    # The flywheel is on the south wall, which faces the overview.
    with toy.at((-2.5, 0.1, 0), turn=-90):
        with toy.at((0.1, -0.62, 2.75), tilt=90), toy.moving("spin", UP, 3):
            wheel(toy, 1.3, 0.3, 6, "red", "gold")
            toy.lathe([(0.12, -0.7), (0.12, 0)], "iron", METAL)
        with toy.at((-1.25, -0.2, 1.55), tilt=90), toy.moving("spin", (0, 0, -1), 2):
            _cog(toy, 0.48, 9, "gold")
        toy.lamp((0, -2, 2.6), 1.3, 4.5)
        barrel(toy, (1.45, -0.36, 0))
    with toy.at((2.2, -2.15, 0)):
        toy.lathe([(0.26, -0.05), (0.24, 0.36), (0, 0.36)], "log", WOOD)
        toy.box((0, 0, 0.44), (0.22, 0.16, 0.18), "iron", METAL)
        toy.box((0.04, 0, 0.57), (0.55, 0.2, 0.13), "iron", METAL)
    crate(toy, (-1.7, -2.15, 0), 0.48)


def storehouse(toy: Toy) -> None:
    with toy.at((0, 0.15, 0)):
        build_house(toy, STOREHOUSE)
    with toy.at((0, -1.72, 0)):
        _big_doors(toy, 1.7, 2.1, "barn")
        with toy.at((0, -0.06, 3.3)):
            window(toy, "white", shutters=True)
        toy.beam((0, 0, 4.5), (0, -1.3, 4.5), 0.2)
        with toy.at((0, -1.15, 4.3), roll=90):
            toy.lathe([(0, -0.06), (0.16, -0.06), (0.16, 0.06), (0, 0.06)], "gold", METAL)
        with toy.at((0, -1.15, 4.3)), toy.moving("swing", FRONT, 3.1, 17):
            toy.tube([ORIGIN, (0, 0, -1.1)], 0.03, "sand")
            crate(toy, (0, 0, -1.7), 0.62)
    for x, level, size in ((-1.6, 0, 0.55), (-1.6, 0.55, 0.42), (1.85, 0, 0.45)):
        crate(toy, (x, -2.05, level), size)
    sack(toy, (1.35, -2.05, 0))
    toy.lamp((-3.4, -1.6, 4.6), 1.6, 5.5)
