"""Trees and bushes: dark cores shingled with leaves."""

import math

import numpy as np

from blender.arrays import Array, unit
from blender.island.finishes import LEAF, WOOD
from blender.island.mesh import fan, raised, ring, smooth_normals
from blender.island.palette import Colour, between, mix, shade, vary
from blender.island.toy import Toy

Clump = tuple[tuple[float, float, float], float]  # Its centre and radius.

TREE_HEIGHT, FIR_HEIGHT, BUSH_WIDTH = 4.2, 4.55, 1.6
FIR_RADIUS = 1.0
NEAR_LEAF = np.array(
    [
        (0, -0.1, 0.22),
        (0, 0.6, -0.1),
        (-0.55, 0, 0),
        (-0.36, -0.55, 0.14),
        (0, -0.8, 0.16),
        (0.36, -0.55, 0.14),
        (0.55, 0, 0),
    ]
)
NEAR_FAN = np.array([(0, 1 + corner, 1 + (corner + 1) % 6) for corner in range(6)])
NEAR_TONES = np.array([1, 0.8, 0.95, 1.05, 1.1, 1.05, 0.95])
FAR_LEAF = np.array([(0, 0.7, 0), (-0.66, -0.2, 0.06), (0, -0.85, 0.24), (0.66, -0.2, 0.06)])
FAR_TONES = np.array([0.84, 0.98, 1.1, 0.98])


def foliage(toy: Toy, clumps: list[Clump], dark: Colour, light: Colour, leaf: float) -> None:
    """Normals lean towards the crown's, so that it shades as one soft mass."""
    centres = np.array([centre for centre, _ in clumps])
    radii = np.array([radius for _, radius in clumps])
    shape, faces, tones = (
        (NEAR_LEAF, NEAR_FAN, NEAR_TONES) if toy.near else (FAR_LEAF, fan(4), FAR_TONES)
    )
    for centre, radius in zip(centres, radii, strict=True):
        toy.ball(centre, radius * (0.95 if toy.near else 1.03), mix(dark, light, 0.2), LEAF)
        count = int(13 * (radius / leaf) ** 2)
        for number in range(count):
            up = 1 - 1.6 * (number + 0.5) / count
            around = math.sqrt(1 - up * up)
            out = np.array([math.cos(number * 2.4) * around, math.sin(number * 2.4) * around, up])
            stalk = centre + out * radius
            if (np.linalg.norm(centres - stalk, axis=1) < radii * 0.93).any():
                continue
            side = unit(np.cross((between(-0.4, 0.4), between(-0.4, 0.4), 1), out))
            points = stalk + shape * leaf * between(0.9, 1.2) @ np.array(
                [side, np.cross(out, side), out]
            )
            colour = shade(vary(mix(dark, light, 0.6 + 0.4 * up)), tones)
            crown = out + unit(stalk - centres.mean(0)) * 0.5
            toy.add(points, faces, colour, LEAF, unit(crown + smooth_normals(points, faces) * 0.7))


def broadleaf(toy: Toy, dark: Colour, light: Colour) -> None:
    trunk = [(0, 0, -0.4), (0, 0, 0.1), (0.05, 0, 0.5), (0.12, 0, 1.2), (0.05, 0, 2.5)]
    toy.tube(trunk, (0.46, 0.3, 0.2, 0.18, 0.16), "timber", WOOD, 7)
    boughs: list[Clump] = [
        ((x, y, between(2.55, 2.85)), between(0.7, 0.86)) for x, y in ring(5, 0.92)
    ]
    for (x, y, z), _ in boughs[::2]:
        toy.tube([(0.1, 0, 1.3), (x * 0.6, y * 0.6, 1.95), (x, y, z)], (0.13, 0.1, 0.07), "timber")
    foliage(toy, [((0, 0, 3.35), 1), *boughs], dark, light, 0.29 if toy.near else 0.36)


def bush(toy: Toy, bloom: str | None) -> None:
    clumps: list[Clump] = [
        ((x, y, between(0.2, 0.36)), between(0.42, 0.54)) for x, y in ring(3, 0.33)
    ]
    foliage(toy, clumps, shade("moss", 0.85), mix("leaf", "grass", 0.6), 0.23 if toy.near else 0.3)
    for centre, radius in clumps if bloom else ():
        for x, y in ring(4, 0.72, between(0, 6)):
            out = unit(np.array((x, y, between(0.3, 1.3))))
            toy.ball(centre + out * (radius + 0.05), 0.1, vary(bloom or "white"), detail=1)


def _tier(radius: float, level: float, tips: Array, phase: float, near: bool) -> list[Array]:
    circle, droop = (
        ring(len(tips), 1, phase),
        tips * np.sin(np.arange(len(tips)) * 2.1) * 0.05 + tips * 0.15,
    )
    # Share of the radius, depth of the notches, height and share of the droop.
    rings = [(0.2, 0, 0.15, 0), (1, 0.26, 0, 1), (0.72, 0.2, 0.27, 0), (0.03, 0, 1.05, 0)]
    return [
        raised(
            circle * (radius * out * (1 + notch * (tips - 0.6)))[:, None],
            level + rise - droop * sag,
        )
        for out, notch, rise, sag in (rings if near else rings[1::2])
    ]


def fir(toy: Toy) -> None:
    toy.lathe([(0.24, -0.8), (0.14, 1)], "timber", sides=6)
    tips = np.arange(18 if toy.near else 14) % 2
    light = np.array([tips * 0, 0.15 + tips * 0.42, 0.08 + tips * 0.2, tips * 0])
    colours = mix(shade("fir", 0.85), "grass", light if toy.near else light[1::2] * 0.85)
    for tier in range(5):
        rows = _tier(FIR_RADIUS * (0.9 - tier * 0.15), 0.7 + tier * 0.6, tips, tier, toy.near)
        toy.sheet(rows, colours, LEAF, wrap=True, amount=0.25)
