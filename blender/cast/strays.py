"""Stray fibres, which make a toy's outline woolly in close-ups.

Each tuft is one tiny triangle under the felt. The page's shader opens it into a fan of hairs
when it lies on the outline, so a few hundred do the work of many thousands of modelled hairs.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from blender.arrays import Array, length, unit
from blender.cast.model import MAX_TRIANGLES, SWATCH, Geometry
from blender.cast.sculpt import Surface

FOLDED = np.array([(0, 0, 0), (0.001, 0, 0), (0, 0.001, 0)])
DEPTH = 0.002


def open_felt(geometry: Geometry, dense: Sequence[Surface]) -> Array:
    """Which triangles may grow a tuft: felt that shows, away from the face."""
    centres = geometry.points[geometry.faces].mean(1)
    probes = centres + 0.012 * unit(geometry.normals[geometry.faces].mean(1))
    cover = np.min([surface.distance(probes, 0.02) for surface in dense], axis=0)
    is_felt = geometry.uv[:, 0, 1] < 1 - SWATCH
    # Brims count too: their dark hairs would hang over a pale forehead.
    on_face = (centres[:, 1] > 0.53) & (centres[:, 1] < 0.98) & (centres[:, 2] > 0.13)
    on_sole = centres[:, 1] < 0.06
    return np.asarray(is_felt & (cover > 0.004) & ~on_face & ~on_sole)


def with_strays(geometry: Geometry, dense: Sequence[Surface], wished: int) -> Geometry:
    """A tuft takes its colour, normal and weights from the felt that it grows on."""
    assert geometry.weights is not None
    count = min(wished, MAX_TRIANGLES[geometry.name] - len(geometry.faces))
    a, b, c = geometry.points[geometry.faces].transpose(1, 0, 2)
    areas = np.cumsum(length(np.cross(b - a, c - a)) * open_felt(geometry, dense))
    chosen = np.searchsorted(areas, (np.arange(count) + 0.5) / count * areas[-1])
    shares = np.random.default_rng(0).dirichlet((2, 2, 2), count)

    def at_roots(corners: Array) -> Array:
        return np.asarray(np.einsum("ni,nij->nj", shares, corners).repeat(3, 0))

    hosts = geometry.faces[chosen]
    normals = unit(at_roots(geometry.normals[hosts]))
    points = at_roots(geometry.points[hosts]) - DEPTH * normals + np.tile(FOLDED, (count, 1))
    faces = len(geometry.points) + np.arange(3 * count).reshape(-1, 3)
    return replace(
        geometry,
        points=np.concatenate([geometry.points, points]),
        normals=np.concatenate([geometry.normals, normals]),
        faces=np.concatenate([geometry.faces, faces]),
        uv=np.concatenate([geometry.uv, at_roots(geometry.uv[chosen]).reshape(-1, 3, 2)]),
        weights=np.concatenate([geometry.weights, geometry.weights[hosts[:, 0]].repeat(3, 0)]),
        shape_keys={k: np.concatenate([v, points]) for k, v in geometry.shape_keys.items()},
        tufts=count,
    )
