"""What stands about the streets. Below head height, each thing keeps to its footprint."""

from itertools import pairwise

import numpy as np

from blender.arrays import Array
from blender.island.finishes import FALL, GLAZE, MATTE, METAL, WATER, WOOD
from blender.island.kit.roofs import Roof, pitched_roof
from blender.island.kit.things import lantern
from blender.island.land.trees import foliage
from blender.island.mesh import raised, rectangle, ring, sagging
from blender.island.palette import between, mix, shade, vary
from blender.island.toy import Toy

PRODUCE = ["red", "lime", "amber", "violet", "yellow", "leaf"]


def street_lamp(toy: Toy) -> None:
    post = [(0.19, -0.2), (0.17, 0.16), (0.09, 0.26), (0.08, 0.62), (0.11, 0.68), (0.05, 0.76)]
    toy.lathe([*post, (0.04, 2), (0.09, 2.06)], "iron", METAL, 8)
    with toy.at((0, 0, 2.34), scale=1.25, turn=45):
        lantern(toy, 1, 4.8, public=True)
        toy.lamp((0, 0, 0), 4.4, 5.2, (0, 0, -1), public=True)


def bench(toy: Toy) -> None:
    for y, z, depth, height in [
        (-0.13, 0.33, 0.22, 0.06),
        (0.11, 0.33, 0.22, 0.06),
        (0.25, 0.55, 0.05, 0.15),
        (0.28, 0.74, 0.05, 0.15),
    ]:
        toy.box((0, y, z), (2.05, depth, height), vary("log"), WOOD, 0.02)
    for x in (-0.85, 0.85):
        toy.tube(
            [(x, -0.22, -0.1), (x, -0.17, 0.28), (x, 0.25, 0.29), (x, 0.34, 0.8)],
            0.04,
            "iron",
            METAL,
        )
        toy.tube([(x, 0.3, -0.1), (x, 0.24, 0.3)], 0.04, "iron", METAL)


def fountain(toy: Toy) -> None:
    for side in range(10):
        with toy.at(turn=side * 36):
            toy.box((1.06, 0, 0.2), (0.24, 0.74, 0.5), vary("stone"), bevel=0.05)
            toy.box((1.07, 0, 0.5), (0.36, 0.78, 0.12 + 0.02 * (side % 2)), vary("cream"))
    toy.lathe([(1, 0.38), (0.5, 0.38), (0, 0.38)], "water", WATER, 15)
    bowl = [
        (0.32, 0.3),
        (0.15, 0.6),
        (0.17, 0.95),
        (0.56, 1.14),
        (0.6, 1.26),
        (0.5, 1.26),
        (0.48, 1.2),
    ]
    toy.lathe(bowl, "cream", GLAZE, 15)
    toy.lathe([(0.5, 1.22), (0, 1.22)], "shallows", WATER, 15)
    toy.lathe([(0.12, 1.2), (0.07, 1.55), (0.2, 1.68), (0.05, 1.75)], "cream", GLAZE)
    toy.ball((0, 0, 1.88), 0.17, "gold", METAL)
    for x, y in ring(6):
        jet = sagging((x * 0.55, y * 0.55, 1.24), (x * 0.8, y * 0.8, 0.36), -0.25, 6)
        toy.tube(jet, 0.032, "shallows", FALL)
    toy.lamp((0, 0, 3.2), 4.5, 7.5, public=True)


def maypole(toy: Toy, height: float) -> None:
    z = np.linspace(-0.1, height - 0.2, 64 if toy.near else 36)
    for strand, colour in enumerate(("blue", "white")):
        twist = z * 4.2 + strand * np.pi
        toy.tube(
            np.column_stack([0.045 * np.cos(twist), 0.045 * np.sin(twist), z]),
            0.095,
            colour,
            GLAZE,
            6,
        )
    toy.ball((0, 0, height - 0.05), 0.2, "gold", METAL)
    wreath = raised(ring(10, 0.62), height - 1.5)
    foliage(toy, [(tuple(spot), 0.19) for spot in wreath], "moss", "grass", 0.19)
    for number, spot in enumerate(wreath[::2]):
        ribbon = ("red", "white")[number % 2]
        toy.tube([spot - (0, 0, 0.9), spot, (0, 0, height - 0.35)], 0.025, ribbon)
    for level, colour in ((4.4, "red"), (5.3, "yellow")):
        toy.beam((-0.6, 0, level), (0.6, 0, level), 0.06, "iron")
        for side in (-1, 1):
            toy.box((side * 0.45, 0, level + 0.22), (0.34, 0.06, 0.38), colour, GLAZE)


def notice_board(toy: Toy) -> None:
    for side in (-1, 1):
        toy.beam((side * 0.74, 0, -0.1), (side * 0.74, 0, 1.7), 0.14)
    toy.box((0, 0, 1.12), (1.4, 0.08, 0.95), "plank", WOOD)
    for x, z, colour in [
        (-0.42, 1.25, "white"),
        (0, 1.12, "cream"),
        (0.42, 1.27, "sky"),
        (-0.38, 0.85, "peach"),
    ]:
        with toy.at((x, -0.04, z), roll=between(-8, 8)):
            toy.panel((0, 0, 0), rectangle(0.3, 0.36), 0.02, colour, MATTE)
            with toy.fine():
                toy.ball((0, -0.025, 0.13), 0.025, "red", GLAZE, 1)
    with toy.at((0, 0, 1.62), scale=0.55):
        pitched_roof(toy, Roof(2.8, 0.9, 0.4, "tile", 0.2, 0.08))


def _awning(toy: Toy, colour: str) -> None:
    section = [(-0.9, 1.62), (-0.88, 1.82), (-0.4, 2.08), (0.1, 2.42), (0.7, 2)]
    for stripe, (left, right) in enumerate(pairwise(np.linspace(-1.25, 1.25, 8))):
        rows = np.array(
            [[(x, y, z) for x in (left, (left + right) / 2, right)] for y, z in section]
        )
        rows[0, 1, 2] -= 0.12
        toy.cloth(rows, "white" if stripe % 2 else colour)


def stall(toy: Toy, colour: str, first_crop: int) -> None:
    toy.box((0, 0, 0.3), (2.1, 0.95, 0.62), shade("log", 0.9), WOOD)
    for x in np.linspace(-0.9, 0.9, 7):
        toy.panel((x, -0.475, 0.3), rectangle(0.29, 0.6), 0.04, vary("plank"), WOOD)
    for x, y in rectangle(2.2, 1.1):
        toy.beam((x, y, -0.1), (x, y, 2), 0.1)
    _awning(toy, colour)
    for number, x in enumerate((-0.7, 0, 0.7)):
        with toy.at((x, -0.05, 0.72), tilt=14):
            toy.box((0, 0, 0), (0.62, 0.8, 0.16), vary("plank"), WOOD)
            crop = PRODUCE[(first_crop + number) % len(PRODUCE)]
            for across, back in np.mgrid[-0.14:0.15:2j, -0.25:0.25:3j].reshape(2, -1).T:
                toy.ball((across, back, 0.15), between(0.12, 0.15), vary(crop), GLAZE, 1 + toy.near)
    with toy.at((0, -0.3, 1.72), scale=0.6):
        lantern(toy, 1.5, 4.2, public=True)


def fence(toy: Toy, posts: Array, colour: str = "plank") -> None:
    for post in posts:
        toy.beam(
            post - (0, 0, 0.15), post + (between(-0.04, 0.04), 0, between(0.76, 0.88)), 0.16, colour
        )
    for first, second in pairwise(posts):
        for level in (0.3, 0.6):
            toy.beam(
                first + (0, 0, level + between(-0.04, 0.04)), second + (0, 0, level), 0.09, colour
            )


def haystack(toy: Toy) -> None:
    for tier, (radius, level) in enumerate([(0.72, -0.15), (0.66, 0.45), (0.46, 0.95)]):
        straw = mix("shingle", "yellow", 0.25 + 0.3 * (np.arange(14) % 2) + 0.08 * tier)
        shape = [(radius, level), (radius * 0.85, level + 0.4), (0.05, level + 0.85)]
        toy.lathe(shape, straw, MATTE, 14, ribs=0.1)
    toy.tube([(0, 0, 1.5), (0.04, 0, 2.1)], 0.04, "timber")


def pole(toy: Toy, height: float) -> None:
    """A telegraph pole. The page hangs the wires, from just under its top."""
    toy.lathe(
        [(0.13, -0.4), (0.115, 1.5), (0.1, 3), (0.085, height), (0, height + 0.05)],
        "timber",
        WOOD,
        8,
    )
    toy.beam((-0.45, 0, height - 0.4), (0.45, 0, height - 0.38), 0.1)
    for x, level in ((-0.36, -0.26), (0.36, -0.24), (0, 0.08)):
        toy.ball((x, 0, height + level), (0.075, 0.075, 0.11), "white", GLAZE, 1 + toy.near)
