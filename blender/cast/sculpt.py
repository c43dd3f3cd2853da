"""Turns pieces into triangles: a dense surface to trace seams on, then a light one to ship."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from skimage.measure import marching_cubes

from blender import meshes
from blender.arrays import FLIP, Array
from blender.cast.skeleton import CHEST, HAT, HEAD, TORSO, TUFT, Bones
from blender.cast.spec import Piece
from blender.shapes import Shape

WORKBENCH = np.array([-0.75, -0.45, -0.7]), np.array([0.75, 1.5, 0.95])
STRIDE = 4  # fine cells to a coarse one
RIGID_WITH_HEAD = (HEAD, HAT, TUFT)


@dataclass(frozen=True)
class Surface:
    piece: Piece
    points: Array
    faces: Array

    @cached_property
    def bounds(self) -> tuple[Array, Array]:
        return self.points.min(0), self.points.max(0)

    def distance(self, p: Array, reach: float) -> Array:
        """Distance to the piece or its twin, evaluated only within `reach` of its box."""
        if self.piece.paired:
            p = np.column_stack([np.abs(p[:, 0]), p[:, 1:]])
        low, high = self.bounds
        near = np.ones(len(p), bool)
        for axis in range(3):
            near &= (p[:, axis] > low[axis] - reach) & (p[:, axis] < high[axis] + reach)
        result = np.full(len(p), reach)
        result[near] = self.piece.shape(p[near])
        return result


def evaluate(shape: Shape, points: Array) -> Array:
    """In batches that fit the processor's cache."""
    batches = np.array_split(points, len(points) // 16_000 + 1)
    return np.concatenate([shape(batch) for batch in batches])


def lattice(low: Array, high: Array, cell: float) -> Array:
    axes = [np.arange(start, end + cell, cell) for start, end in zip(low, high, strict=True)]
    return np.stack(np.meshgrid(*axes, indexing="ij"), -1)


def find_bounds(shape: Shape) -> tuple[Array, Array]:
    low, high = WORKBENCH
    for cell in (0.07, 0.02):
        grid = lattice(low, high, cell).reshape(-1, 3)
        near = grid[evaluate(shape, grid) < cell * 1.1]
        if not len(near):
            raise ValueError("a piece is empty, or lies outside the workbench")
        low, high = near.min(0) - cell * 0.53, near.max(0) + cell * 0.53
    return low, high


def sculpt(piece: Piece, coarseness: float = 1.0) -> Surface:
    """Samples finely only in the coarse cells that the surface may pass through."""
    low, high = find_bounds(piece.shape)
    cell = coarseness * float(np.clip(np.prod(high - low) ** (1 / 3) / 64, 0.003, 0.007))
    coarse = lattice(low, high, cell * STRIDE)
    field = evaluate(piece.shape, coarse.reshape(-1, 3)).reshape(coarse.shape[:3])
    field = field.repeat(STRIDE, 0).repeat(STRIDE, 1).repeat(STRIDE, 2)
    origin = low - cell * (STRIDE - 1) / 2
    band = np.abs(field) < cell * STRIDE * 1.6
    field[band] = evaluate(piece.shape, origin + np.argwhere(band) * cell)
    points, faces, _, _ = marching_cubes(field, 0, spacing=(cell,) * 3)
    return Surface(piece, points + origin, faces)


def cover_depth(bones: Bones, cover: Bones) -> float | None:
    """How deep inside a cover a face stays hidden in every pose; None if no depth is safe."""
    if bones == cover or (bones in RIGID_WITH_HEAD and cover in RIGID_WITH_HEAD):
        return 0.006
    if bones in (TORSO, CHEST) and cover == HEAD:
        return 0.04
    return None


def buried(surface: Surface, others: Sequence[Surface], points: Array, faces: Array) -> Array:
    piece = surface.piece
    hidden = np.zeros(len(faces), bool)
    for cover in others:
        depth = cover_depth(piece.bones, cover.piece.bones)
        if cover is surface or depth is None or piece.hinge or cover.piece.hinge:
            continue
        inside = np.ones(len(faces), bool)
        for p in (points, points * FLIP) if piece.paired else (points,):
            inside &= (cover.distance(p, 0.01) < -depth)[faces].all(1)
            inside &= cover.distance(p[faces].mean(1), 0.01) < -depth
        hidden |= inside
    return hidden


def lighten(surface: Surface, others: Sequence[Surface], triangles: int) -> Surface:
    points, faces = meshes.decimate(surface.points, surface.faces, triangles)
    points, faces = meshes.keep_faces(points, faces, ~buried(surface, others, points, faces))
    return Surface(surface.piece, points, faces)


def fuse(surfaces: Sequence[Surface], paired: bool) -> Piece:
    """One piece in place of several that move together, so no coat can sink into its wearer."""

    def distance(p: Array) -> Array:
        return np.asarray(np.min([surface.distance(p, 0.12) for surface in surfaces], axis=0))

    first = surfaces[0].piece
    shape = Shape(distance)
    if paired:
        shape = shape.clip(Shape(lambda p: -p[:, 0]))
    # A little thicker, since few triangles cut the corners of every curve.
    return replace(first, shape=shape.grow(0.002), layers=(), ribs=None, paired=paired)
