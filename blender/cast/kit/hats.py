"""Hats, each standing on the origin unless it says otherwise."""

import numpy as np

from blender.cast.kit.bodies import hem
from blender.cast.kit.clothes import spokes
from blender.cast.kit.heads import MIDLINE
from blender.cast.skeleton import HAT, TUFT, Skeleton, chain
from blender.cast.spec import BRASS, CREAM, Dye, Layer, Patch, Piece, Seam
from blender.shapes import (
    Shape,
    above,
    ahead,
    below,
    column,
    drum,
    egg,
    hoop,
    lathe,
    oval,
    pillow,
    sausage,
)


def brim(
    radius: float, droop: float, colour: str, thread: str, back: float = 0.0, rows: int = 1
) -> Piece:
    """A disc that droops by `droop` at its edge (or curls up), reaching `back` further behind."""
    outline = column(radius).at((0, 0, -back))
    sheet = Shape(lambda p: p[:, 1] + droop * (p[:, 0] ** 2 + p[:, 2] ** 2) / radius**2)
    stitching = [hem(outline, thread, 0.016 + 0.024 * row) for row in range(rows)]
    return Piece(sheet.band(0.012).clip(outline, 0.02), colour, HAT, 560, stitching)


def peak(colour: str, width: float = 0.122) -> Piece:
    pattern = oval(0, -0.075, width, 0.112)
    piece = Piece(pillow(pattern, 0.01, -1.4), colour, HAT, 240, (hem(pattern, CREAM),), detail=1.2)
    return piece.at((0, 0.022, 0), (-76, 0, 0))


def peaked_cap(colour: str, band: str, peak_colour: str, badge: Piece) -> list[Piece]:
    tilt = (0, 0.09, 0.008), (-9, 0, 0)
    crown = drum(0.118, 0.055, 0.015).at((0, 0.02, 0))
    crown = crown.blend(drum(0.148, 0.026, 0.026).at(*tilt), 0.035).stuffed(0.002)
    layers = Patch(below(0.042), band, "running", CREAM), Seam(below(0).at(*tilt))
    return [
        Piece(crown, colour, HAT, 620, layers, detail=1.2),
        peak(peak_colour),
        badge.at(crown.spot(0, 0.07, 0.007), (14, 0, 0)),
    ]


def dome(radius: float, height: float, colour: str, *layers: Layer) -> Piece:
    shape = egg((0, 0, 0), (radius, height, radius)).cut(below(-0.02), 0.015).stuffed(0.002)
    return Piece(shape, colour, HAT, 520, layers, detail=1.1)


def sou_wester(colour: str, thread: str) -> list[Piece]:
    seams = Seam(MIDLINE, thread=thread), Seam(ahead(0), thread=thread)
    band = Patch(below(0.035), colour, "running", thread)
    return [dome(0.2, 0.15, colour, *seams, band), brim(0.315, 0.06, colour, thread, 0.05, 3)]


def bucket_hat(colour: str, band: str) -> list[Piece]:
    crown = lathe((0.15, -0.03), (0.148, 0.01), (0.128, 0.105), (0.09, 0.118)).stuffed(0.003)
    layers = Patch(below(0.035), band, "running", CREAM), Seam(below(0.098))
    fly = egg((0, 0.03, 0), (0.016, 0.04, 0.01))
    tip = Dye(above(0.035), "#f2c14e")
    return [
        Piece(crown, colour, HAT, 460, layers, detail=1.1),
        brim(0.21, 0.04, colour, CREAM, rows=2).at((0, 0.018, 0)),
        Piece(fly, "#d8452f", HAT, 70, (tip,)).at((0.085, 0.02, 0.125), (-8, 35, -25)),
    ]


def feather(colour: str, size: float) -> Piece:
    vane = oval(0, size / 2, size * 0.2, size / 2)
    barbs = Shape(lambda p: (p[:, 1] - np.abs(p[:, 0])) / 0.014)
    quill = Dye(MIDLINE.band(0.003), CREAM, raised=True)
    return Piece(pillow(vane, 0.01, 4), colour, TUFT[1:], 130, (quill,), ribs=barbs)


def alpine_hat(colour: str, cord: str, plume: str) -> list[Piece]:
    crown = lathe((0.125, -0.03), (0.12, 0.02), (0.08, 0.14), (0.04, 0.15))
    crown = crown.cut(egg((0, 0.17, 0), (0.025, 0.045, 0.12)), 0.03).stuffed(0.002)
    return [
        Piece(crown, colour, HAT, 480, (Seam(ahead(0)),), detail=1.1),
        brim(0.185, -0.025, colour, CREAM),
        Piece(hoop(0.12, 0.013).at((0, 0.034, 0)), cord, HAT, 260, ribs=spokes(44)),
        feather(plume, 0.2).at((0.115, 0.03, 0), (-18, 30, -16)),
    ]


def pillbox(colour: str, braid: str) -> list[Piece]:
    band = Patch(below(0.04).band(0.012), braid, "none")
    layers = band, Seam(below(0.088), thread=braid), hem(above(0.05), braid)
    return [
        Piece(drum(0.098, 0.06, 0.016).at((0, 0.04, 0)), colour, HAT, 420, layers, detail=1.2),
        Piece(egg((0, 0.105, 0), (0.022, 0.016, 0.022)), BRASS, HAT, 70, finish="gloss"),
    ]


def tricorn(colour: str, braid: str, plume: str) -> list[Piece]:
    triangle = Shape(lambda p: p[:, 2] - 0.1 - 0.35 * p[:, 1] - 1.1 * p[:, 0] ** 2).around(3)
    triangle = triangle.at((0, 0, 0), (0, 60, 0)).clip(column(0.235), 0.03)
    top = Shape(lambda p: p[:, 1] - 0.135 + 0.42 * np.hypot(p[:, 0], p[:, 2]))
    tray = triangle.clip(top, 0.015).clip(above(-0.025), 0.03)
    tray = tray.cut(triangle.grow(-0.03).clip(above(0.02)), 0.012)
    return [
        Piece(tray, colour, HAT, 640, (Patch(-top.grow(-0.02), braid, "none"),), detail=1.1),
        dome(0.095, 0.115, colour),
        feather(plume, 0.17).at((0.06, 0.05, -0.02), (-15, 15, -28)),
    ]


def acorn_cap(colour: str, thread: str) -> list[Piece]:
    def lattice(slant: float) -> Shape:
        spiral = spokes(14)
        return Shape(lambda p: (spiral(p) + slant * np.hypot(p[:, 0], p[:, 2]) / 0.06) * 0.04)

    quilting = [Dye(lattice(s).stripes(0.04, 0.1), thread, raised=True) for s in (1, -1)]
    stalk = sausage((0, 0.06, 0, 0.016), (0.006, 0.11, 0, 0.011), (0.03, 0.14, 0, 0.014))
    return [dome(0.135, 0.08, colour, *quilting), Piece(stalk, "#5c3a26", HAT, 100)]


def hard_hat(colour: str, radius: float) -> list[Piece]:
    height = radius * 0.72
    ridge = egg((0, 0, 0), (radius + 0.014, height + 0.016, radius + 0.014))
    ridge = ridge.clip(MIDLINE.band(0.03), 0.015).clip(above(0))
    return [
        dome(radius, height, colour, hem(above(0.02), CREAM)),
        Piece(ridge, colour, HAT, 300, (hem(MIDLINE.band(0.03), CREAM, 0.012),)),
        brim(radius + 0.045, 0.008, colour, CREAM, back=-0.025),
    ]


def gnome_hat(colour: str, thread: str, lean: float, height: float) -> tuple[list[Piece], Skeleton]:
    """In place on a gnome's head, with the bones that let its tip flop."""
    knots = [
        (0, 0.79, -0.015, 0.225),
        (0, 0.82 + 0.42 * height, -0.03, 0.135),
        (0.3 * lean, 0.82 + 0.82 * height, -0.06, 0.06),
        (lean, 0.82 + 0.93 * height, -0.1, 0.02),
    ]
    opening = (0, 0.825, 0), (-13, 0, 0)
    cone = sausage(*knots).clip(above(0).at(*opening), 0.02).stuffed(0.005)
    darn = Patch(egg((0.1, 0.97, 0.12), 0.052), thread, thread=colour)
    seam = Seam(ahead(0.03).at((0, 0.8, -0.03), (-9, 0, 0)), thread=thread)
    cuff = Piece(hoop(0.222, 0.027, 1.25), colour, HAT, 520, ribs=spokes(80))
    pieces = [Piece(cone, colour, TUFT, 900, (seam, darn)), cuff.at((0, 0.835, -0.012), opening[1])]
    return pieces, chain(TUFT, *[knot[:3] for knot in knots])
