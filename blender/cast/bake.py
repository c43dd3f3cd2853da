"""Lays pieces out on one atlas and fills it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.ndimage import gaussian_filter, zoom
from scipy.spatial import cKDTree

from blender import atlas, meshes
from blender.arrays import FLIP, Array, rgb, unit
from blender.cast.model import FAR_SIZE, RELIEF_RANGE, SWATCH, Maps
from blender.cast.paint import daylight, paint
from blender.cast.sculpt import Surface
from blender.cast.skeleton import Bones
from blender.cast.spec import Finish, Piece

FINISH_CODE: dict[Finish, float] = {"thread": 0, "gloss": 0.5, "glow": 1}
WARM_SHADE = np.array([0.6, 0.72, 0.8])  # grey shadows make felt look dirty
SHADE_SHRINK = 4  # occlusion is smooth, so it is worked out on a smaller atlas

Swatch = tuple[str, Finish]
Swatches = dict[Swatch, tuple[float, float]]


@dataclass(frozen=True)
class Layout:
    """Felt surfaces laid flat. Arrays have a row for each triangle."""

    uv: Array
    corners: Array
    normals: Array
    owner: Array  # index of its surface

    def texels(self, size: int) -> tuple[atlas.Texels, Array, Array, Array]:
        """The texels, with the surface, position and normal of each."""
        texels = atlas.rasterise(self.uv, size)
        points, normals = texels.blend(self.corners), unit(texels.blend(self.normals))
        return texels, self.owner[texels.face], points, normals


def lay_out(surfaces: Sequence[Surface], normals: Sequence[Array], cells: int) -> Layout:
    """Each piece is scaled by its `detail` first, so faces get more texels than feet."""
    points, faces = meshes.join([(s.points, s.faces) for s in surfaces])
    enlarged = np.concatenate([s.points * s.piece.detail for s in surfaces])
    uv = atlas.pack(meshes.flatten(enlarged, faces), cells, 1 - 1.2 * SWATCH)
    owner = np.repeat(np.arange(len(surfaces)), [len(s.faces) for s in surfaces])
    return Layout(uv, points[faces], np.concatenate(normals)[faces], owner)


def bake(
    name: str,
    layout: Layout,
    dense: Sequence[Surface],
    neighbours: Callable[[int], Sequence[Surface]],
    size: int,
) -> Maps:
    """Paints each surface, shaded by its neighbours."""
    texels, owner, points, normals = layout.texels(size // SHADE_SHRINK)
    light = np.ones((len(points), 1))
    for index, surface in enumerate(dense):
        mine = owner == index
        light[mine, 0] = daylight(
            surface.piece.bones, neighbours(index), points[mine], normals[mine]
        )
    small = gaussian_filter(texels.image(light)[..., 0], 0.5)
    shade = zoom(small, SHADE_SHRINK, order=1, grid_mode=True, mode="nearest")

    texels, owner, points, normals = layout.texels(size)
    values = np.zeros((len(points), 4), np.float32)
    for index, surface in enumerate(dense):
        mine = np.flatnonzero(owner == index)
        values[mine] = paint(surface, points[mine], normals[mine])
    image = texels.image(values)
    colour = image[..., :3] * shade[..., None] ** WARM_SHADE
    return Maps(name, colour, 0.5 + image[..., 3] / RELIEF_RANGE)


@dataclass(frozen=True)
class Samples:
    """Coloured points on a surface, to copy onto another."""

    points: Array
    colours: Array

    def at(self, points: Array, count: int = 4) -> Array:
        nearest = cKDTree(self.points).query(points, count)[1]
        return np.asarray(self.colours[nearest].mean(1))


def sample(layout: Layout, maps: Maps, pieces: Sequence[Piece]) -> dict[Bones, Samples]:
    """The painted model as points, by the bones that they move with."""
    size = len(maps.colour) // SHADE_SHRINK
    texels, owner, points, _ = layout.texels(size)
    colours = maps.colour.reshape(size, SHADE_SHRINK, size, SHADE_SHRINK, 3).mean((1, 3))
    colours = colours[texels.used]
    # A twin has no texels of its own, and would take the colour of whatever lies nearest.
    paired = np.array([piece.paired for piece in pieces])[owner]
    points = np.concatenate([points, points[paired] * FLIP])
    colours = np.concatenate([colours, colours[paired]])
    owner = np.concatenate([owner, owner[paired]])
    found = {}
    for bones in dict.fromkeys(piece.bones for piece in pieces):
        mine = np.array([piece.bones == bones for piece in pieces])[owner]
        found[bones] = Samples(points[mine], colours[mine])
    return found


def bake_far(layout: Layout, fused: Sequence[Piece], samples: dict[Bones, Samples]) -> Maps:
    texels, owner, points, _ = layout.texels(FAR_SIZE)
    colours = np.zeros((len(points), 3))
    for index, piece in enumerate(fused):
        mine = owner == index
        p = points[mine]
        for _ in range(2):  # onto the true outside, or a shirt would show through its coat
            p = p - piece.shape.normal(p) * piece.shape(p).clip(-0.03, 0.03)[:, None]
        colours[mine] = samples[piece.bones].at(p)
    return Maps("far", texels.image(colours), np.full((FAR_SIZE, FAR_SIZE), 0.5))


def add_swatches(maps: Maps, swatches: Sequence[Swatch]) -> Swatches:
    """Paints the strip, and returns where each swatch lies. Its relief says what finish it has."""
    side, places = int(len(maps.colour) * SWATCH), {}
    slots = int(0.5 / SWATCH)
    if len(swatches) > slots:
        raise ValueError(f"{len(swatches)} flat colours, but the atlas has room for {slots}")
    for index, (colour, finish) in enumerate(swatches):
        cell = np.s_[-side:, 2 * index * side : 2 * (index + 1) * side]
        maps.colour[cell], maps.relief[cell] = rgb(colour), FINISH_CODE[finish]
        places[colour, finish] = (2 * index + 1) * SWATCH, 1 - SWATCH / 3
    return places
