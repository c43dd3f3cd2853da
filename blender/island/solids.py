"""The shapes that Blender makes for us: bevelled solids, lettering and facets."""

import random
from functools import cache
from itertools import product
from typing import Any

import bpy
import numpy as np

from blender.arrays import Array

# isort: split
# These exist only once bpy has been imported.
import bmesh  # type: ignore[import-not-found]
from mathutils import Vector  # type: ignore[import-not-found]

Solid = tuple[Array, Array, Array]


def _unpack(shape: Any) -> Solid:
    """Points, triangles and normals. A vertex takes its largest face's, so only bevels curve."""
    shape.normal_update()
    shape.verts.index_update()
    normals = [max(v.link_faces, key=lambda face: face.calc_area()).normal for v in shape.verts]
    triangles = [[loop.vert.index for loop in corners] for corners in shape.calc_loop_triangles()]
    return np.array([vertex.co for vertex in shape.verts]), np.array(triangles), np.array(normals)


@cache
def cube(bevelled: bool) -> Solid:
    shape = bmesh.new()
    bmesh.ops.create_cube(shape, size=2)
    if bevelled:
        bmesh.ops.bevel(shape, geom=shape.edges[:], offset=0.1, segments=1, affect="EDGES")
    else:
        bmesh.ops.split_edges(shape, edges=shape.edges[:])
    return _unpack(shape)


@cache
def sphere(detail: int) -> Solid:
    """An octahedron at detail 0, and icospheres from 1."""
    if detail == 0:
        points = np.array([(1.0, 0, 0), (0, 1, 0), (-1, 0, 0), (0, -1, 0), (0, 0, 1), (0, 0, -1)])
        faces = [face for i in range(4) for face in ((i, (i + 1) % 4, 4), ((i + 1) % 4, i, 5))]
        return points * 1.15, np.array(faces), points
    shape = bmesh.new()
    bmesh.ops.create_icosphere(shape, subdivisions=detail, radius=1)
    return _unpack(shape)


@cache
def boulder(seed: int, bevelled: bool) -> Solid:
    """A cube with its corners sliced off at random."""
    dice, shape = random.Random(seed), bmesh.new()
    bmesh.ops.create_cube(shape, size=2)
    for corner in product((-1, 1), (-1, 1), (0.05, 1)):
        normal = Vector([part * dice.uniform(0.6, 1.3) for part in corner]).normalized()
        bmesh.ops.bisect_plane(
            shape,
            geom=shape.verts[:] + shape.edges[:] + shape.faces[:],
            plane_no=normal,
            plane_co=normal * dice.uniform(0.95, 1.15),
            clear_outer=True,
        )
        bmesh.ops.holes_fill(shape, edges=shape.edges[:])
    bmesh.ops.remove_doubles(shape, verts=shape.verts[:], dist=0.28)
    bmesh.ops.recalc_face_normals(shape, faces=shape.faces[:])
    if not bevelled:
        points, triangles, _ = _unpack(shape)
        return points, triangles, points
    bmesh.ops.bevel(shape, geom=shape.edges[:], offset=0.08, segments=1, affect="EDGES")
    return _unpack(shape)


def _evaluated(thing: Any) -> tuple[Array, Array]:
    bpy.context.collection.objects.link(thing)
    data = thing.evaluated_get(bpy.context.evaluated_depsgraph_get()).to_mesh()
    points = np.array([vertex.co for vertex in data.vertices])
    triangles = np.array([triangle.vertices for triangle in data.loop_triangles])
    bpy.data.objects.remove(thing)
    return points, triangles


def lettering(words: str, size: float, smoothness: int) -> tuple[Array, Array]:
    """In Blender's built-in font, made bolder, and centred on the XY plane."""
    curve = bpy.data.curves.new("text", "FONT")
    curve.body, curve.size, curve.resolution_u, curve.offset = words, size, smoothness, size * 0.022
    curve.align_x, curve.align_y, curve.space_character = "CENTER", "CENTER", 1.12
    return _evaluated(bpy.data.objects.new("text", curve))


def decimated(points: Array, triangles: Array, wanted: int) -> tuple[Array, Array]:
    data = bpy.data.meshes.new("facets")
    data.from_pydata(points.tolist(), [], triangles.tolist())
    thing = bpy.data.objects.new("facets", data)
    thing.modifiers.new("facets", "DECIMATE").ratio = wanted / len(triangles)
    return _evaluated(thing)
