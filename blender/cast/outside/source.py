"""Reads an outside mesh: its triangles, and its colours as a cloud of points."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import trimesh

from blender import meshes
from blender.arrays import Array, area
from blender.cast.bake import Samples
from blender.project import BuildError

FORMATS = (".glb", ".obj", ".ply", ".stl")
MAX_BYTES, MAX_TRIANGLES, MIN_TRIANGLES = 200_000_000, 2_000_000, 100
COLOUR_SAMPLES = 600_000
UNDYED = (0.85, 0.78, 0.66)


@dataclass(frozen=True)
class Source:
    points: Array
    faces: Array
    colours: Samples


def colours_at(mesh: Any, faces: Array, weights: Array) -> Array:
    """Colours at points given by their triangles and barycentric weights."""
    visual = mesh.visual

    def blend(values: Array) -> Array:
        return np.asarray(np.einsum("ni,nij->nj", weights, values[mesh.faces[faces]]))

    if visual.kind == "texture":
        if (
            visual.uv is not None
            and (found := visual.material.to_color(blend(visual.uv))) is not None
        ):
            return np.broadcast_to(np.atleast_2d(found)[:, :3] / 255, (len(faces), 3))
        return np.tile(visual.material.main_color[:3] / 255, (len(faces), 1))
    if visual.kind is None:
        return np.tile(UNDYED, (len(faces), 1))
    return blend(visual.vertex_colors[:, :3] / 255)


def scatter(mesh: Any, count: int) -> Samples:
    rng = np.random.default_rng(0)
    faces = rng.choice(len(mesh.faces), count, p=mesh.area_faces / mesh.area_faces.sum())
    weights = rng.dirichlet((1, 1, 1), count)
    points = np.einsum("ni,nij->nj", weights, mesh.triangles[faces])
    return Samples(points, colours_at(mesh, faces, weights))


def load_parts(path: Path) -> list[Any]:
    if path.suffix.lower() not in FORMATS:
        raise BuildError(f"{path}: the mesh must be one of {', '.join(FORMATS)}")
    if not path.is_file():
        raise BuildError(f"{path}: no such file")
    if path.stat().st_size > MAX_BYTES:
        raise BuildError(f"{path} is over the limit of {MAX_BYTES // 1_000_000} MB")
    try:
        parts = trimesh.load_scene(path, process=False).dump()
        return [part for part in parts if isinstance(part, trimesh.Trimesh) and part.area != 0]
    except Exception as error:  # each of trimesh's parsers fails in its own way
        raise BuildError(f"{path} cannot be read as {path.suffix}: {error}") from error


def read_source(path: Path) -> Source:
    parts = load_parts(path)
    count = sum(len(part.faces) for part in parts)
    if not MIN_TRIANGLES <= count <= MAX_TRIANGLES:
        limits = f"{MIN_TRIANGLES} to {MAX_TRIANGLES:,}"
        raise BuildError(f"{path} has {count:,} triangles, and a toy needs {limits}")
    points, faces = meshes.join([(np.array(part.vertices), np.array(part.faces)) for part in parts])
    if not np.isfinite(points).all():
        raise BuildError(f"{path} has vertices that are not numbers")
    density = COLOUR_SAMPLES / area(points, faces)
    clouds = [scatter(part, int(part.area * density) + 4) for part in parts]
    colours = np.concatenate([cloud.colours for cloud in clouds])
    return Source(points, faces, Samples(np.concatenate([c.points for c in clouds]), colours))
