"""The boule pitch, the yoga lawn, the railway's bed, and the bunting and fences."""

import numpy as np

from blender.arrays import unit
from blender.island import plan
from blender.island.finishes import GLAZE, MATTE, METAL, WOOD
from blender.island.kit.things import bunting
from blender.island.land.furniture import fence
from blender.island.mesh import heading, pace, pose, raised, rectangle, ring, transform
from blender.island.palette import between, mix, shade, vary
from blender.island.plan import LAYOUT, PLACES, RIM
from blender.island.toy import Toy

MATS = ["violet", "pink", "blue", "amber", "teal"]
GAUGE = 0.38
# In the layout's axes.
BUNTING = [
    ((-6.8, 4.0, -5.6), (-2.1, 4.7, -7.4)),
    ((0.1, 4.7, -7.4), (2.9, 4.2, -5.3)),
]


def boule_pitch(toy: Toy) -> None:
    with toy.at(plan.on_turf(plan.flat(PLACES["boule_pitch"]["at"]))):
        x, y = np.meshgrid(np.linspace(-2.1, 2.3, 8), np.linspace(-1.25, 1.15, 12))
        raked = shade(mix("sand", "cream", 0.3), 1 - 0.05 * (np.arange(12) % 2)[:, None])
        toy.sheet(np.stack([x, y, x * 0 + 0.03], -1), raked)
        corners = raised(rectangle(4.5, 2.5) + (0.1, -0.05), 0.03)
        for number, corner in enumerate(corners):
            toy.beam(corners[number - 1], corner, 0.16 + 0.02 * (number % 2), "log")


def yoga_lawn(toy: Toy) -> None:
    spots = [spot for spot in LAYOUT["spots"] if spot["use"] == "yoga"]
    for spot, colour in zip(spots, MATS * 2, strict=False):
        with toy.at(plan.on_turf(plan.flat(spot["at"])), turn=spot["facing"]):
            toy.slab(rectangle(0.85, 1.35, 0.08), 0.04, colour, MATTE, 0.02)
            toy.tube([(-0.42, 0.68, 0.07), (0.42, 0.68, 0.07)], 0.07, shade(colour, 0.85), sides=7)
    lawn = PLACES["yoga_lawn"]
    for spot in plan.flat(lawn["at"]) + ring(26, lawn["radius"]):
        with toy.at(plan.on_turf(spot), turn=between(0, 90)):
            toy.slab(ring(6, between(0.13, 0.18)), 0.07, vary("cream"), GLAZE, 0.05)


def railway(toy: Toy) -> None:
    line = pace(plan.flat(LAYOUT["railway"]), 0.55)
    ahead = unit(np.gradient(line, axis=0))
    beside = ahead[:, ::-1] * (1, -1)
    bed = [
        plan.on_turf(line + beside * out, lift)
        for out, lift in ((-0.75, -0.02), (-0.5, 0.04), (0.5, 0.04), (0.75, -0.02))
    ]
    toy.sheet(np.stack(bed, 1), mix("rock", "sand", 0.45))
    for spot, direction in zip(line, ahead, strict=True):
        with toy.at(plan.on_turf(spot), turn=heading(direction) + between(-4, 4)):
            toy.box((0, 0, 0.04), (0.24, 1.12, 0.09), vary("timber", 0.12), WOOD, 0.02)
    for side in (-GAUGE, GAUGE):
        toy.tube(
            plan.on_turf(line + beside * side, 0.1), 0.045, mix("steel", "white", 0.4), METAL, 6
        )
    with toy.at(plan.on_turf(line[-1]), turn=heading(ahead[-1])):
        toy.box((0.2, 0, 0.42), (0.16, 1, 0.24), "red", GLAZE)
        for side in (-GAUGE, GAUGE):
            toy.beam((0.32, side, -0.1), (0.32, side, 0.55), 0.14)


def flags(toy: Toy) -> None:
    for ends in BUNTING:
        start, end = ((x, -z, y) for x, y, z in ends)
        bunting(toy, start, end)


def rim_fence(toy: Toy, first: float, last: float, colour: str) -> None:
    """Between two bearings, in degrees anticlockwise from east."""
    angles = np.radians(np.linspace(first, last, round((last - first) / 2.6) + 1))
    fence(
        toy, plan.on_turf(np.column_stack([np.cos(angles), np.sin(angles)]) * (RIM - 0.45)), colour
    )


def prop_fences(toy: Toy) -> None:
    for prop in plan.props("fence"):
        half = prop["size"][0] / 2
        ends = transform(
            pose((*plan.flat(prop["at"]), 0), prop["facing"]), [(-half, 0, 0), (half, 0, 0)]
        )
        fence(toy, plan.on_turf(pace(ends[:, :2], 1.1)), "white")
