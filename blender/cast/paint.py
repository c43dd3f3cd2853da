"""Colour and relief for points on a piece. It works in 3D, so stitches ignore texture seams."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
from scipy.ndimage import gaussian_filter1d
from scipy.spatial import cKDTree

from blender.arrays import Array, dot, length, noise, rgb, smoothstep, unit
from blender.cast.sculpt import RIGID_WITH_HEAD, Surface, evaluate
from blender.cast.skeleton import ARM, BAG, EAR, HELD, LEG, SLUNG, TAIL, Bones
from blender.cast.spec import Dye, Patch, Seam
from blender.shapes import Shape

THREAD_RADIUS = 0.0026
SEAM_REACH = 0.036
# Where the needle goes in and comes out: (along the line, inward from it).
NEEDLE = {
    "running": [(-0.0075, 0.0), (0.0075, 0.0)],
    "blanket": [(0.0, -0.003), (0.0, 0.013)],
    "whip": [(-0.003, -0.008), (0.003, 0.008)],
}
# How much shade a part gives to other parts and takes from them: less if it moves away.
SHADING: dict[Bones, float] = {
    ARM: 0.25,
    LEG: 0.6,
    TAIL: 0.5,
    BAG: 0.6,
    EAR: 0.8,
    HELD: 0,
    SLUNG: 0,
}

Edge = tuple[int, int]


def tone_on_tone(colour: str) -> Array:
    base = rgb(colour)
    if base.mean() > 0.7:
        return np.asarray(base * (0.84, 0.77, 0.68))
    return np.asarray(base + (rgb("#ffe9c8") - base) * 0.42)


def trace(surface: Surface, region: Shape) -> Iterator[Array]:
    """Yields the curves where the region's edge crosses the surface, a point every 0.001."""
    value = region(surface.points)
    inside = value < 0
    links: dict[Edge, list[Edge]] = defaultdict(list)
    for a, b, c in surface.faces[inside[surface.faces].sum(1) % 3 != 0].tolist():
        sides = ((a, b), (b, c), (c, a))
        first, second = [(min(s), max(s)) for s in sides if inside[s[0]] != inside[s[1]]]
        links[first].append(second)
        links[second].append(first)
    while links:
        chain = [next(iter(links))]
        while onward := [edge for edge in links.pop(chain[-1]) if edge in links]:
            chain.append(onward[0])
        if len(chain) < 10:
            continue
        i, j = np.array(chain + chain[:1]).T
        share = (value[i] / (value[i] - value[j]))[:, None]
        curve = surface.points[i] + (surface.points[j] - surface.points[i]) * share
        run = np.concatenate([[0], np.cumsum(length(np.diff(curve, axis=0)))])
        steps = np.arange(0, run[-1], 0.001)
        even = np.column_stack([np.interp(steps, run, axis) for axis in curve.T])
        yield gaussian_filter1d(even, 2, axis=0, mode="wrap")


class Cloth:
    """The texels of one piece, as its layers go on."""

    def __init__(self, surface: Surface, points: Array, normals: Array) -> None:
        self.surface, self.points, self.normals = surface, points, normals
        self.colour = np.tile(rgb(surface.piece.colour), (len(points), 1))
        self.height = np.zeros(len(points))
        self.rng = np.random.default_rng(1)

    def cover(self, where: Array, colour: Array, amount: Array) -> None:
        self.colour[where] += (colour - self.colour[where]) * amount[:, None]

    def dye(self, layer: Dye, value: Array) -> None:
        where = np.flatnonzero(value < layer.soft + 0.004)
        if layer.raised:
            self.colour[where] *= 1 - 0.2 * smoothstep(0.004, 0, value[where])[:, None]
            self.height[where] += 0.003 * smoothstep(0.001, -0.003, value[where])
        amount = layer.strength * smoothstep(layer.soft, -layer.soft, value[where])
        self.cover(where, rgb(layer.colour), amount)

    def patch(self, layer: Patch, value: Array, gap: Array) -> None:
        # A region's value is not a distance along the surface. Rescaling it keeps the cut crisp.
        close = np.flatnonzero(gap < 0.006)
        steps = [layer.region(self.points[close] + axis * 0.001) for axis in np.eye(3)]
        slope = (np.column_stack(steps) - value[close, None]) / 0.001
        edge = np.sign(value) * gap
        edge[close] = value[close] / np.maximum(length(np.cross(slope, self.normals[close])), 0.15)
        where = np.flatnonzero(edge < SEAM_REACH)
        edge = edge[where]
        amount, away = smoothstep(0.0007, -0.0007, edge), np.abs(edge)
        self.colour[where] *= 1 - 0.3 * np.exp(-away / 0.004)[:, None]
        self.cover(where, rgb(layer.colour) * (1 - 0.1 * np.exp(-away / 0.003))[:, None], amount)
        self.height[where] *= 1 - amount
        self.height[where] += 0.004 * smoothstep(0.001, -0.005, edge)
        self.height[where] -= 0.0015 * np.exp(-away / 0.008)

    def groove(self, layer: Seam, gap: Array) -> None:
        where = np.flatnonzero(gap < SEAM_REACH)
        p, gap = self.points[where], gap[where]
        strength = smoothstep(0.004, -0.004, layer.only(p)) if layer.only else np.ones(len(p))
        pucker = noise(p, 0.017, 3) * smoothstep(SEAM_REACH, 0.004, gap)
        self.height[where] += strength * (0.0011 * pucker - 0.006 * np.exp(-gap / 0.008))
        shade = 0.24 * np.exp(-gap / 0.0025) + 0.08 * np.exp(-gap / 0.01)
        self.colour[where] *= 1 - (strength * shade)[:, None]

    def stitches(self, curve: Array, layer: Patch | Seam) -> Array:
        """(n, 2, 3) ends of each stitch, a little uneven."""
        count = max(len(curve) // (25 if layer.stitch == "running" else 22), 1)
        at = np.linspace(0, len(curve), count, endpoint=False).astype(int)
        p = curve[at]
        along = unit(curve[(at + 3) % len(curve)] - curve[at - 3])
        inward = np.cross(self.surface.piece.shape.normal(p), along)
        inward *= -np.sign(dot(inward, layer.region.normal(p, 0.002)))[:, None]
        ends = np.array(NEEDLE[layer.stitch]) + self.rng.normal(0, 0.0007, (count, 2, 2))
        if isinstance(layer, Patch) and layer.stitch == "running":
            ends[..., 1] += 0.009
        found = p[:, None] + ends[..., :1] * along[:, None] + ends[..., 1:] * inward[:, None]
        if isinstance(layer, Seam) and layer.only:
            return np.asarray(found[layer.only(p) < 0])
        return np.asarray(found)

    def sew(self, stitches: Array, thread: Array, candidates: Array) -> None:
        tree = cKDTree(stitches.mean(1))
        gap, nearest = tree.query(self.points[candidates], distance_upper_bound=0.017)
        hit = np.isfinite(gap)
        where, (start, end) = candidates[hit], stitches[nearest[hit]].transpose(1, 0, 2)
        p, normal = self.points[where] - start, self.normals[where]
        t = np.clip(dot(p, end - start) / dot(end - start, end - start), 0, 1)
        offset = p - (end - start) * t[:, None]
        offset -= 0.8 * normal * dot(offset, normal)[:, None]
        arch = np.sqrt(4 * t * (1 - t))
        across = length(offset) / (THREAD_RADIUS * (0.65 + 0.35 * arch))
        bulge = np.sqrt(np.clip(1 - (across / 1.3) ** 2, 0, 1)) * arch
        halo = np.exp(-((across / 2.2) ** 2))
        self.colour[where] *= 1 - (halo * (0.36 - 0.14 * arch))[:, None]
        self.cover(where, thread * (0.74 + 0.28 * bulge)[:, None], smoothstep(1.2, 0.8, across))
        self.height[where] += 0.003 * bulge - 0.0014 * halo * (1 - arch)

    def add(self, layer: Patch | Seam | Dye) -> None:
        value = evaluate(layer.region, self.points)
        if isinstance(layer, Dye):
            self.dye(layer, value)
            return
        curves = list(trace(self.surface, layer.region))
        if not curves:
            return
        near, gap = np.abs(value) < 0.045, np.full(len(value), SEAM_REACH)
        tree = cKDTree(np.concatenate(curves), leafsize=32)
        found = tree.query(self.points[near], eps=0.05, distance_upper_bound=SEAM_REACH)[0]
        gap[near] = np.minimum(found, SEAM_REACH)
        base = self.surface.piece.colour
        if isinstance(layer, Patch):
            base = layer.colour
            self.patch(layer, value, gap)
        elif layer.groove:
            self.groove(layer, gap)
        if layer.stitch != "none":
            stitches = np.concatenate([self.stitches(curve, layer) for curve in curves])
            thread = rgb(layer.thread) if layer.thread else tone_on_tone(base)
            self.sew(stitches, thread, np.flatnonzero(gap < 0.022))


def paint(surface: Surface, points: Array, normals: Array) -> Array:
    """(n, 4): sRGB colour and height."""
    cloth, piece = Cloth(surface, points, normals), surface.piece
    for layer in piece.layers:
        cloth.add(layer)
    if piece.ribs:
        rib = np.abs(np.sin(np.pi * piece.ribs(points)))
        cloth.height += 0.003 * rib
        cloth.colour *= (0.74 + 0.33 * rib)[:, None]
    return np.column_stack([cloth.colour, cloth.height])


def daylight(bones: Bones, toy: Sequence[Surface], points: Array, normals: Array) -> Array:
    """Ambient occlusion from the distance fields. It has no noise, so it compresses well."""
    light = np.ones(len(points))
    for reach in (0.012, 0.03, 0.07):
        probes, blocked = points + normals * reach, np.zeros(len(points))
        for surface in toy:
            other = surface.piece.bones
            together = other == bones or (other in RIGID_WITH_HEAD and bones in RIGID_WITH_HEAD)
            share = 1 if together else min(SHADING.get(bones, 1), SHADING.get(other, 1))
            if share and surface.piece.finish == "felt":
                closeness = np.clip(1 - surface.distance(probes, reach) / reach, 0, 1)
                blocked = np.maximum(blocked, share * closeness)
        light *= 1 - 0.28 * blocked
    return light
