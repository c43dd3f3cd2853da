"""Signed-distance shapes. Axes are glTF's: +x the toy's left, +y up, +z its front."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce
from itertools import pairwise

import numpy as np
from scipy.ndimage import map_coordinates
from scipy.spatial import cKDTree
from skimage.draw import polygon2mask

from blender.arrays import Array, Vec, distance_to_segment, dot, length, noise, spline, turned, unit

TETRAHEDRON = np.array([[1, -1, -1], [-1, -1, 1], [-1, 1, -1], [1, 1, 1]], float)


def smooth_min(a: Array, b: Array, softness: float) -> Array:
    overlap = np.maximum(softness - np.abs(a - b), 0)
    return np.asarray(np.minimum(a, b) - overlap * overlap / (4 * softness))


@dataclass(frozen=True)
class Shape:
    """Maps (n, 3) points to distances, negative inside. It is a solid, or a region on one."""

    distance: Callable[[Array], Array]

    def __call__(self, p: Array) -> Array:
        return self.distance(p)

    def __neg__(self) -> Shape:
        return Shape(lambda p: -self(p))

    def blend(self, other: Shape, softness: float = 0.005) -> Shape:
        return Shape(lambda p: smooth_min(self(p), other(p), softness))

    def clip(self, other: Shape, softness: float = 0.005) -> Shape:
        return Shape(lambda p: -smooth_min(-self(p), -other(p), softness))

    def cut(self, other: Shape, softness: float = 0.005) -> Shape:
        return self.clip(-other, softness)

    def grow(self, by: float) -> Shape:
        return Shape(lambda p: self(p) - by)

    def band(self, half_width: float) -> Shape:
        return Shape(lambda p: np.abs(self(p)) - half_width)

    def stripes(self, pitch: float, share: float = 0.5) -> Shape:
        """Bands that follow this shape's outline, one every `pitch`."""
        return Shape(lambda p: np.abs(self(p) % pitch - pitch / 2) - share * pitch / 2)

    def mirror(self) -> Shape:
        return Shape(lambda p: self(np.column_stack([np.abs(p[:, 0]), p[:, 1:]])))

    def around(self, count: int) -> Shape:
        """Repeats what lies towards +z round the y axis."""
        step = 2 * np.pi / count

        def distance(p: Array) -> Array:
            angle = (np.arctan2(p[:, 0], p[:, 2]) + step / 2) % step - step / 2
            radius = np.hypot(p[:, 0], p[:, 2])
            return self(np.column_stack([radius * np.sin(angle), p[:, 1], radius * np.cos(angle)]))

        return Shape(distance)

    def at(self, position: Vec | Array, turn: Vec = (0, 0, 0)) -> Shape:
        matrix, offset = turned(turn), np.array(position)
        return Shape(lambda p: self((p - offset) @ matrix))

    def scaled(self, by: Vec | float) -> Shape:
        factors = np.broadcast_to(by, 3)
        return Shape(lambda p: self(p / factors) * factors.min())

    def stuffed(self, amount: float = 0.003) -> Shape:
        """Adds the faint lumps of stuffing."""
        return Shape(lambda p: self(p) + amount * noise(p, 0.11))

    def normal(self, p: Array, step: float = 0.004) -> Array:
        slopes = np.column_stack([self(p + corner * step) for corner in TETRAHEDRON])
        return unit(slopes @ TETRAHEDRON)

    def front(self, xy: Array, lift: float | Array = 0.0) -> Array:
        """Drops front-view points onto the surface, then lifts them along its normal."""
        p = np.column_stack([xy, np.full(len(xy), 0.6)])
        for _ in range(60):
            gaps = self(p)
            if np.abs(gaps).max() < 2e-5:
                break
            p[:, 2] -= 0.95 * gaps
        if np.abs(gaps).max() > 0.01:
            raise ValueError(f"some of these points miss the shape: {xy.round(3).tolist()}")
        return np.asarray(p + self.normal(p) * np.reshape(lift, (-1, 1)))

    def spot(self, x: float, y: float, lift: float = 0.0) -> Array:
        return np.asarray(self.front(np.array([[x, y]]), lift)[0])


def union(*shapes: Shape, softness: float = 0.005) -> Shape:
    return reduce(lambda a, b: a.blend(b, softness), shapes)


def egg(centre: Vec | Array, radii: Vec | float) -> Shape:
    size, middle = np.broadcast_to(radii, 3), np.array(centre)

    def distance(p: Array) -> Array:
        q = (p - middle) / size + 1e-9
        k = length(q)
        return np.asarray(k * (k - 1) / length(q / size))

    return Shape(distance)


def box(half: Vec, corner: float) -> Shape:
    def distance(p: Array) -> Array:
        q = np.abs(p) - half + corner
        inside = np.minimum(np.maximum(np.maximum(q[:, 0], q[:, 1]), q[:, 2]), 0)
        return np.asarray(length(np.maximum(q, 0)) + inside - corner)

    return Shape(distance)


def plane(point: Vec, outward: Vec) -> Shape:
    direction = unit(np.array(outward, float))
    offset = float(direction @ np.array(point))
    return Shape(lambda p: p @ direction - offset)


def below(y: float) -> Shape:
    return plane((0, y, 0), (0, 1, 0))


def above(y: float) -> Shape:
    return -below(y)


def ahead(z: float) -> Shape:
    return plane((0, 0, z), (0, 0, -1))


def behind(z: float) -> Shape:
    return -ahead(z)


def column(radius: float) -> Shape:
    return Shape(lambda p: np.hypot(p[:, 0], p[:, 2]) - radius)


def drum(radius: float, half_height: float, corner: float) -> Shape:
    return column(radius).clip(below(0).band(half_height), corner * 2)


def hoop(radius: float, thickness: float, tall: float = 1.0) -> Shape:
    ring = column(radius)
    return Shape(lambda p: np.hypot(ring(p), p[:, 1] / tall) - thickness)


def sausage(*knots: Vec) -> Shape:
    """A stuffed tube through (x, y, z, radius) knots."""
    path = spline(knots, 2 if len(knots) == 2 else 4 * len(knots))

    def distance(p: Array) -> Array:
        best = np.full(len(p), np.inf)
        for a, b in pairwise(path):
            axis, q = b[:3] - a[:3], p - a[:3]
            span, taper = np.linalg.norm(axis), b[3] - a[3]
            along = q @ axis / span
            across = np.sqrt(np.maximum(dot(q, q) - along**2, 0))
            slant = taper / np.sqrt(max(span**2 - taper**2, 1e-9))
            t = np.clip((along + across * slant) / span, 0, 1)
            reach = np.sqrt((along - t * span) ** 2 + across**2)
            best = np.minimum(best, reach - a[3] - t * taper)
        return best

    return Shape(distance)


def oval(x: float, y: float, half_width: float, half_height: float) -> Shape:
    """A front-view ellipse, endless in z."""

    def distance(p: Array) -> Array:
        k = np.hypot((p[:, 0] - x) / half_width, (p[:, 1] - y) / half_height)
        return np.asarray((k - 1) * min(half_width, half_height))

    return Shape(distance)


def panel(x: float, y: float, half_width: float, half_height: float, corner: float) -> Shape:
    """A front-view rounded rectangle, endless in z."""
    return box((half_width, half_height, 9), corner).at((x, y, 0))


def stroke(width: float, *points: Vec) -> Shape:
    """A front-view line through the points, endless in z."""
    path = np.array(points, float)

    def distance(p: Array) -> Array:
        gaps = [distance_to_segment(p[:, :2], a, b) for a, b in pairwise(path)]
        return np.asarray(np.min(gaps, axis=0) - width / 2)

    return Shape(distance)


def cutout(*points: Vec, rounds: int = 3) -> Shape:
    """A front-view paper pattern, endless in z. Repeat a point to keep its corner sharp."""
    ring = np.array(points, float)
    for _ in range(rounds):
        following = np.roll(ring, -1, 0)
        corners = [0.75 * ring + 0.25 * following, 0.25 * ring + 0.75 * following]
        ring = np.stack(corners, 1).reshape(-1, 2)
    dense = np.linspace(ring, np.roll(ring, -1, 0), 24, endpoint=False).reshape(-1, 2)
    cell, origin = 0.003, ring.min(0) - 0.06
    size = tuple(((ring.max(0) + 0.06 - origin) / cell).astype(int))
    grid = cKDTree(dense).query(np.moveaxis(np.indices(size), 0, -1) * cell + origin)[0]
    grid[polygon2mask(size, (ring - origin) / cell)] *= -1

    def distance(p: Array) -> Array:
        q = (p[:, :2] - origin) / cell
        inside = np.clip(q, 0, np.array(size) - 1)
        return np.asarray(map_coordinates(grid, inside.T, order=1) + length(q - inside) * cell)

    return Shape(distance)


def folded(*points: Vec, rounds: int = 3) -> Shape:
    """A symmetrical pattern from its left half, as if cut from folded paper."""
    return cutout(*points, *[(-x, y) for x, y in reversed(points)], rounds=rounds)


def lathe(*profile: Vec, rounds: int = 2) -> Shape:
    """A solid turned about the y axis from (radius, y) points."""
    section = folded(*profile, rounds=rounds)
    return Shape(lambda p: section(np.column_stack([np.hypot(p[:, 0], p[:, 2]), p[:, 1:]])))


def scallops(y: float, width: float, depth: float, shift: float = 0.0) -> Shape:
    """Everything above a row of hanging half-rounds: feathers, frills, beards."""

    def distance(p: Array) -> Array:
        across = 2 * ((p[:, 0] / width + shift) % 1) - 1
        return np.asarray(y - depth * np.sqrt(1.02 - across**2) - p[:, 1])

    return Shape(distance)


def pillow(pattern: Shape, half_thickness: float, cup: float = 0.0, rim: float = 0.0) -> Shape:
    """Two cutouts sewn together and stuffed.

    `cup` curls the sides forward. `rim` is how far in the full depth is reached; past the
    pattern's half-width it leaves a crease.
    """
    rim = rim or half_thickness

    def distance(p: Array) -> Array:
        depth = (p[:, 2] - cup * np.minimum(p[:, 0] ** 2, 0.03)) / half_thickness
        edge = np.maximum(pattern(p) + rim, 0) / rim
        k = np.hypot(edge, depth) + 1e-9
        return np.asarray((k - 1) * k / (np.hypot(edge / rim, depth / half_thickness) + 1e-7))

    return Shape(distance)


def wrap(body: Shape, region: Shape, thickness: float) -> Shape:
    """A thick sheet of felt lying on `body` inside `region`: coats, flaps."""
    return body.grow(thickness).clip(region, 0.012)


def strap(body: Shape, region: Shape, thickness: float) -> Shape:
    """A narrow `wrap`, left hollow so that no texels go on the slice through the body."""
    return wrap(body, region, thickness).cut(body.grow(-0.02), 0.01)
