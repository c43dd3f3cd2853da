"""The layered soil and the turned plinth, which the exploded view lowers."""

import math

import numpy as np

from blender.arrays import Array
from blender.island.finishes import EARTH, MATTE, METAL, PLINTH, WORN
from blender.island.land.turf import edge_row
from blender.island.mesh import raised, ring
from blender.island.palette import between, mix, noise, shade, vary
from blender.island.plan import RIM, SOIL_FOOT, TURF_UNDERSIDE
from blender.island.toy import Toy

SIDES = 192  # A distant lathe has two thirds as many.
# Each layer's colour, and the share of the soil that lies below it.
STRATA = [("soil", 0.86), ("clay", 0.62), ("sand", 0.44), ("log", 0.24), ("soil", -0.15)]
PLATE_LEVEL = SOIL_FOOT - 1.22


def _bead(out: float, level: float, size: float) -> list[tuple[float, float]]:
    return [
        (out + size * math.cos(a), level + size * math.sin(a)) for a in np.linspace(-1.5, 1.5, 5)
    ]


# Metres past the rim and above the soil's foot.
MOULDING = [
    *[(-2, -2.9), *_bead(1.6, -2.48, 0.42), (1.4, -2.02), (1.08, -1.88), (1, -1.74), (1, -0.72)],
    *[(1.06, -0.62), *_bead(1.15, -0.3, 0.3), (0.7, 0), (-0.4, 0)],
]


def _cut_face(toy: Toy, edge: Array) -> None:
    """The top of the soil, which shows round the terraces once it is lowered."""
    shares = (1 - 0.04 / RIM, 0.92)
    rows = np.array([raised(edge * share, TURF_UNDERSIDE - 0.02) for share in shares])
    patches = noise(rows[..., 0], rows[..., 1], 0.25)
    toy.sheet(rows, mix("soil", "clay", 0.5 + 0.3 * patches), EARTH, wrap=True)


def _soil(toy: Toy) -> None:
    edge = ring(160, RIM)
    x, y = edge.T
    upper = np.full(len(edge), TURF_UNDERSIDE)
    _cut_face(toy, edge)
    for layer, (colour, share) in enumerate(STRATA):
        waves = 0.1 * noise(x + layer * 9, y, 0.4)
        lower = SOIL_FOOT + (TURF_UNDERSIDE - SOIL_FOOT) * (share + waves)
        out = layer * 0.05
        rows = [edge_row(out - 0.05, lower, edge), edge_row(out - 0.1, upper, edge)]
        toy.sheet(rows, shade(colour, 1 + 0.07 * noise(x + layer, y, 1.3)), MATTE, wrap=True)
        upper = lower
    for spot in ring(64, RIM):
        with toy.at(turn=between(-2, 2)):
            size, level = between(0.16, 0.34), between(SOIL_FOOT + 0.3, TURF_UNDERSIDE - 0.35)
            pebble = vary(mix("rock", "stone", between(0, 1)))
            toy.ball((*spot, level), (size * 1.3, size * 1.3, size * 0.8), pebble, WORN)


def _name_plate(toy: Toy) -> None:
    def round_the_plinth(points: Array) -> Array:
        angle, radius = points[:, 0] / RIM, RIM + 1 - points[:, 1]
        return np.column_stack([radius * np.sin(angle), -radius * np.cos(angle), points[:, 2]])

    with toy.at((0, 0, PLATE_LEVEL)), toy.bent(round_the_plinth):
        x, z = np.meshgrid(np.linspace(-4.6, 4.6, 13), (-0.6, -0.52, 0.52, 0.6))
        proud = np.broadcast_to([[0], [-0.48], [-0.48], [0]], x.shape)
        toy.sheet(np.stack([x, proud, z], -1), "gold", METAL)
        toy.text("THE VILLAGE", (0, -0.52, 0), 1.05, shade("walnut", 0.7))
        for side in (-1, 1):
            toy.ball((side * 4.25, -0.48, 0), 0.12, "log", METAL)


def plinth(toy: Toy) -> None:
    with toy.moving("lowered", (0, 0, -1)):
        _soil(toy)
        turned = [(RIM + out, SOIL_FOOT + level) for out, level in MOULDING]
        toy.lathe(turned, "walnut", PLINTH, SIDES)
        inlay = [(RIM + out, SOIL_FOOT + level) for out, level in _bead(0.5, 0.02, 0.13)[1:]]
        toy.lathe(inlay, "gold", METAL, SIDES)
        _name_plate(toy)
