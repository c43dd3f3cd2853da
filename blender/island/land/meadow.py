"""Patches of flowers and long grass, low enough to walk through."""

import numpy as np

from blender.arrays import unit
from blender.island.finishes import LEAF
from blender.island.kit.things import blossom
from blender.island.mesh import raised, ring
from blender.island.palette import between, chance, mix, vary
from blender.island.toy import Toy

BLADE = np.array([(0, 1, 3), (1, 2, 3), (2, 0, 3)])
PATCH = 0.75  # Radius.


def _spots(count: int) -> list[tuple[float, float]]:
    spiral = [(PATCH * np.sqrt((step + 0.5) / count), step * 2.4) for step in range(count)]
    return [
        (out * np.cos(angle) + between(-0.1, 0.1), out * np.sin(angle)) for out, angle in spiral
    ]


def tuft(toy: Toy, x: float, y: float, blades: int) -> None:
    for _ in range(blades):
        with toy.at(
            (x + between(-0.07, 0.07), y, -0.03), turn=between(0, 360), tilt=between(5, 35)
        ):
            points = np.vstack([raised(ring(3, 0.06), 0), (0, 0, between(0.2, 0.34))])
            colours = mix("grass", "lime", np.array([0, 0, 0, 0.7])) * np.array(
                [[0.82]] * 3 + [[1]]
            )
            toy.add(points, BLADE, colours, LEAF, unit(points * (4, 4, 0) + (0, 0, 1)))


def long_grass(toy: Toy) -> None:
    for number, (x, y) in enumerate(_spots(7)):
        tuft(toy, x, y, int(number % 3 == 1))
        with toy.fine():
            tuft(toy, x, y, 4)


def flowers(toy: Toy, colours: tuple[str, ...]) -> None:
    for x, y in _spots(10):
        tall = between(0.14, 0.3)
        blossom(toy, (x, y, tall), between(0.085, 0.125), chance.choice(colours), 25)
        with toy.fine():
            toy.tube([(x, y, -0.05), (x, y, tall - 0.01)], 0.014, vary("leaf"), sides=3)
            tuft(toy, x, y, 1)
