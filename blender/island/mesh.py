"""Painted triangles, and the geometry that they are built with."""

import math
from dataclasses import dataclass, fields, replace
from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from blender.arrays import Array, unit

TAU = math.tau


@dataclass
class Mesh:
    triangles: Array
    points: Array
    normals: Array
    colours: Array
    finishes: Array  # Surface, gloss, amount, and the direction of grain or the number of a room.

    def only(self, wanted: Array) -> "Mesh":
        """These triangles, without the vertices that the others used."""
        used, triangles = np.unique(self.triangles[wanted], return_inverse=True)
        kept = (getattr(self, field.name)[used] for field in fields(self)[1:])
        return Mesh(triangles.reshape(-1, 3), *kept)

    def moved(self, matrix: Array) -> "Mesh":
        normals = unit(self.normals @ matrix[:3, :3].T)
        return replace(self, points=transform(matrix, self.points), normals=normals)


def merge(meshes: list[Mesh]) -> Mesh:
    starts = np.cumsum([0] + [len(mesh.points) for mesh in meshes[:-1]])
    triangles = [mesh.triangles + start for mesh, start in zip(meshes, starts, strict=True)]
    columns = (
        np.concatenate([getattr(mesh, field.name) for mesh in meshes]) for field in fields(Mesh)[1:]
    )
    return Mesh(np.concatenate(triangles), *columns)


def pose(
    at: ArrayLike = (0, 0, 0), turn: float = 0, tilt: float = 0, roll: float = 0, scale: float = 1
) -> Array:
    """A transform: `tilt` degrees about X, then `roll` about Y, then `turn` about Z."""
    (sx, cx), (sy, cy), (sz, cz) = (
        (math.sin(math.radians(angle)), math.cos(math.radians(angle)))
        for angle in (tilt, roll, turn)
    )
    matrix = np.eye(4)
    matrix[:3, :3] = (
        (cy * cz, sx * sy * cz - cx * sz, cx * sy * cz + sx * sz),
        (cy * sz, sx * sy * sz + cx * cz, cx * sy * sz - sx * cz),
        (-sy, sx * cy, cx * cy),
    )
    matrix[:3, :3] *= scale
    matrix[:3, 3] = at
    return matrix


def transform(matrix: Array, points: ArrayLike) -> Array:
    return np.asarray(np.asarray(points, float) @ matrix[:3, :3].T + matrix[:3, 3])


def y_up(vectors: ArrayLike) -> Array:
    """From the models' axes to the layout's and the page's."""
    return np.asarray(np.asarray(vectors, float)[..., [0, 2, 1]] * (1, 1, -1))


def ring(count: int, radius: float = 1, phase: float = 0) -> Array:
    angles = np.arange(count) * TAU / count + phase
    return np.asarray(np.stack([np.cos(angles), np.sin(angles)], 1) * radius)


def rectangle(width: float, height: float, cut: float = 0) -> Array:
    """Anticlockwise, with its corners clipped by `cut`."""
    x, y = width / 2, height / 2
    if not cut:
        return np.array([(x, -y), (x, y), (-x, y), (-x, -y)])
    half = np.array([(x, cut - y), (x, y - cut), (x - cut, y), (cut - x, y)])
    return np.vstack([half, -half])


def raised(outline: Array, height: ArrayLike) -> Array:
    return np.column_stack([outline, np.broadcast_to(height, len(outline))])


def sagging(start: ArrayLike, end: ArrayLike, slack: float, count: int) -> Array:
    share = np.linspace(0, 1, count)
    line = np.linspace(np.asarray(start), np.asarray(end), count)
    return np.asarray(line - np.outer(4 * share * (1 - share), (0, 0, slack)))


def pace(line: Array, step: float) -> Array:
    """Evenly spaced points along a line, both ends included."""
    run = np.concatenate([[0], np.cumsum(np.linalg.norm(np.diff(line, axis=0), axis=1))])
    stops = np.linspace(0, run[-1], max(2, round(run[-1] / step) + 1))
    return np.column_stack([np.interp(stops, run, column) for column in line.T])


def heading(direction: Array) -> float:
    """The turn, in degrees, that points X along a direction."""
    return math.degrees(math.atan2(direction[1], direction[0]))


def smooth_normals(points: Array, triangles: Array) -> Array:
    first, second, third = points[triangles.T]
    normals = np.zeros_like(points)
    np.add.at(normals, triangles, np.cross(second - first, third - first)[:, None])
    return unit(normals)


@cache
def grid(rows: int, columns: int, wrap: bool = False) -> Array:
    row, column = np.mgrid[: rows - 1, : columns - (not wrap)].reshape(2, -1)
    left, right = row * columns + column, row * columns + (column + 1) % columns
    corners = [left, right, right + columns, left, right + columns, left + columns]
    return np.asarray(np.stack(corners, 1).reshape(-1, 3))


@cache
def fan(count: int) -> Array:
    return np.array([(0, corner, corner + 1) for corner in range(1, count - 1)])
