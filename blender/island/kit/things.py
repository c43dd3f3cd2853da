"""Small things that stand by doors and hang on walls."""

import numpy as np
from numpy.typing import ArrayLike

from blender.arrays import Array
from blender.island.finishes import GLAZE, LAMP, LANTERN, MATTE, METAL, WOOD, Finish
from blender.island.mesh import fan, raised, rectangle, ring, sagging
from blender.island.palette import Colour, between, mix, shade, vary
from blender.island.toy import ORIGIN, UP, Toy

PETALS = ring(15) * np.tile((1, 1, 0.6), 5)[:, None]
PETAL_FAN = np.array([(0, 1 + petal, 1 + (petal + 1) % 15) for petal in range(15)])


def blossom(toy: Toy, at: ArrayLike, size: float, colour: Colour, tilt: float = 35) -> None:
    with toy.at(at, turn=between(-60, 60), tilt=between(tilt - 25, tilt + 25)):
        petal = vary(colour)
        if toy.near:
            points = np.vstack([ORIGIN, raised(PETALS * size, size * 0.2)])
            toy.add(points, PETAL_FAN, np.vstack([mix(colour, "yellow", 0.9), [petal] * 15]))
        else:
            toy.add(raised(ring(4, size * 1.25), 0), fan(4), petal)


def lantern(toy: Toy, power: float, reach: float, public: bool = False) -> None:
    toy.lathe([(0.11, -0.17), (0.19, 0.15)], "lamp", LAMP if public else LANTERN, 4)
    toy.lathe([(0.26, 0.14), (0.07, 0.31), (0, 0.44)], "iron", METAL, 4)
    with toy.fine():
        toy.lathe([(0, 0.14), (0.26, 0.14)], "iron", MATTE, 4)
        toy.lathe([(0, -0.27), (0.14, -0.2), (0.14, -0.16), (0, -0.16)], "iron", MATTE, 4)
        for x, y in ring(4):
            toy.tube(
                [(x * 0.11, y * 0.11, -0.17), (x * 0.19, y * 0.19, 0.15)], 0.016, "iron", sides=3
            )
    toy.lamp(ORIGIN, power, reach, public=public)


def barrel(toy: Toy, at: ArrayLike) -> None:
    staves = [(0.2, -0.1), (0.27, 0.2), (0.27, 0.36), (0.22, 0.6), (0.19, 0.56), (0, 0.56)]
    toy.lathe(staves, vary("plank"), WOOD, 10, at)
    with toy.fine():
        for level in (0.12, 0.4):
            hoop = [(0.26, level), (0.285, level + 0.03), (0.26, level + 0.06)]
            toy.lathe(hoop, "iron", METAL, 10, at)


def crate(toy: Toy, at: ArrayLike, size: float, band: Colour = "log") -> None:
    with toy.at(at, turn=between(-20, 20)):
        toy.box((0, 0, size / 2), (size, size, size), vary("plank"), WOOD)
        with toy.fine():
            toy.box((0, 0, size / 2), (size * 0.16, size + 0.02, size + 0.02), band)
            toy.box((0, 0, size / 2), (size + 0.02, size * 0.16, size + 0.025), band)


def sack(toy: Toy, at: ArrayLike) -> None:
    shape = [(0.18, 0), (0.25, 0.15), (0.21, 0.38), (0.07, 0.5), (0.12, 0.6), (0, 0.56)]
    toy.lathe(shape, vary("cream"), MATTE, 8, at)


def signboard(
    toy: Toy, words: str, at: ArrayLike, size: tuple[float, float], board: Colour, ink: Colour
) -> None:
    with toy.at(at):
        toy.box(ORIGIN, (size[0] + 0.14, 0.1, size[1] + 0.14), "gold", METAL)
        toy.panel((0, -0.05, 0), rectangle(*size), 0.02, board, MATTE)
        if words:
            toy.text(words, (0, -0.095, 0), size[1] * 0.92, ink)


def flag(toy: Toy, at: ArrayLike, height: float, colours: tuple[str, str], period: float) -> None:
    with toy.at(at):
        toy.tube([ORIGIN, (0, 0, height)], 0.04, "white")
        toy.ball((0, 0, height), 0.09, "gold", METAL, 1)
        with toy.moving("swing", UP, period, 28):
            along = np.linspace(0.04, 1.05, 5)
            edge = np.column_stack([along, np.sin(along * 7) * 0.07])
            for stripe, colour in enumerate(colours):
                top = height - 0.12 - stripe * 0.3
                toy.cloth([raised(edge, top - 0.3), raised(edge, top)], colour)


def cutout(toy: Toy, outline: Array, colour: Colour, finish: Finish = GLAZE) -> None:
    """An upright shape with two faces. Its first point must see all the others."""
    toy.panel(ORIGIN, outline, 0.04, colour, finish)
    with toy.at(turn=180):
        mirrored = np.roll((outline * (-1, 1))[::-1], 1, axis=0)
        toy.panel(ORIGIN, mirrored, 0.04, colour, finish)


def vane(toy: Toy, at: ArrayLike, scale: float = 1) -> None:
    """A golden arrow that hunts for the wind."""
    with toy.at(at, scale=scale):
        toy.tube([(0, 0, -0.3), (0, 0, 0.95)], 0.03, "iron")
        toy.ball((0, 0, 0.3), 0.11, "gold", METAL)
        with toy.at((0, 0, 0.75)), toy.moving("swing", UP, between(5, 8), 55):
            toy.tube([(-0.5, 0, 0), (0.45, 0, 0)], 0.03, "gold", METAL)
            cutout(toy, np.array([(0.65, 0), (0.33, 0.16), (0.33, -0.16)]), "gold", METAL)
            tail = np.array([(-0.15, 0), (-0.35, 0.2), (-0.7, 0.2), (-0.7, -0.2), (-0.35, -0.2)])
            cutout(toy, tail, "gold", METAL)


def bunting(toy: Toy, start: ArrayLike, end: ArrayLike, slack: float = 0.55) -> None:
    count = int(np.linalg.norm(np.subtract(end, start)) / 0.42)
    cord = sagging(start, end, slack, count)
    with toy.fine():
        toy.tube(cord, 0.012, "cream", sides=3)
    for index in range(count - 1):
        left, right = cord[index], cord[index] * 0.12 + cord[index + 1] * 0.88
        points = np.array([left, right, (left + right) / 2 + (0, between(-0.06, 0.06), -0.4)])
        faces = np.array([(0, 1, 2), (5, 4, 3)])
        toy.add(np.vstack([points, points]), faces, ("blue", "white")[index % 2])


def wheel(toy: Toy, radius: float, width: float, spokes: int, rim: Colour, hub: Colour) -> None:
    """A spoked wheel, with its axle along Z."""
    inner, half = radius * 0.8, width / 2
    section = [(inner, -half), (radius, -half), (radius, half), (inner, half)]
    for corner, start in enumerate(section):
        toy.lathe([start, section[(corner + 1) % 4]], rim, GLAZE, 24)
    toy.lathe(
        [(0, -width), (radius * 0.18, -width), (radius * 0.18, width), (0, width * 1.2)], hub, METAL
    )
    for x, y in ring(spokes, radius * 0.85):
        toy.beam(ORIGIN, (x, y, 0), min(width * 0.8, radius * 0.13), shade(rim, 0.9))


def star(radius: float) -> Array:
    """Starts at an inner corner, from which a fan reaches every other."""
    return np.asarray(ring(10, radius, np.radians(54)) * np.tile((0.48, 1), 5)[:, None])
