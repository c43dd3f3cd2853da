"""From an outside mesh and its joints to a model like the others."""

import json
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from scipy.spatial import cKDTree

from blender import atlas, meshes
from blender.arrays import Array, area, vertex_normals
from blender.cast.bake import Samples
from blender.cast.check import check_model
from blender.cast.export import export
from blender.cast.measure import measure
from blender.cast.model import FAR_SIZE, MAX_BYTES, SWATCH, Geometry, Maps, Textured
from blender.cast.outside import rigging
from blender.cast.outside.joints import Y_UP, Joints, read_joints
from blender.cast.outside.source import Source, read_source
from blender.cast.skeleton import STANDARD
from blender.project import BuildError

SCALE = 1.34  # metres to a toy unit, as for most residents
VOXEL = 0.006
LARGEST = 2.5  # toy units; a mesh beyond this does not match its joints
LEVELS = (("near", 9_000, 1024, 256), ("far", 2_400, FAR_SIZE, 110))  # triangles, texels, cells


@dataclass(frozen=True)
class Skin:
    """The closed, dense surface that both levels are reduced from."""

    points: Array
    normals: Array
    faces: Array
    colours: Samples


def check_upright(source: Source, joints: Joints) -> None:
    """A mesh that lies on its back misses every joint, and one reason is better than ten."""
    _, height, depth = np.ptp(source.points, axis=0)
    if depth > height and joints["eye"][1] > source.points[:, 1].max():
        raise BuildError(f"the mesh is deeper than it is tall, and lower than `eye`: {Y_UP}")


def to_toy_units(source: Source, joints: Joints) -> tuple[Source, Joints]:
    """Stands the mesh on the origin, with its neck as high as ours."""
    origin = np.array([joints["hips"][0], source.points[:, 1].min(), joints["hips"][2]])
    neck = joints["neck"][1] - origin[1]
    factor = STANDARD["head"].joint[1] / neck if neck > 0 else np.inf
    if not 0.6 < factor * np.abs(source.points - origin).max() < LARGEST:
        raise BuildError("the joints do not fit the mesh: give them in the mesh's own units")
    colours = replace(source.colours, points=(source.colours.points - origin) * factor)
    moved = Source((source.points - origin) * factor, source.faces, colours)
    return moved, {name: (joint - origin) * factor for name, joint in joints.items()}


def close(source: Source) -> Skin:
    points, faces = meshes.remesh(source.points, source.faces, VOXEL)
    a, b, c = points[faces].transpose(1, 0, 2)
    volume = np.sum(a * np.cross(b, c)) / 6
    # A mesh with a large hole comes back as a paper-thin shell, or not at all.
    if volume <= 2 * VOXEL * area(points, faces):
        raise BuildError("the mesh encloses no volume: close its holes and try again")
    return Skin(points, vertex_normals(points, faces), faces, source.colours)


def reduce(skin: Skin, name: str, triangles: int, size: int, cells: int) -> tuple[Textured, Array]:
    """Returns one level, and the nearest point of the skin for each of its vertices."""
    points, faces = meshes.decimate(skin.points, skin.faces, triangles)
    if len(faces) > triangles * 1.04:
        raise BuildError(f"it is too intricate for {triangles:,} triangles: remove loose parts")
    uv = atlas.pack(meshes.flatten(points, faces), cells, 1 - 1.2 * SWATCH)
    texels = atlas.rasterise(uv, size)
    colour = texels.image(skin.colours.at(texels.blend(points[faces])))
    nearest = cKDTree(skin.points).query(points)[1]
    geometry = Geometry(name, points, vertex_normals(points, faces), faces, uv)
    return Textured(geometry, Maps(name, colour, np.full((FAR_SIZE,) * 2, 0.5))), nearest


def adopt(mesh_file: Path, joints_file: Path, target: Path) -> None:
    """Writes the model, and beside it the entry that the manifest would hold for it."""
    if target.suffix != ".glb":
        raise BuildError(f"{target}: the output must be a .glb file")
    joints = read_joints(joints_file)
    source = read_source(mesh_file)
    check_upright(source, joints)
    source, joints = to_toy_units(source, joints)
    meshes.reset()
    skin = close(source)
    rigging.check_joints(joints, skin.points, skin.normals)
    crown = float(skin.points[np.abs(skin.points[:, 0]) < 0.05, 1].max())
    as_given, used = rigging.fit_skeleton(joints, crown)
    all_weights = rigging.skin(skin.points, skin.normals, skin.faces, as_given, used)
    models = []
    for level in LEVELS:
        model, nearest = reduce(skin, *level)
        geometry, weights = model.geometry, all_weights[nearest]
        points, normals, skeleton = rigging.lower_arms(
            geometry.points, geometry.normals, weights, as_given
        )
        keys = rigging.shape_keys(points, joints)
        rigged = replace(geometry, points=points, normals=normals, weights=weights, shape_keys=keys)
        models.append(Textured(rigged, model.maps))
    raw, packed = export(models, skeleton, MAX_BYTES)
    entry = check_model(mesh_file.name, raw, packed)
    entry |= measure(models[0].geometry, skeleton, crown, SCALE) | {"looks": {target.stem: {}}}
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(packed)
        target.with_suffix(".json").write_text(json.dumps(entry, indent=1, sort_keys=True) + "\n")
    except OSError as error:
        raise BuildError(f"{target} cannot be written: {error.strerror}") from error
    print(f"{target}: {len(packed):,} bytes, {entry['triangles']['near']:,} triangles")
