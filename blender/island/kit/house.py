"""One parametric house. It is built straight and then bent, as if carved."""

import math
from dataclasses import dataclass

import numpy as np

from blender.arrays import Array
from blender.island.finishes import GLAZE, METAL, WOOD
from blender.island.kit.openings import window
from blender.island.kit.roofs import Roof, chimney, pitched_roof, roof_line
from blender.island.kit.walls import Storey, Wall, build_wall, four_walls
from blender.island.palette import ease
from blender.island.toy import ORIGIN, Toy

FLARE = 0.016  # Walls widen by this share for each of their first four metres.


@dataclass(frozen=True)
class House:
    size: tuple[float, float]
    storeys: list[Storey]
    gable: Storey  # Its height is the rise of the roof.
    roof: str
    trim: str
    gable_to_front: bool = True
    eaves: float = 0.45
    sag: float = 0.25
    lean: float = 0.012
    dormers: int = 0
    chimney: bool = True
    baroque: bool = False  # Scrolled gables that stand above the roof.


def foundation(toy: Toy, size: tuple[float, float]) -> None:
    """Deep enough for a house on a slope."""
    toy.box((0, 0, -0.45), (size[0] + 0.24, size[1] + 0.24, 1.1), "mortar", bevel=0.06)


def scrolled_gable(toy: Toy, span: float, gable: Storey) -> None:
    x = np.sin(np.linspace(-1, 1, 41 if toy.near else 21)) / math.sin(1) * (span / 2 + 0.08)
    out = np.abs(x) / x[-1]
    crown = 0.75 * np.sqrt(np.clip(1 - (out / 0.37) ** 2, 0, 1))
    top = 0.55 + (gable.height - 0.55) * ease(1, 0.4, out) + crown
    rows = [(0, 0), (0, 0.5), (0, 0.99), (0.12, 1), (0.25, 0.99), (0.25, 0)]
    toy.sheet([np.column_stack([x, x * 0 + y, top * share]) for y, share in rows], gable.colour)
    toy.tube(np.column_stack([x, x * 0 + 0.08, top]), 0.17, "white", GLAZE, 6)
    for across, level in ((x[0], 0.55), (x[-1], 0.55), (0, top.max())):
        toy.box((across, 0.1, level - 0.2), (0.3, 0.46, 0.72), "white")
        toy.ball((across, 0.1, level + 0.3), 0.17, "gold", METAL)


def dormer(toy: Toy, roof: str, trim: str) -> None:
    toy.box((0, 0, 0.6), (1.2, 1.8, 1.2), "cream")
    with toy.at((0, -0.9, 0.7)):
        window(toy, trim)
    with toy.at((0, -0.9, 1.17)):
        gable = Storey(0.6, "plaster", "cream")
        build_wall(toy, Wall(1.2, gable, "", trim, gable=roof_line(1.2, 0.6)))
    with toy.at((0, -0.1, 1.2), turn=90):
        pitched_roof(toy, Roof(1.6, 1.2, 0.6, roof, 0.22, 0.05))


def house_top(toy: Toy, house: House, size: tuple[float, float]) -> None:
    length, span = size[::-1] if house.gable_to_front else size
    gable, rise = house.gable, house.gable.height
    with toy.at(turn=90 * house.gable_to_front):
        tiled = length - house.baroque * (house.eaves * 1.6 + 0.4)
        pitched_roof(toy, Roof(tiled, span, rise, house.roof, house.eaves, house.sag))
        for turn in (90, 270):
            with toy.at(turn=turn), toy.at((0, -length / 2, 0)):
                if house.baroque:
                    scrolled_gable(toy, span, gable)
                else:
                    line = roof_line(span, rise)
                    build_wall(toy, Wall(span, gable, gable.front, house.trim, gable=line))
        for index in range(house.dormers):
            across = length * ((index + 0.5) / house.dormers - 0.5) * 1.2
            with toy.at((across, -span * 0.28, rise * 0.17), scale=0.78):
                dormer(toy, house.roof, house.trim)
        if house.chimney:
            with toy.at((length * 0.25, span * 0.17, rise * 0.5), roll=2):
                chimney(toy, rise * 0.5 + 0.6)


def build_house(toy: Toy, house: House) -> None:
    def carve(points: Array) -> Array:
        height = np.clip(points[:, 2], 0, None)
        points[:, :2] *= 1 + FLARE * np.minimum(height, 4)[:, None]
        points[:, 0] += house.lean * height * height / 4
        return points

    with toy.bent(carve):
        foundation(toy, house.size)
        level, size = 0.0, house.size
        for storey in house.storeys:
            size = (house.size[0] + storey.jetty * 2, house.size[1] + storey.jetty * 2)
            with toy.at((0, 0, level)):
                four_walls(toy, size, storey, house.trim, level == 0)
                if storey.jetty:
                    toy.box(ORIGIN, (size[0] - 0.02, size[1] - 0.02, 0.1), "timber", WOOD)
                    with toy.fine():
                        for x in np.linspace(0.25 - size[0] / 2, size[0] / 2 - 0.25, 7):
                            toy.box(
                                (x, 0.1 - size[1] / 2, -0.12), (0.14, 0.4, 0.16), "timber", WOOD
                            )
            level += storey.height
        with toy.at((0, 0, level)):
            house_top(toy, house, size)
