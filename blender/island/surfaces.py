"""Where the models' surfaces are, to the nearest cell, for a camera that must never touch one."""

from pathlib import Path

import numpy as np

from blender.arrays import Array
from blender.island.mesh import merge, transform, y_up
from blender.island.models import Model
from blender.island.toy import Motion, Toy

CELL = 0.2  # Metres.
POSES = 37  # Of a moving part.
LOWEST = 0.45
GROUND = ("turf", "plinth", "lip")  # The layout has its height already.


def write_surfaces(models: list[Model], toys: dict[str, Toy], path: Path) -> None:
    """Each cell is its middle's x, y and z, in cells."""
    cells = []
    for model in models:
        if model.name in GROUND or not toys[model.name].meshes:
            continue
        mesh = merge(toys[model.name].meshes)
        if np.ptp(mesh.points[:, 2]) < LOWEST:
            continue
        swept = map(_swept_by, toys[model.name].motions)
        points = np.concatenate([_spread_over(mesh.points[mesh.triangles]), *swept])
        for placement in model.placements:
            if placement.when != "exploded":
                placed = y_up(transform(placement.matrix(), points))
                cells.append(_distinct(np.round(placed / CELL)))
    every = _distinct(np.concatenate(cells))
    above_ground = every[every[:, 1] > 0]
    np.savez_compressed(path, cell=CELL, cells=np.ascontiguousarray(above_ground.T))


def _swept_by(motion: Motion) -> Array:
    """Everywhere that a moving part ever is."""
    mesh, axis = merge(motion.meshes), np.asarray(motion.axis, float)
    points = _spread_over(mesh.points[mesh.triangles])
    if motion.kind == "lowered":
        return points
    shares = np.linspace(-1, 1, POSES)
    if motion.kind == "slide":
        return np.concatenate([points + axis * motion.reach * share for share in shares])
    arms = points - motion.pivot
    along = np.outer(arms @ axis, axis)
    out, across = arms - along, np.cross(axis, arms)
    angles = shares * np.radians(motion.reach if motion.kind == "swing" else 180)
    turned = [along + out * np.cos(angle) + across * np.sin(angle) for angle in angles]
    return np.asarray(np.concatenate(turned) + motion.pivot)


def _distinct(cells: Array) -> Array:
    shape, middle = (1024,) * 3, 512
    numbers = np.unique(np.ravel_multi_index(tuple(cells.T.astype(int) + middle), shape))
    return np.asarray((np.column_stack(np.unravel_index(numbers, shape)) - middle).astype(np.int16))


def _spread_over(triangles: Array) -> Array:
    """Points that are less than a cell apart, all over some triangles."""
    longest = np.linalg.norm(triangles - np.roll(triangles, 1, axis=1), axis=2).max(axis=1)
    divisions = np.maximum(np.ceil(longest / (CELL * 0.7)), 1).astype(int)
    points = []
    for count in np.unique(divisions):
        weights = [(a, b, count - a - b) for a in range(count + 1) for b in range(count + 1 - a)]
        points.append((np.array(weights) / count @ triangles[divisions == count]).reshape(-1, 3))
    return np.concatenate(points)
