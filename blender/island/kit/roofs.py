"""Tiled roofs, spires, domes and chimneys."""

import math
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from blender.arrays import Array
from blender.island.finishes import GLAZE, METAL, WOOD
from blender.island.kit.walls import Skyline, Storey, four_walls
from blender.island.palette import between, chance, ease, mix, noise, shade, vary
from blender.island.toy import Toy

TILE_WIDTH, TILE_RISE = 0.5, 0.4
BEAVER_TAIL = np.array(
    [(-0.5, 0.5), (-0.5, 0.04), (-0.24, -0.12), (0.24, -0.12), (0.5, 0.04), (0.5, 0.5)]
)
POINTED = np.array([(-0.5, 0.5), (-0.5, -0.02), (0, -0.16), (0.5, -0.02), (0.5, 0.5)])
ONION = [
    *[(0.5, 0), (1.2, 0), (1.2, 0.12), (0.92, 0.3), (0.78, 0.48), (1.02, 0.68), (1.2, 0.98)],
    *[(1.22, 1.28), (1.07, 1.6), (0.75, 1.88), (0.4, 2.1), (0.17, 2.45), (0.32, 2.72), (0.03, 3.2)],
]


@dataclass(frozen=True)
class Roof:
    """Its ridge runs along X."""

    length: float
    span: float
    rise: float
    colour: str
    eaves: float = 0.45
    sag: float = 0.25


def roof_line(span: float, rise: float) -> Skyline:
    """Steep at the ridge, and kicking out at the eaves."""

    def height(across: Array) -> Array:
        share = np.abs(across) / (span / 2)
        return np.asarray(rise * (1 - 1.24 * share + 0.24 * share * share))

    return height


def tile(toy: Toy, width: float, colour: str, patch: float) -> None:
    outline = (BEAVER_TAIL if toy.near else POINTED) * (width, 1)
    tint = mix(colour, "ochre", 0.08 + 0.14 * patch) * (0.8 if chance.random() < 0.08 else 1)
    # Darker under the row above, or tiles merge in full sun.
    painted = np.interp(outline[:, 1], (-0.12, 0.04, 0.5), (1.1, 1, 0.6))
    with toy.at(turn=between(-3.5, 3.5), tilt=between(-11, -7)):
        toy.slab(outline, 0.075, shade(vary(tint, 0.11), painted), GLAZE)


def _slope(toy: Toy, roof: Roof, end: float) -> None:
    line = roof_line(roof.span, roof.rise)
    outs = np.linspace(roof.span / 2 + roof.eaves, 0, 40)
    run = np.concatenate([[0], np.cumsum(np.hypot(np.diff(outs), np.diff(line(outs))))])
    x, y = np.meshgrid(np.linspace(-end, end, 5), outs[::13])
    toy.sheet(np.stack([x, -y, line(y) - 0.01], -1), shade(roof.colour, 0.42))
    toy.sheet(np.stack([-x, -y, line(y) - 0.1], -1), "log")
    columns = round(end * 2 / TILE_WIDTH)
    width = end * 2 / columns
    for row, along in enumerate(np.arange(0, run[-1] - 0.2, TILE_RISE)):
        out = np.interp(along, run, outs)
        pitch = math.degrees(math.atan2(line(out - 0.2) - line(out), 0.2))
        for across in (np.arange(columns - row % 2) + 0.5 + row % 2 / 2) * width - end:
            with toy.at((across, -float(out), float(line(out)) + 0.08), tilt=pitch):
                tile(toy, width, roof.colour, float(noise(across, along, 0.8)))
    for side in (-end, end):
        for low, high in pairwise(outs[[0, 20, 39]]):
            toy.beam(
                (side, -low - 0.03, float(line(low))), (side, 0.03 - high, float(line(high))), 0.19
            )


def pitched_roof(toy: Toy, roof: Roof) -> None:
    end = roof.length / 2 + roof.eaves * 0.8

    def droop(points: Array) -> Array:
        height = ease(-roof.rise * 0.8, roof.rise, points[:, 2])
        points[:, 2] += roof.sag * ((points[:, 0] / end) ** 2 - 0.45) * height
        return points

    with toy.bent(droop):
        for turn in (0, 180):
            with toy.at((0, 0, 0.16), turn=turn):
                _slope(toy, roof, end)
        count = round(end * 2 / 0.6)
        long = end * 2 / count
        cap = [(0, -0.04), (0.19, 0), (0.15, long + 0.03), (0, long + 0.04)]
        for across in np.arange(count) * long - end:
            with toy.at((across, 0, roof.rise + 0.22), roll=88):
                toy.lathe(cap if toy.near else cap[1:3], vary(shade(roof.colour, 0.9)), GLAZE, 7)


def spire(toy: Toy, radius: float, rise: float, colour: str) -> None:
    """A tiled cone."""
    toy.lathe([(0, 0), (radius - 0.05, 0)], "log", WOOD, 14)
    toy.lathe([(radius - 0.05, 0), (0, rise - 0.05)], shade(colour, 0.42), sides=14)
    slant, pitch = math.hypot(radius, rise), math.degrees(math.atan2(rise, radius))
    for row, share in enumerate(np.arange(0, slant - 0.55, TILE_RISE) / slant):
        out = radius * (1 - share) + 0.05
        count = max(6, round(math.tau * out / TILE_WIDTH))
        for turn in (np.arange(count) + row / 2) * 360 / count:
            with toy.at(turn=turn), toy.at((0, -out, share * rise), tilt=pitch):
                tile(toy, math.tau * (out + 0.06) / count, colour, between(-1, 1))
    tip = [(radius * 0.75 / slant + 0.13, rise - 0.7), (0.07, rise), (0.02, rise + 0.3)]
    toy.lathe(tip, "gold", METAL, 8)


def onion_dome(toy: Toy, dark: str = "teal", light: str = "copper") -> None:
    sides = 32 if toy.near else 20
    share = np.linspace(0, 1.2, len(ONION))[:, None] + np.arange(sides) % 2 * 0.6 - 0.2
    toy.lathe(ONION, mix(dark, light, share), METAL, sides, ribs=0.06)
    toy.ball((0, 0, 3.25), 0.14, "gold", METAL)


def chimney(toy: Toy, height: float, colour: str = "stone", width: float = 0.55) -> None:
    four_walls(toy, (width, width), Storey(height, "stone", colour, "", ""), colour)
    toy.box((0, 0, height + 0.06), (width + 0.3, width + 0.3, 0.16), "stone", bevel=0.05)
    pot = [(0.19, 0.1), (0.15, 0.4), (0.2, 0.5), (0.12, 0.5), (0, 0.2)]
    toy.lathe(pot, "tile", sides=8, at=(0, 0, height))
    toy.chimney = toy.world((0, 0, height + 0.55))
