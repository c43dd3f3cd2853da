"""Packs texture islands into a square, and maps its texels back to the surface."""

from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy.ndimage import distance_transform_edt, gaussian_filter, maximum_filter1d
from scipy.sparse import coo_matrix
from scipy.sparse.csgraph import connected_components

from blender.arrays import Array, length

QUARTER_TURNS = [np.linalg.matrix_power(np.array([[0, 1], [-1, 0]]), n) for n in range(4)]


def islands(uv: Array) -> list[Array]:
    """The triangles of each island, largest island first."""
    corners = np.unique(uv.reshape(-1, 2).round(6), axis=0, return_inverse=True)[1].reshape(-1, 3)
    ends = corners.ravel(), np.roll(corners, 1, 1).ravel()
    links = coo_matrix((np.ones(corners.size), ends), (corners.max() + 1,) * 2)
    count, island = connected_components(links, directed=False)
    found = [np.flatnonzero(island[corners[:, 0]] == index) for index in range(count)]
    return sorted(found, key=lambda faces: -np.ptp(uv[faces].reshape(-1, 2), axis=0).prod())


def outline(island: Array) -> tuple[Array, Array]:
    """The bottom and top of an island in each grid column, with a cell of gutter all round."""
    steps = int(length(island - np.roll(island, 1, 1)).max()) + 2
    x, y = np.linspace(island, np.roll(island, 1, 1), steps).reshape(-1, 2).T
    columns = (x + 0.5).astype(int)
    bottom, top = np.full(columns.max() + 2, 1e6), np.full(columns.max() + 2, -1e6)
    np.minimum.at(bottom, columns, y)
    np.maximum.at(top, columns, y)
    return -maximum_filter1d(-bottom, 3) - 0.7, maximum_filter1d(top, 3) + 0.7


def drop_islands(uv: Array, groups: list[Array], cells: int) -> Array:
    """Lets each island fall, turned whichever way lets it lie lowest."""
    packed, skyline = uv.copy(), np.zeros(cells)
    for faces in groups:
        options = []
        for turn in QUARTER_TURNS:
            island = uv[faces] @ turn
            island -= island.min((0, 1))
            bottom, top = outline(island)
            if len(bottom) > cells:
                continue
            under = sliding_window_view(skyline, len(bottom))
            rests = (under - bottom).max(1)
            trapped = (rests[:, None] + bottom - under).mean(1)
            costs = rests + top.mean() + 1.5 * trapped
            x = int(costs.argmin())
            options.append((costs[x], x, island + np.array([x + 0.5, rests[x]]), top + rests[x]))
        _, x, packed[faces], top = min(options, key=lambda option: option[0])
        skyline[x : x + len(top)] = top
    return packed


def pack(uv: Array, cells: int, height: float) -> Array:
    """Fits the islands under `height` in the unit square, about 1.5 / `cells` apart.

    Blender's own packer needs most of a minute to use islands' real outlines.
    """
    groups = islands(uv)
    widest = max(np.ptp(uv[faces].reshape(-1, 2), axis=0).max() for faces in groups)
    scale = min(1.15 * cells / np.ptp(uv, axis=(0, 1)).max(), 0.9 * cells / widest)
    while True:
        packed = drop_islands(uv * scale, groups, cells) / cells
        excess = (packed[..., 1].max() + 1 / cells) / height
        if excess <= 1:
            return packed
        scale *= min(excess**-0.5, 0.99)


@dataclass(frozen=True)
class Texels:
    """The texels that some triangle covers. Row 0 is v = 0."""

    used: Array
    face: Array
    weights: Array

    def blend(self, corners: Array) -> Array:
        """Interpolates (n, 3, k) values at triangle corners to each texel."""
        return np.asarray(np.einsum("ni,nij->nj", self.weights, corners[self.face]))

    def image(self, values: Array) -> Array:
        """Spreads texel values into an image and bleeds them into the gutters."""
        image = np.zeros((*self.used.shape, values.shape[1]), np.float32)
        image[self.used] = values
        gap, (rows, columns) = distance_transform_edt(~self.used, return_indices=True)
        image = image[rows, columns]
        # Streaks in the gutters would cost bytes.
        smooth = gaussian_filter(image, (4, 4, 0), truncate=2)
        return np.where((gap > 3)[..., None], smooth, image)


def rasterise(uv: Array, size: int) -> Texels:
    owner, weights = np.full((size, size), -1), np.zeros((size, size, 3), np.float32)
    corners = uv * size - 0.5
    matrices = np.concatenate([corners.transpose(0, 2, 1), np.ones((len(uv), 1, 3))], 1)
    solid = np.flatnonzero(np.abs(np.linalg.det(matrices)) > 1e-6)
    inverses = np.linalg.inv(matrices[solid])
    # Texels that a triangle only grazes count too, or slivers show as dark scratches.
    slack = -0.7 * length(inverses[..., :2])
    lows = corners.min(1).astype(int).clip(0).tolist()
    highs = np.minimum(corners.max(1).astype(int) + 2, size).tolist()
    steps = np.arange(size)
    for face, inverse, graze in zip(solid, inverses, slack, strict=True):
        (x0, y0), (x1, y1) = lows[face], highs[face]
        w = steps[None, x0:x1, None] * inverse[:, 0] + inverse[:, 2]
        w = w + steps[y0:y1, None, None] * inverse[:, 1]
        window = owner[y0:y1, x0:x1]
        inside = (w >= 0).all(-1) | (w >= graze).all(-1) & (window < 0)
        window[inside] = face
        weights[y0:y1, x0:x1][inside] = w[inside]
    used = owner >= 0
    covered = weights[used].clip(0)
    return Texels(used, owner[used], covered / covered.sum(-1, keepdims=True))
