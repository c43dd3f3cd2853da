"""Snuggles, the corgi who keeps watch."""

from blender.arrays import Vec
from blender.cast.kit import bodies, clothes, heads
from blender.cast.kit.heads import front
from blender.cast.skeleton import PENDANT, chain
from blender.cast.spec import BRASS, CREAM, RED, Face, Patch, Piece, Toy
from blender.shapes import above, behind, egg, folded, oval, pillow, stroke, union

FUR, THREAD = "#e2a04f", "#cf9550"


def toy() -> Toy:
    face = Face(
        eye=(0.128, 0.75),
        mouth_y=0.642,
        mouth_width=0.066,
        pants=True,
        brow=CREAM,
        brow_weight=0.009,
        brow_slant=0.006,
    )
    chin = egg((0, 0.61, 0.17), (0.085, 0.062, 0.1))
    muzzle = egg((0, 0.66, 0.18), (0.115, 0.085, 0.125)).blend(chin, 0.02)
    skull = heads.skull(0.29, height=0.21).blend(muzzle, 0.035)
    blaze = folded(
        (0.012, 0.96), (0.03, 0.86), (0.045, 0.72), (0.12, 0.69), (0.24, 0.66), (0.3, 0.5)
    )
    white = Patch(front(blaze), CREAM, thread=THREAD)
    pattern = folded((0.1, -0.08), (0.135, 0.1), (0.06, 0.27))
    ear = heads.ears(pattern, FUR, "#f4c0b0")
    ears, ear_bones = heads.on_head(ear, (0.17, 0.86, -0.03), (0, 10, -30), 0.26)
    nub: list[Vec] = [(0, 0.25, -0.14, 0.045), (0, 0.28, -0.22, 0.058), (0, 0.35, -0.26, 0.025)]
    tail, tail_bones = bodies.tail(FUR, nub, Patch(above(0.3), CREAM), triangles=240)
    body = bodies.belly(0.195)
    heart = Patch(oval(0.06, 0.2, 0.075, 0.075).mirror().clip(behind(0)), CREAM, thread=THREAD)
    bone = union(
        stroke(0.022, (-0.03, 0), (0.03, 0)),
        *[oval(0.034, y, 0.014, 0.014).mirror() for y in (-0.011, 0.011)],
    )
    tag = Piece(pillow(bone, 0.008), BRASS, PENDANT, 180, finish="gloss")
    return Toy(
        heads.head(
            skull, FUR, face, white, heads.blush(0.2, 0.685), heads.freckles(0.058, 0.668, THREAD)
        ),
        face,
        [
            heads.nose(skull, 0.7, 0.037, "#33282a"),
            ears,
            tail,
            bodies.torso(body, FUR, bodies.bib(CREAM, THREAD, 0.135), heart),
            bodies.arms(FUR, CREAM, 0.018),
            bodies.legs(FUR, CREAM, CREAM, "#e9a0a0"),
            *clothes.neckerchief(body, RED, clothes.polka_dots(0.04, 0.008, CREAM)),
            tag.at(body.spot(0, 0.335, 0.022)),
        ],
        scale=1.16,
        joints=ear_bones | tail_bones | chain(PENDANT, (0, 0.37, 0.18), (0, 0.3, 0.19)),
        shoulders=0.018,
    )
