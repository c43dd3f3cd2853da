"""Light, baked into vertices: how open the sky is, and what the lamps add at night."""

import numpy as np
from embreex.mesh_construction import TriangleMesh
from embreex.rtcore_scene import EmbreeScene

from blender.arrays import Array, dot, unit
from blender.island.mesh import Mesh
from blender.island.palette import ease
from blender.island.toy import Lamp

RAYS = 40
REACH = 2.0  # Metres beyond which nothing shades.
LIFT = 0.012
LARGEST_DROPPED = 0.1  # Square metres.
# Where a triangle is probed before it is dropped as buried, besides its corners.
PROBES = [(0.34, 0.33, 0.33), (0.5, 0.5, 0), (0, 0.5, 0.5), (0.5, 0, 0.5)]
PROBES += [(0.7, 0.15, 0.15), (0.15, 0.7, 0.15), (0.15, 0.15, 0.7)]


class Surroundings:
    def __init__(self, points: Array, triangles: Array) -> None:
        self._scene = EmbreeScene()
        TriangleMesh(self._scene, points.astype("f4"), triangles.astype("i4"))

    def cast(self, origins: Array, rays: Array, reach: Array) -> tuple[Array, Array]:
        """How far each ray gets, as a share of its reach, and whether it met a back face."""
        if not len(origins):
            return np.zeros(0), np.zeros(0, bool)
        limits = np.broadcast_to(reach, len(origins))
        found = self._scene.run(
            origins.astype("f4"), rays.astype("f4"), dists=limits.astype("f4"), output=1
        )
        hit = found["primID"] >= 0
        return np.where(hit, found["tfar"] / limits, 1), hit & (dot(found["Ng"], rays) > 0)

    def probe(self, points: Array, normals: Array) -> tuple[Array, Array]:
        """How open it is above each point, and the share of rays that met back faces."""
        step = np.arange(RAYS) + 0.5
        spread, angle = np.sqrt(step / RAYS), step * 2.39996
        fan = [spread * np.cos(angle), spread * np.sin(angle), np.sqrt(1 - spread**2)]
        side = unit(np.cross(normals, (0.31, 0.53, 0.79)))
        rays = np.column_stack(fan) @ np.stack([side, np.cross(normals, side), normals], 1)
        origins = np.repeat(points + normals * LIFT, RAYS, axis=0)
        share, back = self.cast(origins, rays.reshape(-1, 3), np.array(REACH))
        return (share**2).reshape(-1, RAYS).mean(1), back.reshape(-1, RAYS).mean(1)


def _blurred(values: Array, weights: Array, triangles: Array) -> tuple[Array, Array]:
    """The weighted mean over each vertex's triangles, and where there was any weight."""
    total, count = (
        np.bincount(triangles.ravel(), np.repeat(each[triangles].sum(1), 3), len(values))
        for each in (values * weights, weights)
    )
    return total / np.maximum(count, 1e-6), count > 0


def visible_part(mesh: Mesh, around: Surroundings) -> Mesh:
    """Without the triangles that are buried in other things."""

    def is_buried(points: Array, normals: Array) -> Array:
        openness, backs = around.probe(points, normals)
        return np.asarray((backs > 0.6) & (openness < 0.12))

    hidden = is_buried(mesh.points, mesh.normals)[mesh.triangles].all(1)
    # A wall shows through the joints between its stones, though no probe lands in one.
    first, second, third = mesh.points[mesh.triangles.T]
    hidden &= np.linalg.norm(np.cross(second - first, third - first), axis=1) / 2 < LARGEST_DROPPED
    for weights in PROBES:
        suspects = mesh.triangles[hidden]
        points, normals = weights @ mesh.points[suspects], weights @ mesh.normals[suspects]
        hidden[hidden.copy()] = is_buried(points, unit(normals))
    return mesh.only(~hidden)


def openness(mesh: Mesh, around: Surroundings) -> Array:
    """Ambient occlusion: 1 under the open sky."""
    # Corners are often tucked under a neighbour, so each is probed a little way into its faces.
    ones = np.ones(len(mesh.points))
    middles = np.column_stack([_blurred(axis, ones, mesh.triangles)[0] for axis in mesh.points.T])
    found, backs = around.probe(mesh.points * 0.8 + middles * 0.2, mesh.normals)
    lifted, _ = around.probe(mesh.points + mesh.normals * 0.07, mesh.normals)
    found = np.maximum(found, (found + lifted) / 2)
    # A buried vertex would smear black across what shows of its faces, so it borrows instead.
    buried = backs > 0.4
    nearby, has_any = _blurred(found, ~buried * 1.0, mesh.triangles)
    borrowed = np.where(has_any, nearby * 0.75, np.maximum(lifted, 0.45))
    return np.where(buried, borrowed, found * 0.6 + nearby * 0.4)


def lamplight(mesh: Mesh, lamps: list[Lamp], around: Surroundings) -> Array:
    light = np.zeros(len(mesh.points))
    low, high = mesh.points.min(0), mesh.points.max(0)
    for lamp in lamps:
        if np.linalg.norm(np.clip(lamp.at, low, high) - lamp.at) > lamp.reach:
            continue
        offsets = lamp.at - mesh.points
        away, towards = np.linalg.norm(offsets, axis=1), unit(offsets)
        facing = np.clip(dot(towards, mesh.normals) * 0.75 + 0.25, 0, 1)
        fall = ease(lamp.reach, lamp.reach * 0.25, away) / (1 + 0.45 * away**2)
        amount = lamp.power * facing * fall
        if lamp.aim is not None:
            amount *= ease(-0.3, 0.9, -towards @ lamp.aim)
        # Rays stop short, or each lantern would shade its own pool.
        tested = (amount > 0.004) & (away > 0.75)
        origins = (mesh.points + mesh.normals * 0.06)[tested]
        share, _ = around.cast(origins, towards[tested], away[tested] - 0.7)
        amount[tested] *= np.where(share < 1, 0.25, 1)
        light += amount
    return np.asarray(light * 0.4 + _blurred(light, np.ones(len(light)), mesh.triangles)[0] * 0.6)
