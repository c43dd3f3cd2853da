"""A chick, still wearing half of its shell."""

import numpy as np

from blender.arrays import Vec
from blender.cast.kit import bodies, clothes, heads
from blender.cast.kit.bodies import hem
from blender.cast.kit.heads import MIDLINE
from blender.cast.skeleton import TORSO, TUFT
from blender.cast.spec import (
    Face,
    Patch,
    Piece,
    Seam,
    Toy,
)
from blender.shapes import (
    Shape,
    egg,
    oval,
    sausage,
    union,
    wrap,
)

DOWN, PALE, ORANGE = "#f9cf48", "#fde58e", "#ee8f35"


def toy() -> Toy:
    face = Face(
        eye=(0.125, 0.735), eye_radius=0.044, mouth_y=0.684, cleft=0, beaked=True, brow="#c98a24"
    )
    skull = heads.skull(0.275, 0.265, 0.235)
    body = (
        egg((0, 0.305, 0), (0.215, 0.2, 0.2))
        .blend(egg((0, 0.45, 0), (0.185, 0.15, 0.17)), 0.06)
        .stuffed()
    )
    crack = Shape(lambda p: p[:, 1] - 0.25 - 0.07 * np.abs(clothes.spokes(9)(p) % 1 * 2 - 1))
    speckles = clothes.polka_dots(0.075, 0.007, "#d9c3a0")
    plumes = [
        sausage((0, 0.96, 0.02, 0.022), (x * 0.5, y - 0.05, 0.03, 0.03), (x, y, 0.05, 0.018))
        for x, y in ((-0.085, 1.07), (0.005, 1.125), (0.09, 1.06))
    ]
    stub: list[Vec] = [(0, 0.33, -0.14, 0.06), (0, 0.37, -0.23, 0.048), (0, 0.44, -0.28, 0.016)]
    tail, tail_bones = bodies.tail(DOWN, stub, Seam(MIDLINE), triangles=180)
    return Toy(
        heads.head(skull, DOWN, face, heads.blush(0.185, 0.66)),
        face,
        [
            *heads.beak(skull, 0.7, 0.031, 0.014, ORANGE, 1.8),
            Piece(union(*plumes), DOWN, TUFT, 420),
            tail,
            bodies.torso(body, DOWN, Patch(heads.front(oval(0, 0.35, 0.125, 0.135)), PALE)),
            Piece(
                wrap(body, crack, 0.02), "#fffaf0", TORSO, 1200, (speckles, hem(crack, "#c9ae86"))
            ),
            *bodies.wings((DOWN, DOWN, PALE), 0.045, 0.85),
            bodies.bird_legs(ORANGE),
        ],
        scale=0.66,
        joints=tail_bones,
        shoulders=0.045,
    )
