"""Hazel, the squirrel who minds what everyone remembers."""

from blender.arrays import Vec, spline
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

FUR, DARK, PALE, NIGHT, GOLD = "#bd6236", "#7c3820", "#e9a874", "#51478c", "#f2cf6a"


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
    bib = oval(0, 0.65, 0.085, 0.07).blend(oval(0, 0.555, 0.2, 0.075), 0.04)
    pattern = folded((0.075, -0.06), (0.092, 0.08), (0.035, 0.19), (0.012, 0.3))
    ear = heads.ears(pattern, FUR, "#f4c8a8", Patch(above(0.155), DARK), border=0.034)
    ears, ear_bones = heads.on_head(ear, (0.15, 0.885, -0.03), (0, 12, -17), 0.28)
    plume: list[Vec] = [
        (0, 0.21, -0.12, 0.05), (-0.12, 0.25, -0.29, 0.115), (-0.19, 0.48, -0.36, 0.15),
        (-0.25, 0.75, -0.41, 0.16), (-0.38, 0.83, -0.38, 0.135), (-0.43, 0.7, -0.36, 0.11),
    ]  # fmt: skip
    curl = [
        (-0.13, 0.27), (-0.19, 0.45), (-0.2, 0.68), (-0.29, 0.84), (-0.43, 0.83), (-0.47, 0.71),
        (-0.39, 0.68),
    ]  # fmt: skip
    streak = Patch(stroke(0.075, *spline(curl, 24)), PALE)
    tail, tail_bones = bodies.tail(FUR, plume, streak, triangles=1300)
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
            Dye(front(oval(0.125, 0.752, 0.056, 0.06).mirror()), PALE, soft=0.006),
            heads.blush(0.185, 0.66, "#f5a48c"),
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
