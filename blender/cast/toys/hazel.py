"""Hazel, the squirrel who minds what everyone remembers."""

from blender.arrays import Vec
from blender.cast.kit import bodies, clothes, hats, heads
from blender.cast.kit.heads import front
from blender.cast.spec import (
    CREAM,
    Dye,
    Face,
    Patch,
    Toy,
    placed,
)
from blender.shapes import above, egg, folded, oval, stroke, union

FUR, DARK, PALE, NIGHT, GOLD = "#b4562e", "#7c3820", "#e9a874", "#51478c", "#f2cf6a"


def toy() -> Toy:
    face = Face(
        eye=(0.125, 0.752),
        eye_radius=0.043,
        lashes=True,
        mouth_y=0.652,
        mouth_width=0.046,
        cleft=0.03,
        brow_gap=0.042,
    )
    pouches = egg((0.135, 0.645, 0.07), (0.14, 0.11, 0.135)).mirror()
    skull = (
        heads.skull(0.22, 0.232)
        .blend(pouches, 0.03)
        .blend(egg((0, 0.675, 0.18), (0.08, 0.065, 0.08)), 0.04)
    )
    bib = oval(0, 0.59, 0.25, 0.11).blend(oval(0.125, 0.75, 0.062, 0.07).mirror(), 0.03)
    pattern = folded((0.06, -0.06), (0.078, 0.07), (0.025, 0.16), (0.05, 0.22), (0.004, 0.29))
    ear = heads.ears(pattern, FUR, "#f4c8a8", Patch(above(0.16), DARK), border=0.027)
    ears, ear_bones = heads.on_head(ear, (0.15, 0.89, -0.03), (0, 12, -16), 0.28)
    plume: list[Vec] = [
        (0, 0.2, -0.12, 0.05), (-0.08, 0.24, -0.32, 0.11), (-0.17, 0.47, -0.4, 0.145),
        (-0.26, 0.76, -0.42, 0.165), (-0.42, 0.86, -0.48, 0.125), (-0.52, 0.72, -0.52, 0.075),
    ]  # fmt: skip
    streak = stroke(
        0.07, (-0.12, 0.3), (-0.2, 0.55), (-0.27, 0.75), (-0.35, 0.84), (-0.45, 0.84), (-0.51, 0.74)
    )
    tail, tail_bones = bodies.tail(FUR, plume, Patch(streak.grow(0.012), PALE), triangles=1200)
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
            skull, FUR, face, Patch(front(bib), CREAM, thread=PALE), heads.blush(0.185, 0.65)
        ),
        face,
        [
            heads.nose(skull, 0.695, 0.023, "#6b3a34"),
            heads.teeth(skull, 0.645, 0.02),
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
