"""The scenery as a grid of distances, so that thousands of points are tested in one look-up."""

import math
from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from director.scene import Array, Point

CELL = 0.2
FAR = 1.0  # Any more room than this counts as this much.
CEILING = 20.0
GROUND_STEP = 1.0
LEVELS = 255


class Box(NamedTuple):
    centre: Point
    size: Point
    facing: float = 0.0

    def bounds(self) -> tuple[Array, Array]:
        across = math.hypot(self.size[0], self.size[2]) / 2
        reach = np.array([across, self.size[1] / 2, across])
        return self.centre - reach, self.centre + reach

    def distance(self, x: Array, y: Array, z: Array) -> Array:
        x, y, z = x - self.centre[0], y - self.centre[1], z - self.centre[2]
        sin, cos = math.sin(self.facing), math.cos(self.facing)
        local = x * cos - z * sin, y, x * sin + z * cos
        a, b, c = (
            np.maximum(abs(axis) - side / 2, 0) for axis, side in zip(local, self.size, strict=True)
        )
        distance: Array = np.sqrt(a * a + c * c + b * b)
        return distance


class Cone(NamedTuple):
    foot: Point
    radius: float
    height: float

    def bounds(self) -> tuple[Array, Array]:
        reach = np.array([self.radius, 0, self.radius])
        return self.foot - reach, self.foot + reach + (0, self.height, 0)

    def distance(self, x: Array, y: Array, z: Array) -> Array:
        out, up = np.hypot(x - self.foot[0], z - self.foot[2]), y - self.foot[1]
        beyond = (out - self.radius) * self.height + up * self.radius
        distance: Array = beyond / math.hypot(self.radius, self.height)
        return distance


Solid = Box | Cone


class Space:
    def __init__(
        self,
        solids: Iterable[Solid],
        reach: float,
        ground: Callable[[float, float], float] = lambda x, z: 0.0,
        surfaces: Array | None = None,
    ) -> None:
        """It covers `reach` metres each way from the middle. `surfaces` is a cloud of points."""
        across = np.arange(-reach, reach + CELL / 2, CELL)
        up = np.arange(-CELL, CEILING, CELL)
        self._axes = across, up, across
        self._corner = -reach, -CELL, -reach
        self._cells = np.empty((len(across), len(up), len(across)), np.uint8)
        heights = _heights(ground, across)
        for level, y in enumerate(up):
            self._cells[:, level] = _levels(y - heights)
        for solid in solids:
            self._add(solid)
        if surfaces is not None:
            self._add_points(surfaces)

    def room(self, points: Array) -> Array:
        """How far each point is from anything, to the nearest cell. Zero is inside."""
        return self.room_at(points[..., 0], points[..., 1], points[..., 2])

    def room_at(self, x: Array, y: Array, z: Array) -> Array:
        return self._cells.take(self._index(x, y, z)) * np.float64(FAR / LEVELS)

    def _index(self, x: Array, y: Array, z: Array) -> np.ndarray | int:
        index: np.ndarray | int = 0
        for along, corner, count in zip((x, y, z), self._corner, self._cells.shape, strict=True):
            cell = (along * (1 / CELL) + (0.5 - corner / CELL)).astype(np.int32)
            np.minimum(np.maximum(cell, 0, out=cell), count - 1, out=cell)
            index = index * count + cell
        return index

    def _add_points(self, points: Array) -> None:
        """Squared distances add up axis by axis, so each axis is spread along in turn."""
        reach = math.ceil(FAR / CELL)
        squares = np.full(self._cells.shape, reach**2, np.uint8)
        squares.put(self._index(*points.T), 0)
        for axis in range(3):
            spread = squares.swapaxes(0, axis)
            before = spread.copy(order="K")
            for step in range(1, reach):
                np.minimum(spread[step:], before[:-step] + step**2, out=spread[step:])
                np.minimum(spread[:-step], before[step:] + step**2, out=spread[:-step])
        levels = _levels(CELL * np.sqrt(np.arange(reach**2 + 1)))
        for cells, layer in zip(self._cells, squares, strict=True):
            np.minimum(cells, levels[layer], out=cells)

    def _add(self, solid: Solid) -> None:
        low, high = solid.bounds()
        spans = [
            slice(*axis.searchsorted((start - FAR, end + FAR)))
            for axis, start, end in zip(self._axes, low, high, strict=True)
        ]
        near = np.ix_(*(axis[span] for axis, span in zip(self._axes, spans, strict=True)))
        cells = self._cells[tuple(spans)]
        np.minimum(cells, _levels(solid.distance(*near)), out=cells)


def _levels(distances: Array) -> np.ndarray:
    return (np.clip(distances, 0, FAR) * (LEVELS / FAR)).astype(np.uint8)


def _heights(ground: Callable[[float, float], float], across: Array) -> Array:
    """The ground is asked only now and then, and filled in between."""
    asked = np.arange(across[0], across[-1] + GROUND_STEP, GROUND_STEP).tolist()
    rows = np.array([np.interp(across, asked, [ground(x, z) for z in asked]) for x in asked])
    return np.array([np.interp(across, asked, column) for column in rows.T]).T
