"""A model is built once, and a placement stands it on the island."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from blender.arrays import Array
from blender.island.mesh import heading, pose
from blender.island.palette import chance
from blender.island.toy import Toy

Builder = Callable[[Toy], None]
When = Literal["taken", "vacant", "floor", "roof", "exploded"]


@dataclass(frozen=True)
class Placement:
    at: tuple[float, float, float] = (0, 0, 0)
    turn: float = 0
    scale: float = 1
    slope: tuple[float, float] = (0, 0)  # Metres of rise for each metre east and north.
    lot: str | None = None  # The site or plot whose state it shows.
    # Shown only while its plot is taken or vacant, the hotel has more or just so many floors, or
    # the soil is lowered.
    when: When | None = None
    floors: int = 0

    def matrix(self) -> Array:
        shear = np.eye(4)
        shear[2, :2] = self.slope
        return np.asarray(pose(self.at) @ shear @ pose(turn=self.turn, scale=self.scale))


@dataclass(frozen=True)
class Model:
    name: str
    build: Builder
    placements: list[Placement] = field(default_factory=lambda: [Placement()])
    # Where its light is baked: where it stands, on bare ground (if it is repeated), or in the air.
    setting: Literal["island", "ground", "air"] = "island"
    has_near: bool = True
    casts: bool = True

    def make(self, near: bool) -> Toy:
        toy = Toy(near)
        chance.seed(self.name)
        self.build(toy)
        return toy


def placed(
    frame: Array, lot: str | None = None, when: When | None = None, floors: int = 0
) -> Placement:
    """A placement in an upright frame."""
    x, y, z = frame[:3, 3]
    return Placement((x, y, z), heading(frame[:, 0]), lot=lot, when=when, floors=floors)
