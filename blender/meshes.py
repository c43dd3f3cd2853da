"""Mesh operations that Blender does for us, on plain arrays."""

import bpy
import numpy as np

from blender.arrays import Array

Mesh = tuple[Array, Array]  # points, and triangles as indices into them


def reset() -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)


def new_object(name: str, points: Array, faces: Array) -> bpy.types.Object:
    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata(points.tolist(), [], faces.tolist())
    made = bpy.data.objects.new(name, mesh)
    bpy.context.collection.objects.link(made)
    return made


def discard(scratch: bpy.types.Object) -> None:
    bpy.data.meshes.remove(scratch.data)


def evaluate(scratch: bpy.types.Object) -> Mesh:
    """Returns the object's triangles with its modifiers applied, and deletes it."""
    mesh = scratch.evaluated_get(bpy.context.evaluated_depsgraph_get()).data
    points = np.empty(len(mesh.vertices) * 3, np.float32)
    faces = np.empty(len(mesh.loop_triangles) * 3, np.int32)
    mesh.vertices.foreach_get("co", points)
    mesh.loop_triangles.foreach_get("vertices", faces)
    discard(scratch)
    return points.reshape(-1, 3).astype(float), faces.reshape(-1, 3)


def decimate(points: Array, faces: Array, triangles: int) -> Mesh:
    scratch = new_object("dense", points, faces)
    scratch.modifiers.new("decimate", "DECIMATE").ratio = min(triangles / len(faces), 1)
    points, faces = evaluate(scratch)
    # A thin part can collapse into two triangles back to back, which is not a valid mesh.
    distinct = np.unique(np.sort(faces, axis=1), axis=0, return_index=True)[1]
    return points, faces[np.sort(distinct)]


def remesh(points: Array, faces: Array, voxel: float) -> Mesh:
    """One even, closed skin over whatever the triangles enclose."""
    scratch = new_object("loose", points, faces)
    scratch.modifiers.new("remesh", "REMESH").voxel_size = voxel
    return evaluate(scratch)


def keep_faces(points: Array, faces: Array, kept: Array) -> Mesh:
    used, renumbered = np.unique(faces[kept], return_inverse=True)
    return points[used], renumbered.reshape(-1, 3)


def join(meshes: list[Mesh]) -> Mesh:
    starts = np.cumsum([0] + [len(points) for points, _ in meshes[:-1]])
    faces = [mesh[1] + start for mesh, start in zip(meshes, starts, strict=True)]
    return np.concatenate([points for points, _ in meshes]), np.concatenate(faces)


def flatten(points: Array, faces: Array) -> Array:
    """(n, 3, 2) texture coordinates, in islands that share one scale but are not yet packed."""
    scratch = new_object("unwrap", points, faces)
    bpy.context.view_layer.objects.active = scratch
    bpy.ops.object.mode_set(mode="EDIT")
    bpy.ops.mesh.select_all(action="SELECT")
    bpy.ops.uv.smart_project(angle_limit=np.radians(62), island_margin=0.001)
    bpy.ops.object.mode_set(mode="OBJECT")
    uv = np.empty(faces.size * 2, np.float32)
    scratch.data.uv_layers[0].uv.foreach_get("vector", uv)
    discard(scratch)
    return uv.reshape(-1, 3, 2).astype(float)
