"""Zelda, the raccoon who ushers at the cinema and steals the snacks."""

from blender.arrays import Vec
from blender.cast.kit import bodies, clothes, hats, heads, props
from blender.cast.kit.heads import front
from blender.cast.spec import (
    CREAM,
    Dye,
    Face,
    Patch,
    Toy,
    placed,
)
from blender.shapes import above, below, cutout, egg, folded, oval, panel, sausage

GREY, BLACK, PLUSH, GOLD = "#9c9aa0", "#3a3740", "#b02f45", "#ecc25e"


def toy() -> Toy:
    face = Face(
        eye=(0.122, 0.735), iris="#b07a3a", lid=CREAM, lashes=True, mouth_y=0.628, brow=BLACK,
        brow_gap=0.055, brow_slant=0.005,
    )  # fmt: skip
    snout = sausage((0, 0.665, 0.12, 0.095), (0, 0.672, 0.26, 0.048))
    cheeks = sausage((0.19, 0.68, 0.02, 0.105), (0.325, 0.635, 0, 0.024)).mirror()
    skull = heads.skull(0.27, height=0.21).blend(snout, 0.04).blend(cheeks, 0.03)
    mask = cutout(
        (0.015, 0.74), (0.08, 0.82), (0.2, 0.79), (0.31, 0.66), (0.19, 0.645), (0.07, 0.69)
    ).mirror()
    markings = (
        Patch(front(mask.grow(0.042).blend(below(0.69), 0.02)), CREAM, thread=GREY),
        Patch(front(mask), BLACK, thread="#8a8690"),
        Patch(front(oval(0, 0.8, 0.02, 0.11)), "#66636c", "none"),
    )
    ear = heads.ears(folded((0.09, -0.06), (0.1, 0.07), (0.03, 0.175)), CREAM, BLACK, border=0.024)
    ears, ear_bones = heads.on_head(ear, (0.175, 0.865, -0.03), (0, 12, -30), 0.17)
    brush: list[Vec] = [
        (0, 0.21, -0.11, 0.045), (0.12, 0.19, -0.26, 0.08), (0.27, 0.25, -0.32, 0.102),
        (0.38, 0.37, -0.32, 0.092), (0.42, 0.47, -0.31, 0.05),
    ]  # fmt: skip
    rings = Patch(egg((-0.02, 0.16, -0.16), 0.1).stripes(0.135), BLACK, thread=GREY)
    tail, tail_bones = bodies.tail(GREY, brush, rings)
    body = bodies.belly(0.178)
    frogging = Dye(
        front(above(0.015).stripes(0.055, 0.16).clip(panel(0, 0.37, 0.06, 0.08, 0.004))),
        GOLD,
        raised=True,
    )
    jacket = clothes.coat(body, PLUSH, GOLD, above(0.25), frogging)
    return Toy(
        heads.head(skull, GREY, face, *markings),
        face,
        [
            heads.nose(skull, 0.686, 0.029, "#2b2528"),
            ears,
            tail,
            bodies.torso(body, GREY, bodies.bib("#d9d6d4")),
            bodies.arms(GREY, BLACK),
            bodies.sleeves(PLUSH, GOLD),
            bodies.legs(GREY, BLACK, "#66636c", "#d9a0a0"),
            jacket,
            *[clothes.button(jacket.shape, 0.065, y, 0.012).pair() for y in (0.317, 0.372, 0.427)],
            *placed(hats.pillbox(PLUSH, GOLD), (-0.035, 0.925, 0.04), (8, 0, 13)),
            *props.in_paw(props.popcorn()),
        ],
        scale=1.32,
        joints=ear_bones | tail_bones,
    )
