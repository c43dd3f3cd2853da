"""Heads, and what is sewn onto them."""

import numpy as np

from blender.arrays import Array, Vec, turned
from blender.cast.skeleton import EAR, HEAD, Skeleton, chain
from blender.cast.spec import BLUSH, BRASS, Dye, Face, Layer, Patch, Piece, Seam
from blender.shapes import (
    Shape,
    ahead,
    behind,
    box,
    egg,
    folded,
    hoop,
    oval,
    pillow,
    plane,
    sausage,
    stroke,
    union,
)

MIDLINE = plane((0, 0, 0), (1, 0, 0))


def front(region: Shape) -> Shape:
    """Keeps a front-view pattern off the back of the toy."""
    return region.clip(ahead(0))


def skull(cheek: float, width: float = 0.262, height: float = 0.22) -> Shape:
    crown = egg((0, 0.53 + height, 0), (width, height, 0.228))
    return crown.blend(egg((0, 0.665, 0.01), (cheek, 0.135, 0.205)), 0.05)


def head(shape: Shape, colour: str, face: Face, *layers: Layer) -> Piece:
    """Pulls the eyes in, as a toy maker does with a long needle. Seams stay off the face."""
    eye = shape.spot(*face.eye)
    dimple = Shape(lambda p: 0.014 * np.exp(-((p - eye) ** 2).sum(1) / 0.06**2)).mirror()
    sculpted = Shape(lambda p: shape(p) + dimple(p)).stuffed(0.003)
    seams = Seam(ahead(-0.03)), Seam(MIDLINE, only=behind(-0.03))
    return Piece(sculpted, colour, HEAD, 2400, (*seams, *layers), detail=1.5)


def blush(x: float, y: float, colour: str = BLUSH) -> Dye:
    return Dye(front(oval(x, y, 0.034, 0.022).mirror()), colour, soft=0.022, strength=0.75)


def whiskers(x: float, y: float, colour: str, reach: float = 0.06) -> Dye:
    lines = [
        stroke(0.0045, (x, y + 0.012 * row), (x + reach, y + 0.026 * row + 0.004))
        for row in (-1, 0, 1)
    ]
    return Dye(front(union(*lines, softness=0.001).mirror()), colour, raised=True)


def freckles(x: float, y: float, colour: str) -> Dye:
    knots = [
        oval(x + dx, y + dy, 0.004, 0.004) for dx, dy in ((0, 0), (0.02, 0.009), (0.02, -0.011))
    ]
    return Dye(front(union(*knots, softness=0.001).mirror()), colour, raised=True)


def nose(on: Shape, y: float, size: float, colour: str = "#4b3433") -> Piece:
    outline = [(0.3, 0.85), (1.3, 0.7), (0.6, -0.4), (0.1, -0.95)]
    pattern = folded(*[(size * across, size * up) for across, up in outline])
    satin = Shape(lambda p: p[:, 0] / (0.0095 + 0.05 * p[:, 1].clip(-0.05, 0.05)))
    piece = Piece(pillow(pattern, 0.02, -6, 0.026), colour, HEAD, 180, detail=2, ribs=satin)
    return piece.at(on.spot(0, y, -0.002), (-18, 0, 0))


def bead_nose(on: Shape, y: float, radius: float, colour: str) -> Piece:
    bead = egg(on.spot(0, y, radius * 0.3), (radius * 1.15, radius, radius))
    return Piece(bead, colour, HEAD, 160, finish="gloss")


def teeth(on: Shape, y: float, size: float) -> Piece:
    tooth = box((size * 0.5, size * 0.62, 0.008), 0.007).at((size * 0.48, -size * 0.6, 0)).mirror()
    piece = Piece(tooth, "#fffdf4", HEAD, 130, (Seam(MIDLINE, "none"),), detail=1.3)
    return piece.at(on.spot(0, y, 0.005), (8, 0, 0))


def beak(
    on: Shape, y: float, size: float, hook: float, colour: str, wide: float = 1.15
) -> list[Piece]:
    """An upper half whose tip drops by `hook`, and a lower half that opens."""
    x, _, z = on.spot(0, y)
    upper = sausage(
        (x, y, z - 0.015, size),
        (x, y - 0.2 * hook, z + 1.0 * size, 0.6 * size),
        (x, y - hook, z + 2.0 * size, 0.007),
    )
    chin = y - 0.75 * size
    lower = egg((x, chin, z + 0.3 * size), (wide * 0.8 * size, 0.45 * size, 1.15 * size))
    inside = egg((x, chin + 0.4 * size, z), (wide * 0.6 * size, 0.3 * size, size))
    return [
        Piece(upper.scaled((wide, 1, 1)), colour, HEAD, 200, detail=1.2),
        Piece(
            lower, colour, HEAD, 120, (Dye(inside, "#a8403c"),), hinge=(x, chin + 0.01, z - 0.04)
        ),
    ]


def ears(pattern: Shape, colour: str, lining: str, *layers: Layer, border: float = 0.032) -> Piece:
    """A cupped, lined ear standing on the origin. Place it with `on_head`."""
    inner = pattern.grow(-border)
    fold = Shape(lambda p: p[:, 2] - 4.5 * np.minimum(p[:, 0] ** 2, 0.03))
    hollow = pillow(inner, 0.02, 4.5).at((0, 0, 0.03))
    shape = pillow(pattern, 0.028, 4.5, 0.034).cut(hollow, 0.02)
    lined = Patch(inner.cut(fold.grow(-0.004)), lining, "running", colour)
    return Piece(shape, colour, EAR, 600, (*layers, lined, Seam(fold)), detail=1.25)


def on_head(ear: Piece, position: Vec, turn: Vec, height: float) -> tuple[Piece, Skeleton]:
    """A pair of ears, and the bones that run up them."""
    up = turned(turn) @ (0, height, 0)
    points = [tuple(np.array(position) + up * share) for share in (0, 0.5, 1)]
    return ear.at(position, turn).pair(), chain(EAR, *points)


def beside(on: Shape, y: float, z: float, lift: float) -> Array:
    """A point on the left of a head, as `spot` finds one on its front."""
    depth, height, width = on.at((0, 0, 0), (0, -90, 0)).spot(-z, y, lift)
    return np.array([width, height, -depth])


def spectacles(on: Shape, face: Face, radius: float, colour: str = BRASS) -> list[Piece]:
    x, y = face.eye
    z = on.spot(x, y)[2] + 0.03
    rim = hoop(radius, 0.0065).at((x, y, z), (90, 18, 0))
    inner, depth = x - radius * 0.93, z + radius * 0.3
    bridge = sausage(
        (-inner, y + 0.015, depth, 0.006), (0, y + 0.03, depth + 0.008, 0.006),
        (inner, y + 0.015, depth, 0.006),
    )  # fmt: skip
    hinge = (x + radius * 0.95, y + 0.01, z - radius * 0.3, 0.006)
    # The arms lie along the head and tuck into its side seam, since there are no ears to hook on.
    path = [beside(on, y + 0.012, z, lift) for z, lift in ((0.11, 0.003), (0.03, 0.003))]
    path.append(beside(on, y - 0.005, -0.04, -0.008))
    temple = sausage(hinge, *[(*point, 0.0065) for point in path])
    return [
        Piece(rim, colour, HEAD, 260, finish="gloss").pair(),
        Piece(temple, colour, HEAD, 110, finish="gloss").pair(),
        Piece(bridge, colour, HEAD, 60, finish="gloss"),
    ]
