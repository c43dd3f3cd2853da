"""Trunks, limbs and tails."""

import numpy as np

from blender.arrays import Vec, spline
from blender.cast.kit.heads import MIDLINE, front
from blender.cast.skeleton import ARM, ELBOW, LEG, PAW, TAIL, TORSO, Skeleton, chain
from blender.cast.spec import CREAM, Dye, Layer, Patch, Piece, Seam, placed
from blender.shapes import (
    Shape,
    above,
    ahead,
    below,
    egg,
    oval,
    pillow,
    plane,
    sausage,
    scallops,
    union,
    wrap,
)

LIMB = sausage((0.105, 0.47, 0, 0.048), (*ELBOW, 0.047), (*PAW, 0.052))
WRIST = plane((0.238, 0.345, 0), (-0.5, 0.85, -0.2))  # the paw lies inside it


def hem(region: Shape, thread: str, inset: float = 0.014, only: Shape | None = None) -> Seam:
    return Seam(region.grow(-inset), "running", thread, groove=False, only=only)


def belly(width: float) -> Shape:
    lower = egg((0, 0.28, 0.005), (width, 0.16, width * 0.87))
    return lower.blend(egg((0, 0.44, 0), (width * 0.7, 0.14, width * 0.62)), 0.07).stuffed()


def torso(shape: Shape, colour: str, *layers: Layer) -> Piece:
    seams = Seam(ahead(0)), Seam(MIDLINE, only=-ahead(0))
    return Piece(shape, colour, TORSO, 700, (*seams, *layers))


def bib(colour: str, thread: str | None = None, width: float = 0.11) -> Patch:
    return Patch(front(oval(0, 0.37, width, 0.2)), colour, thread=thread)


def arms(colour: str, paw: str, shoulders: float = 0.0, *layers: Layer) -> Piece:
    thumb = sausage((0.256, 0.312, 0.055, 0.023), (0.248, 0.312, 0.104, 0.02))
    shape = LIMB.blend(thumb, 0.02)
    fingers = plane((0, 0, 0.042), (0, 0, 1)).band(0.016)
    splits = Seam(fingers, "none", only=egg((0.295, 0.255, 0.042), 0.042))
    sewn = (Seam(plane((0, 0, -0.03), (0.25, 0, -1))), *layers, Patch(WRIST, paw), splits)
    piece = Piece(shape.stuffed(0.002), colour, ARM, 440, sewn)
    return piece.at((shoulders, 0, 0)).pair()


def sleeves(colour: str, thread: str, shoulders: float = 0.0, *layers: Layer) -> Piece:
    cuff = plane((0.228, 0.36, 0), (0.55, -0.82, 0.2))
    piece = Piece(wrap(LIMB, cuff, 0.011), colour, ARM, 280, (*layers, hem(cuff, thread)))
    return piece.at((shoulders, 0, 0)).pair()


def legs(colour: str, sock: str, sole: str, pads: str = "", toes: bool = True) -> Piece:
    shin = sausage((0.085, 0.22, 0, 0.072), (0.095, 0.07, 0, 0.059))
    shape = shin.blend(egg((0.1, 0.04, 0.032), (0.069, 0.056, 0.094)), 0.035)
    layers: list[Layer] = [Seam(ahead(-0.01)), Patch(below(0.118), sock)]
    if toes:
        splits = plane((0.103, 0, 0), (1, 0, 0)).band(0.021)
        layers.append(Seam(splits, "none", only=ahead(0.085).clip(below(0.08))))
    layers.append(Patch(below(0.012), sole, "none"))
    if pads:  # they show when the toy sits
        beans = [egg((0.1 + x, 0, 0.078 - abs(x) * 0.5), 0.012) for x in (-0.028, 0, 0.028)]
        heel = egg((0.1, 0, 0.015), (0.03, 0.01, 0.028))
        layers.append(Dye(union(heel, *beans, softness=0.001), pads, raised=True))
    return Piece(shape.cut(below(0), 0.02).stuffed(0.002), colour, LEG, 400, layers).pair()


def bird_legs(colour: str) -> Piece:
    toes = [
        sausage((0, 0.028, 0.01, 0.024), (x, 0.023, 0.115 - abs(x) * 0.4, 0.022))
        for x in (-0.05, 0, 0.05)
    ]
    shape = union(sausage((0, 0.21, 0, 0.028), (0, 0.03, 0, 0.027)), *toes, softness=0.012)
    rings = Dye(above(0).stripes(0.022, 0.15).clip(above(0.05)), "#b5702a", raised=True)
    return Piece(shape, colour, LEG, 340, (rings,)).at((0.095, 0, 0), (0, 12, 0)).pair()


def plumage(region: Shape, rows: Vec, colours: tuple[str, ...], width: float) -> list[Layer]:
    """Overlapping rows of felt feathers, from the lowest up."""
    return [
        Patch(
            region.clip(scallops(y, width, width / 2, row / 2)),
            colours[row % len(colours)],
            "running",
        )
        for row, y in enumerate(rows)
    ]


def wings(colours: tuple[str, str, str], shoulders: float, size: float = 1.0) -> list[Piece]:
    """Long flight feathers under a rounded shoulder, thick enough to read edge-on."""
    long, middle, short = colours
    tips = [oval(x, -0.19 + abs(x) * 0.7, 0.036, 0.075) for x in (-0.052, 0, 0.052)]
    flights = union(oval(0, -0.09, 0.085, 0.11), *tips)
    quills = Seam(MIDLINE.band(0.027), "running", short, only=below(-0.12))
    covert = egg((0, -0.06, 0.002), (0.092, 0.098, 0.038))
    pieces = [
        Piece(pillow(flights, 0.032, -3, 0.032), long, ARM, 400, (Seam(ahead(0)), quills)),
        Piece(covert, middle, ARM, 240, plumage(below(1), (-0.075, -0.02), (short, middle), 0.05)),
    ]
    scaled = [piece.scaled(size) for piece in pieces]
    return [p.pair() for p in placed(scaled, (0.125 + shoulders, 0.475, 0.025), (0, 40, 33))]


def tail(
    colour: str, knots: list[Vec], *layers: Layer, triangles: int = 700
) -> tuple[Piece, Skeleton]:
    """A stuffed tail through (x, y, z, radius) knots, and the bones that run down it."""
    piece = Piece(sausage(*knots).stuffed(0.004), colour, TAIL, triangles, layers, detail=0.9)
    return piece, chain(TAIL, *[tuple(point[:3]) for point in spline(knots, 4)])


def tail_tip(position: Vec, turn: Vec, colour: str = CREAM, thread: str | None = None) -> Patch:
    """Everything past a jagged line, which lies square to the turned y axis."""
    jagged = Shape(lambda p: 0.03 * np.abs(np.sin(3.5 * np.arctan2(p[:, 0], p[:, 2]))) - p[:, 1])
    return Patch(jagged.at(position, turn), colour, thread=thread)


def spines(roots: list[tuple[Vec, Vec]], radius: float, reach: float) -> Shape:
    """Soft cones, each from a root along a unit direction."""
    cones = [
        sausage((*root, radius), (*(np.array(root) + reach * np.array(way)), 0.011))
        for root, way in roots
    ]
    return union(*cones, softness=0.008)
