"""The soft-edged primitives that everything is made of.

A builder runs twice, once for each level of detail. It draws the same chances both times, so the
two versions have the same colours and only the primitives differ: from afar they have no bevels.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from blender.arrays import Array, unit
from blender.island import solids
from blender.island.finishes import MATTE, WOOD, WORN, Finish, Surface
from blender.island.mesh import Mesh, fan, grid, pose, raised, rectangle, ring, smooth_normals
from blender.island.mesh import transform as moved
from blender.island.palette import Colour, between, chance, paint, vary

ORIGIN = (0, 0, 0)
UP = (0, 0, 1)
FRONT = (0, -1, 0)
Profile = Sequence[tuple[float, float]]
MotionKind = Literal["spin", "swing", "slide", "hour", "minute", "lowered"]


@dataclass
class Lamp:
    """A light to bake."""

    at: Array
    power: float
    reach: float
    aim: Array | None
    public: bool  # Lit every night, whatever the state of the building that it belongs to.


@dataclass
class Motion:
    kind: MotionKind
    pivot: Array
    axis: Array
    period: float  # Seconds.
    reach: float  # Degrees of a swing, metres of a slide, or metres by which it is lowered less.
    meshes: list[Mesh]


def _grain(points: Array) -> float:
    """Wood's grain runs the long way: 0 is upright, and 1 to 32 a compass bearing."""
    x, y, z = np.linalg.svd(points - points.mean(0), full_matrices=False)[2][0]
    return 0 if abs(z) > 0.6 else 1 + round(math.atan2(y, x) % math.pi / math.pi * 31)


class Toy:
    def __init__(self, near: bool) -> None:
        self.near = near
        self.meshes: list[Mesh] = []
        self.motions: list[Motion] = []
        self.lamps: list[Lamp] = []
        self.chimney: Array | None = None
        self.matrix = np.eye(4)
        self._skipping = False

    @contextmanager
    def at(self, at: ArrayLike = ORIGIN, **turns: float) -> Iterator[None]:
        outer, self.matrix = self.matrix, self.matrix @ pose(at, **turns)
        yield
        self.matrix = outer

    @contextmanager
    def fine(self) -> Iterator[None]:
        """What is added inside is left out of the distant version."""
        outer, self._skipping = self._skipping, not self.near
        yield
        self._skipping = outer

    @contextmanager
    def bent(self, bend: Callable[[Array], Array]) -> Iterator[None]:
        first = len(self.meshes)
        yield
        inverse = np.linalg.inv(self.matrix)
        for mesh in self.meshes[first:]:
            mesh.points = moved(self.matrix, bend(moved(inverse, mesh.points)))

    @contextmanager
    def moving(
        self, kind: MotionKind, axis: ArrayLike, period: float = 1, reach: float = 0
    ) -> Iterator[None]:
        """What is added inside moves about the current origin while its building runs."""
        still, self.meshes = self.meshes, []
        yield
        direction = unit(self.matrix[:3, :3] @ np.asarray(axis))
        self.motions.append(Motion(kind, self.world(ORIGIN), direction, period, reach, self.meshes))
        self.meshes = still

    def world(self, point: ArrayLike) -> Array:
        return moved(self.matrix, point)

    def lamp(
        self,
        at: ArrayLike,
        power: float,
        reach: float,
        aim: ArrayLike | None = None,
        public: bool = False,
    ) -> None:
        direction = None if aim is None else unit(self.matrix[:3, :3] @ np.asarray(aim))
        self.lamps.append(Lamp(self.world(at), power, reach, direction, public))

    def add(
        self,
        points: Array,
        triangles: Array,
        colour: Colour,
        finish: Finish = MATTE,
        normals: Array | None = None,
        amount: ArrayLike | None = None,
    ) -> None:
        if self._skipping:
            return
        normals = smooth_normals(points, triangles) if normals is None else normals
        placed = self.world(points)
        finishes = np.empty((len(points), 4))
        detail = _grain(placed) if finish.surface == Surface.WOOD and self.near else finish.room
        finishes[:] = finish.surface, finish.gloss, finish.amount, detail
        if amount is not None:
            finishes[:, 2] = amount
        colours = np.broadcast_to(paint(colour), points.shape)
        normals = unit(np.broadcast_to(normals, points.shape) @ self.matrix[:3, :3].T)
        self.meshes.append(Mesh(triangles, placed, normals, colours, finishes))

    def sheet(
        self,
        rows: ArrayLike,
        colour: Colour,
        finish: Finish = MATTE,
        wrap: bool = False,
        amount: ArrayLike | None = None,
    ) -> None:
        """A grid of points. Seen from its front, columns run right and rows run up."""
        points = np.asarray(rows, float)
        colours = np.broadcast_to(paint(colour), points.shape).reshape(-1, 3)
        triangles = grid(points.shape[0], points.shape[1], wrap)
        self.add(points.reshape(-1, 3), triangles, colours, finish, amount=amount)

    def cloth(self, rows: ArrayLike, colour: Colour, finish: Finish = MATTE) -> None:
        """A sheet of one colour with two sides."""
        self.sheet(rows, colour, finish)
        self.sheet(np.asarray(rows)[::-1], colour, finish)

    def box(
        self,
        at: ArrayLike,
        size: ArrayLike,
        colour: Colour,
        finish: Finish = WORN,
        bevel: float = 0.035,
    ) -> None:
        points, triangles, normals = solids.cube(self.near)
        half = np.asarray(size) / 2
        bevel = min(bevel, half.min() * 0.7) * self.near
        points = np.sign(points) * (half - bevel) + normals * bevel
        self.add(points + at, triangles, colour, finish, normals)

    def slab(
        self,
        outline: Array,
        height: float,
        colour: Colour,
        finish: Finish = WORN,
        bevel: float = 0.035,
    ) -> None:
        """A backless pillow on the XY plane: every tile, stone and cobble. From afar, its top."""
        count, outward = len(outline), unit(outline - outline.mean(0))
        colours = np.broadcast_to(paint(colour), (count, 3))
        top = raised(outline - outward * bevel * (1 if self.near else 0.6), height)
        if not self.near or height < 0.021:
            self.add(top, fan(count), colours, finish, np.array(UP, float))
            return
        points = np.vstack([raised(outline, 0), top])
        normals = np.vstack([raised(outward, 0.15), raised(outward * 0.12, 1)])
        triangles = np.vstack([grid(2, count, True), fan(count) + count])
        self.add(points, triangles, np.vstack([colours, colours]), finish, normals)

    def panel(
        self, at: ArrayLike, outline: Array, proud: float, colour: Colour, finish: Finish = WORN
    ) -> None:
        """A slab on a wall."""
        with self.at(at, tilt=90):
            self.slab(outline, proud, colour, finish, min(0.035, proud * 0.4))

    def beam(
        self,
        start: ArrayLike,
        end: ArrayLike,
        width: float,
        colour: Colour = "timber",
        finish: Finish = WOOD,
    ) -> None:
        """Hewn timber, split along its length so that baked light has vertices to land on."""
        first, last = np.asarray(start, float), np.asarray(end, float)
        along = unit(last - first)
        side = unit(np.cross((0, 1, 0) if abs(along[1]) < 0.95 else UP, along))
        frame = np.array([side, np.cross(along, side)])
        profile = rectangle(width, width, width * 0.2 * self.near)
        corners = len(profile)
        faces = np.repeat(ring(4), 2, axis=0) if self.near else unit(profile)
        count = 2 + int(np.linalg.norm(last - first) / (1.3 if self.near else 3))
        rows = np.linspace(first, last, count)[:, None] + profile @ frame
        ends = [fan(corners)[:, ::-1], fan(corners) + (count - 1) * corners]
        triangles = np.vstack([grid(count, corners, True), *ends])
        normals = np.tile(faces @ frame, (count, 1))
        self.add(rows.reshape(-1, 3), triangles, vary(colour), finish, normals, 0.9 * self.near)

    def lathe(
        self,
        profile: Profile,
        colour: Colour,
        finish: Finish = MATTE,
        sides: int = 10,
        at: ArrayLike = ORIGIN,
        ribs: float = 0,
    ) -> None:
        """Spins (radius, height) pairs, listed from bottom to top, about Z."""
        if not self.near and not ribs and sides > 5:
            sides = max(5, sides * 2 // 3)
        circle = ring(sides) * (1 + ribs * (np.arange(sides) % 2))[:, None]
        rows = [raised(circle * max(radius, 0.004), height) for radius, height in profile]
        self.sheet(np.array(rows) + at, colour, finish, True, 0 if finish is WOOD else None)

    def tube(
        self,
        path: ArrayLike,
        radius: ArrayLike,
        colour: Colour,
        finish: Finish = MATTE,
        sides: int = 5,
    ) -> None:
        line = np.asarray(path, float)
        along = unit(np.gradient(line, axis=0))
        side = unit(np.cross(np.eye(3)[np.abs(along).max(0).argmin()], along))
        circle = ring(sides if self.near else max(3, sides - 2))
        offsets = np.einsum("sk,kpc->psc", circle, np.array([side, np.cross(along, side)]))
        self.sheet(line[:, None] + offsets * np.reshape(radius, (-1, 1, 1)), colour, finish, True)

    def ball(
        self,
        at: ArrayLike,
        size: ArrayLike,
        colour: Colour,
        finish: Finish = MATTE,
        detail: int = 2,
    ) -> None:
        points, triangles, _ = solids.sphere(detail - (not self.near))
        radii = np.asarray(size)
        self.add(points * radii + at, triangles, colour, finish, unit(points / radii))

    def boulder(self, at: ArrayLike, size: ArrayLike, colour: Colour = "rock") -> None:
        points, triangles, normals = solids.boulder(chance.randrange(8), self.near)
        radii = np.asarray(size)
        with self.at(at, turn=between(0, 360), tilt=between(-8, 8)):
            finish = WORN if self.near else MATTE
            self.add(points * radii, triangles, vary(colour), finish, unit(normals / radii))

    def text(
        self, words: str, at: ArrayLike, size: float, colour: Colour, finish: Finish = MATTE
    ) -> None:
        points, triangles = solids.lettering(words, size, 3 if self.near else 2)
        with self.at(at, tilt=90):
            self.add(points, triangles, colour, finish, np.array(UP, float))
