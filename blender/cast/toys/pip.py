"""Pip, the otter who still wears his sou'wester, in case."""

from blender.arrays import Vec
from blender.cast.kit import bodies, clothes, hats, heads, props
from blender.cast.kit.heads import front
from blender.cast.skeleton import HEAD
from blender.cast.spec import CREAM, Dye, Face, Patch, Piece, Seam, Toy, placed
from blender.shapes import above, ahead, egg, folded, oval, plane, sausage

FUR, PALE, DARK, NAVY = "#7d5238", "#f6ead4", "#4a3026", "#35507c"


def bristles() -> list[Piece]:
    """Long enough to stand clear of the cheeks, where they show against the sky."""
    pieces = []
    for row in (-1, 0, 1):
        wire = sausage(
            (0.1, 0.675 + 0.014 * row, 0.235, 0.006),
            (0.2, 0.682 + 0.034 * row, 0.235, 0.0055),
            (0.31 - 0.02 * abs(row), 0.662 + 0.058 * row, 0.2, 0.0045),
        )
        pieces.append(Piece(wire, "#fffaf0", HEAD, 60, finish="thread").pair())
    return pieces


def toy() -> Toy:
    face = Face(
        eye=(0.135, 0.768), eye_radius=0.035, iris="#3c1c10", mouth_y=0.655, mouth_width=0.07,
        gape=1.1, brow=PALE, brow_weight=0.006, brow_slant=-0.008, brow_gap=0.024, tearful=True,
    )  # fmt: skip
    # A low, flat skull on a neck nearly as thick, with two round whisker pads.
    pads = egg((0.056, 0.682, 0.205), (0.076, 0.058, 0.075)).mirror()
    throat = egg((0, 0.615, 0.02), (0.175, 0.105, 0.175))
    skull = egg((0, 0.725, 0), (0.262, 0.178, 0.228)).blend(throat, 0.06).blend(pads, 0.014)
    bib = folded((0.02, 0.745), (0.1, 0.735), (0.16, 0.705), (0.225, 0.67), (0.14, 0.44))
    ear = heads.ears(oval(0, 0.004, 0.036, 0.038), FUR, DARK, border=0.014)
    ears, ear_bones = heads.on_head(ear, (0.256, 0.765, 0.02), (0, 25, -65), 0.05)
    rudder: list[Vec] = [
        (0, 0.22, -0.07, 0.105), (0.1, 0.135, -0.22, 0.098), (0.29, 0.12, -0.28, 0.08),
        (0.44, 0.19, -0.27, 0.056), (0.53, 0.32, -0.25, 0.02),
    ]  # fmt: skip
    tail, tail_bones = bodies.tail(FUR, rudder, Seam(ahead(-0.275)), triangles=600)
    body = bodies.belly(0.165)
    stripes = Dye(above(0).stripes(0.052, 0.45), NAVY)
    sleeve_stripes = Dye(plane((0, 0, 0), (-0.6, 0.8, 0)).stripes(0.052, 0.45), NAVY)
    hat = [piece.scaled(0.92) for piece in hats.sou_wester("#f4c22e", "#b9821c")]
    markings = (
        Patch(front(bib), PALE, thread="#b8987c"),
        heads.freckles(0.055, 0.688, FUR),
        heads.blush(0.165, 0.64),
    )
    return Toy(
        heads.head(skull, FUR, face, *markings),
        face,
        [
            heads.nose(skull, 0.718, 0.042, "#33282a").at((0, 0.004, 0.014)),
            *bristles(),
            ears,
            tail,
            bodies.torso(body, FUR, bodies.bib(PALE)),
            bodies.arms(FUR, DARK),
            bodies.sleeves(CREAM, NAVY, 0, sleeve_stripes),
            bodies.legs(FUR, DARK, "#8a6552", "#d9a898"),
            clothes.coat(body, CREAM, NAVY, clothes.v_neck(0.24, 0.39), stripes),
            *props.in_paw(props.fish()),
            *placed(hat, (0, 0.888, -0.01), (-12, 0, 3)),
        ],
        scale=1.3,
        joints=ear_bones | tail_bones,
    )
