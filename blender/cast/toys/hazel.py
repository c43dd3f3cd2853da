"""Hazel, the squirrel who minds what everyone remembers."""

import numpy as np

from blender.arrays import Vec, spline, turned
from blender.cast.kit import bodies, clothes, hats, heads
from blender.cast.kit.heads import front
from blender.cast.skeleton import TAIL, Skeleton, chain
from blender.cast.spec import CREAM, Dye, Face, Patch, Piece, Toy, placed
from blender.shapes import above, egg, folded, oval, sausage, stroke, union

FUR, DARK, PALE, NIGHT, GOLD = "#bd6236", "#7c3820", "#e9a874", "#51478c", "#f2cf6a"


def plume() -> tuple[Piece, Skeleton]:
    """Drawn flat, then swung half-way back, so that its curl shows from the front and the side."""
    knots: list[Vec] = [
        (0, 0.21, 0, 0.05), (-0.16, 0.23, 0, 0.075), (-0.27, 0.42, 0, 0.11),
        (-0.29, 0.68, 0, 0.135), (-0.41, 0.86, 0, 0.135), (-0.56, 0.79, 0, 0.115),
        (-0.53, 0.65, 0, 0.1),
    ]  # fmt: skip
    # Stuffed in puffs, so that it is bushy even when seen edge-on.
    puffs = [
        egg(knot[:3], knot[3] * np.array([1.12, 1.05, 1.22])) for knot in spline(knots, 10)[2:]
    ]
    shape = sausage(*knots).blend(union(*puffs, softness=0.04), 0.01)
    curl = [*[knot[:2] for knot in knots[1:]], (-0.47, 0.68)]
    streak = Patch(stroke(0.11, *spline(curl, 28)), PALE)
    root, turn = np.array([0, 0, -0.11]), (0, -38, 0)
    joints = [tuple(root + turned(turn) @ point[:3]) for point in spline(knots[:5], 4)]
    piece = Piece(shape, FUR, TAIL, 1800, (streak,), detail=0.8)
    return piece.at(root, turn), chain(TAIL, *joints)


def toy() -> Toy:
    face = Face(
        eye=(0.125, 0.742), eye_radius=0.04, iris="#3c1c10", lashes=True, mouth_y=0.655,
        mouth_width=0.058, cleft=0.03, gape=1.35, brow_gap=0.032,
    )  # fmt: skip
    muzzle = egg((0, 0.655, 0.15), (0.12, 0.09, 0.105))
    skull = heads.skull(0.252, 0.25).blend(muzzle, 0.05)
    bib = oval(0, 0.66, 0.08, 0.066).blend(oval(0.085, 0.6, 0.115, 0.088).mirror(), 0.03)
    brush = folded((0.03, 0.12), (0.036, 0.19), (0.004, 0.275), (0.004, 0.275), rounds=2)
    pattern = oval(0, 0.05, 0.078, 0.12).blend(brush, 0.03)
    ear = heads.ears(pattern, FUR, "#f4c8a8", Patch(above(0.14), DARK), border=0.034)
    ears, ear_bones = heads.on_head(ear, (0.152, 0.895, -0.03), (0, 12, -19), 0.25)
    tail, tail_bones = plume()
    body = bodies.belly(0.172)
    stars = union(
        *[
            clothes.star(x, y, 0.026)
            for x, y in ((0.095, 0.3), (-0.1, 0.28), (-0.085, 0.39), (0.09, 0.41))
        ],
        softness=0.001,
    )
    cardigan = clothes.coat(
        body, NIGHT, GOLD, clothes.v_neck(0.2, 0.37), Dye(stars, GOLD, raised=True)
    )
    return Toy(
        heads.head(
            skull,
            FUR,
            face,
            Patch(front(bib), CREAM, thread=PALE),
            heads.blush(0.15, 0.645),
        ),
        face,
        [
            heads.nose(skull, 0.698, 0.025, "#6b3a34"),
            heads.teeth(skull, 0.648, 0.022),
            ears,
            tail,
            bodies.torso(body, FUR, bodies.bib(CREAM, PALE)),
            bodies.arms(FUR, DARK),
            bodies.sleeves(NIGHT, GOLD),
            bodies.legs(FUR, DARK, PALE, DARK),
            cardigan,
            *[clothes.button(cardigan.shape, 0, y, 0.014) for y in (0.26, 0.32)],
            *placed(hats.acorn_cap("#8a6238", "#d8b888"), (0, 0.945, 0.05), (14, 0, 6)),
        ],
        scale=1.26,
        joints=ear_bones | tail_bones,
    )
