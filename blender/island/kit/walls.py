"""Walls of plaster, half-timbering, stone, brick, logs and planks."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

import numpy as np

from blender.arrays import Array
from blender.island.finishes import WOOD
from blender.island.kit.openings import block, clock, door, porthole, window
from blender.island.mesh import rectangle, ring
from blender.island.palette import between, chance, ease, mix, noise, paint, shade, vary
from blender.island.toy import ORIGIN, Toy

Build = Literal["plaster", "timber", "stone", "brick", "logs", "planks"]
Skyline = Callable[[Array], Array]  # The height of a wall along its width.


@dataclass(frozen=True)
class Storey:
    height: float
    build: Build
    colour: str
    # A letter for each bay: w window, a arched window, o porthole, d door, c clock, . nothing.
    front: str = "ww"
    side: str = "w"
    jetty: float = 0  # How far it overhangs the footprint.


@dataclass(frozen=True)
class Wall:
    width: float
    storey: Storey
    bays: str
    trim: str
    on_ground: bool = False
    gable: Skyline | None = None

    def top(self, x: Array) -> Array:
        return self.gable(x) if self.gable else np.full_like(x, self.storey.height)

    def reach(self, level: float) -> float:
        """Half the wall's width at a height."""
        across = np.linspace(0, self.width / 2, 60)
        return float(across[self.top(across) >= level].max(initial=0))

    def centres(self) -> list[tuple[float, str]]:
        pitch = self.width / max(len(self.bays), 1)
        return [(pitch * (i + 0.5) - self.width / 2, bay) for i, bay in enumerate(self.bays)]


def _backing(toy: Toy, wall: Wall) -> None:
    storey = wall.storey
    step = 0.45 if toy.near and storey.build in ("plaster", "timber") else 1.0
    across = np.linspace(-0.5, 0.5, 2 * int(wall.width / step / 2) + 3) * wall.width
    shares = np.linspace(0, 1, int(storey.height / step) + 2)[:, None]
    x, z = np.broadcast_arrays(across, shares * wall.top(across))
    damp = 0.2 * wall.on_ground * ease(0.9, 0, z)
    plaster = mix(storey.colour, "clay", 0.05 + 0.08 * noise(x + between(0, 50), z, 1.1) + damp)
    joints = {"stone": paint("mortar"), "brick": mix("mortar", "cream", 0.3)}
    joints["logs"] = joints["planks"] = shade(storey.colour, 0.45)
    inset = np.full_like(x, 0.05 * (storey.build == "logs"))
    toy.sheet(np.stack([x, inset, z], -1), joints.get(storey.build, plaster))


def _masonry(toy: Toy, wall: Wall) -> None:
    storey = wall.storey
    length, rise = (0.72, 0.42) if storey.build == "stone" else (0.62, 0.29)
    courses = round(storey.height / rise)
    for course in range(courses):
        level = (course + 0.5) * storey.height / courses
        end = wall.reach(level) + 0.05
        cuts = np.linspace(-end, end, max(2, round(end * 2 / length) + 1 + course % 2))
        cuts[1:-1] += [between(-0.1, 0.1) for _ in cuts[1:-1]]
        for left, right in pairwise(cuts):
            colour = mix(storey.colour, chance.choice(["rock", "clay", "white"]), between(0, 0.3))
            size = (right - left - 0.01, storey.height / courses - 0.01)
            block(toy, ((left + right) / 2, level), size, colour)


def _logs(toy: Toy, wall: Wall) -> None:
    for level in np.arange(0.16, wall.storey.height, 0.32):
        end, radius = wall.reach(level) + between(0.16, 0.26), between(0.165, 0.185)
        stops = np.linspace(0.04 - end, end - 0.04, 5 if toy.near else 2)
        face = [0.0, radius * 0.82] if toy.near else [0.0]
        profile = [(out, -end) for out in face] + [(radius, stop) for stop in stops]
        profile += [(out, end) for out in face[::-1]]
        sawn = np.array([out < radius for out, _ in profile])[:, None]
        with toy.at((0, 0.09, level), roll=90):
            toy.lathe(profile, mix(vary(wall.storey.colour, 0.12), "sand", sawn), WOOD, 7)


def _planks(toy: Toy, wall: Wall) -> None:
    edges = np.linspace(-0.5, 0.5, 2 * round(wall.width / 0.6) + 1) * wall.width
    for left, right in pairwise(edges):
        tops = wall.top(np.array([right, left])) + 0.06
        foot = -between(0, 0.08) * (wall.gable is not None)
        board = np.array([(left, foot), (right, foot), (right, tops[0]), (left, tops[1])])
        toy.panel(ORIGIN, board, between(0.05, 0.075), vary(wall.storey.colour, 0.09), WOOD)


def _timbers(toy: Toy, wall: Wall) -> None:
    half, height = wall.width / 2, wall.storey.height
    toy.beam((-half - 0.1, 0, 0.06), (half + 0.1, 0, 0.06), 0.22)
    if wall.gable:
        collar = max(height * 0.58, min(1.5, height * 0.75))
        toy.beam((-wall.reach(collar), 0, collar), (wall.reach(collar), 0, collar), 0.15)
        toy.beam((0, 0, collar), (0, 0, height - 0.1), 0.14)
        post = min(0.8, wall.reach(collar))
        for side in (-1, 1):
            toy.beam((side * post, 0, 0.1), (side * post, 0, collar), 0.14)
            toy.beam((side * half * 0.75, 0, 0.1), (side * post, 0, collar * 0.7), 0.12)
        return
    pitch = wall.width / max(len(wall.bays), 1)
    for index, (x, bay) in enumerate(wall.centres()):
        left = x - pitch / 2
        toy.beam((left, 0, 0.1), (left + between(-0.03, 0.03), 0, height), 0.15 if index else 0.22)
        for side in (-1, 1) if bay == "." else ():
            foot, head = (x - side * pitch / 2, 0, 0.1), (x + side * pitch / 2, 0, height)
            toy.beam(foot, head, 0.115 + side * 0.015)


def _plaster(toy: Toy, wall: Wall) -> None:
    """Corner stones, a cornice, and a few bricks that show through."""
    if wall.gable:
        return
    half, storey = wall.width / 2, wall.storey
    quoin = "stone" if storey.colour in ("white", "cream") else "white"
    courses = max(1, round(storey.height / 0.42))
    rise = storey.height / courses
    for side in (-1, 1):
        for course in range(courses):
            long = 0.3 + 0.17 * (course % 2)
            block(
                toy,
                (side * (half - long / 2 + 0.06), (course + 0.5) * rise),
                (long, rise - 0.01),
                quoin,
            )
    toy.panel((0, 0, storey.height - 0.04), rectangle(wall.width + 0.24, 0.18), 0.13, "white")
    with toy.fine():
        for _ in range(int(wall.width)):
            place = (between(-0.8, 0.8) * half, between(0.15, storey.height - 0.2))
            block(toy, place, (0.3, 0.15), mix(storey.colour, "clay", 0.3), 0.03)


FACINGS: dict[Build, Callable[[Toy, Wall], None]] = {
    "plaster": _plaster,
    "timber": _timbers,
    "stone": _masonry,
    "brick": _masonry,
    "logs": _logs,
    "planks": _planks,
}


def build_wall(toy: Toy, wall: Wall) -> None:
    storey = wall.storey
    _backing(toy, wall)
    FACINGS[storey.build](toy, wall)
    level = min(storey.height * 0.33, 0.8) + 0.08 if wall.gable else storey.height * 0.56
    roomy = wall.width / max(len(wall.bays), 1) > 1.35
    flowers = not wall.gable and (not wall.on_ground or storey.build != "stone")
    for x, bay in wall.centres():
        with toy.at((x, 0, 0 if bay == "d" else level), roll=between(-1.5, 1.5) * (bay != "c")):
            if bay in "wa":
                window(toy, wall.trim, roomy and bay == "w", flowers and bay == "w", bay == "a")
            elif bay == "o":
                porthole(toy, 0.28)
            elif bay == "d":
                door(toy, wall.trim)
            elif bay == "c":
                clock(toy)


def four_walls(
    toy: Toy, size: tuple[float, float], storey: Storey, trim: str, on_ground: bool = False
) -> None:
    for quarter in range(4):
        width, depth = size[::-1] if quarter % 2 else size
        bays = storey.side if quarter else storey.front
        with toy.at(turn=quarter * 90), toy.at((0, -depth / 2, 0)):
            build_wall(toy, Wall(width, storey, bays, trim, on_ground))


def round_wall(toy: Toy, radius: float, height: float, colour: str) -> None:
    """A tower of coursed stone."""
    levels = np.linspace(0, height, int(height) + 2)
    toy.lathe([(radius, -1), *[(radius, level) for level in levels]], "mortar", sides=20)
    courses, count = round(height / 0.42), max(8, round(radius * 9.5))
    for course in range(courses):
        for x, y in ring(count, 1, course * np.pi / count):
            tint = mix(colour, chance.choice(["rock", "clay", "white"]), between(0, 0.3))
            size = (2 * np.pi * (radius + 0.04) / count, height / courses - 0.01)
            with toy.at(turn=np.degrees(np.arctan2(y, x))), toy.at((0, -radius + 0.01, 0)):
                block(toy, (0, (course + 0.5) * height / courses), size, tint)
