"""Array types and the few vector helpers that everything else uses."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.interpolate import CubicSpline
from scipy.spatial.transform import Rotation

Array = NDArray[Any]
Vec = Sequence[float]

FLIP = np.array([-1.0, 1.0, 1.0])


def dot(a: Array, b: Array) -> Array:
    return np.asarray(np.einsum("...i,...i->...", a, b))


def length(v: Array) -> Array:
    return np.asarray(np.sqrt(dot(v, v)))


def unit(v: Array) -> Array:
    return np.asarray(v / (length(v)[..., None] + 1e-12))


def smoothstep(low: float, high: float, x: Array) -> Array:
    t: Array = np.clip((x - low) / (high - low), 0, 1)
    return np.asarray(t * t * (3 - 2 * t))


def spline(points: Sequence[Vec] | Array, count: int) -> Array:
    curve = CubicSpline(np.linspace(0, 1, len(points)), points, bc_type="natural")
    return np.asarray(curve(np.linspace(0, 1, count)))


@cache
def ripples(size: float, seed: int) -> tuple[Array, Array]:
    rng = np.random.default_rng(seed)
    return unit(rng.normal(size=(7, 3))) * rng.uniform(2, 5, (7, 1)) / size, rng.uniform(0, 7, 7)


def noise(p: Array, size: float, seed: int = 0) -> Array:
    """Smooth repeatable noise, roughly -1 to 1, with features about `size` across."""
    waves, offsets = ripples(size, seed)
    phases = (p @ waves.T + offsets).astype(np.float32)
    return np.asarray(np.sin(phases).sum(1) / 3.5)


def turned(degrees: Vec | Array) -> Array:
    """The matrix that turns about x, then y, then z."""
    return np.asarray(Rotation.from_euler("xyz", degrees, degrees=True).as_matrix())


def swing(start: Array, end: Array) -> Array:
    """The matrix of the shortest turn from one direction to another."""
    axis = np.cross(unit(start), unit(end))
    angle = np.arctan2(length(axis), dot(unit(start), unit(end)))
    return np.asarray(Rotation.from_rotvec(unit(axis) * angle).as_matrix())


def distance_to_segment(p: Array, start: Array, end: Array) -> Array:
    t = np.clip((p - start) @ (end - start) / dot(end - start, end - start), 0, 1)
    return length(p - start - np.outer(t, end - start))


def vertex_normals(points: Array, faces: Array) -> Array:
    normals = np.zeros_like(points)
    a, b, c = points[faces].transpose(1, 0, 2)
    np.add.at(normals, faces, np.cross(b - a, c - a)[:, None])
    return unit(normals + np.array([0, 0, 1e-9]))


def area(points: Array, faces: Array) -> float:
    a, b, c = points[faces].transpose(1, 0, 2)
    return float(length(np.cross(b - a, c - a)).sum() / 2)


def rgb(colour: str) -> Array:
    return np.array([byte / 255 for byte in bytes.fromhex(colour[1:])])
