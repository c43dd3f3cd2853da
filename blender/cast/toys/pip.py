"""Pip, the otter who still wears his sou'wester, in case."""

from blender.arrays import Vec
from blender.cast.kit import bodies, clothes, hats, heads
from blender.cast.kit.heads import front
from blender.cast.skeleton import CHEST, HEAD
from blender.cast.spec import CREAM, Dye, Face, Patch, Piece, Seam, Toy, placed
from blender.shapes import above, ahead, below, egg, hoop, oval, plane, sausage, union

FUR, PALE, DARK, NAVY = "#957058", "#efdfc6", "#54392d", "#35507c"


def toy() -> Toy:
    face = Face(
        eye=(0.128, 0.742), eye_radius=0.041, mouth_y=0.645, mouth_width=0.06, cleft=0.035,
        brow="#3d281c", brow_slant=-0.011, brow_gap=0.026, tearful=True,
    )  # fmt: skip
    pads = egg((0.046, 0.665, 0.19), (0.072, 0.054, 0.07)).mirror()
    skull = heads.skull(0.28, height=0.205).blend(pads, 0.022)
    chin = Patch(
        front(below(0.685).blend(oval(0, 0.67, 0.085, 0.068), 0.03)), PALE, thread="#b8987c"
    )
    ear = heads.ears(oval(0, 0.008, 0.046, 0.046), FUR, DARK, border=0.016)
    ears, ear_bones = heads.on_head(ear, (0.262, 0.765, 0.02), (0, 10, -75), 0.06)
    bristles = union(
        *[
            sausage((0.1, 0.665 + y, 0.225, 0.005), (0.235, 0.665 + 2.6 * y, 0.215, 0.0042))
            for y in (-0.016, 0.006)
        ],
        softness=0.001,
    )
    rudder: list[Vec] = [
        (0, 0.21, -0.09, 0.085),
        (0.08, 0.12, -0.25, 0.072),
        (0.24, 0.075, -0.33, 0.052),
        (0.42, 0.11, -0.31, 0.016),
    ]
    tail, tail_bones = bodies.tail(FUR, rudder, Seam(ahead(-0.3)), triangles=480)
    body = bodies.belly(0.175)
    stripes = Dye(above(0).stripes(0.052, 0.45), NAVY)
    sleeve_stripes = Dye(plane((0, 0, 0), (-0.6, 0.8, 0)).stripes(0.052, 0.45), NAVY)
    collar = Piece(hoop(0.118, 0.028, 1.2), NAVY, CHEST, 340, ribs=clothes.spokes(50))
    return Toy(
        heads.head(
            skull, FUR, face, chin, heads.freckles(0.055, 0.668, FUR), heads.blush(0.195, 0.645)
        ),
        face,
        [
            heads.nose(skull, 0.702, 0.036, "#33282a"),
            Piece(bristles, CREAM, HEAD, 70, finish="thread").pair(),
            ears,
            tail,
            bodies.torso(body, FUR, bodies.bib(PALE)),
            bodies.arms(FUR, DARK),
            bodies.sleeves(CREAM, NAVY, 0, sleeve_stripes),
            bodies.legs(FUR, DARK, "#8a6552", "#d9a898"),
            clothes.coat(body, CREAM, NAVY, above(0.22), stripes),
            collar.at((0, 0.515, 0.005)),
            *placed(hats.sou_wester("#f4c22e", "#b9821c"), (0, 0.885, -0.015), (-19, 0, 3)),
        ],
        scale=1.3,
        joints=ear_bones | tail_bones,
    )
