"""Nora, the fox who carries the post."""

from blender.arrays import Vec
from blender.cast.kit import bodies, clothes, hats, heads, props
from blender.cast.skeleton import HAT
from blender.cast.spec import COCOA, CREAM, LEATHER, RED, Face, Patch, Seam, Toy, placed
from blender.shapes import above, ahead, egg, folded, sausage

FUR, BLUE, THREAD = "#dc7538", "#4a6a98", "#d9803f"


def toy() -> Toy:
    face = Face(eye=(0.125, 0.738), mouth_y=0.638, lashes=True)
    snout = sausage((0, 0.672, 0.12, 0.1), (0, 0.682, 0.275, 0.052))
    cheeks = sausage((0.19, 0.665, 0.035, 0.095), (0.305, 0.655, 0.02, 0.026)).mirror()
    skull = heads.skull(0.268).blend(snout, 0.04).blend(cheeks, 0.03)
    skull = skull.blend(egg((0, 0.622, 0.175), (0.065, 0.055, 0.092)), 0.025)  # a chin to talk with
    mask = folded((0.06, 0.69), (0.135, 0.67), (0.27, 0.76), (0.45, 0.72), (0.4, 0.4))
    cream = Patch(mask.clip(ahead(-0.03)), CREAM, thread=THREAD)
    pattern = folded((0.1, -0.08), (0.115, 0.08), (0.028, 0.265))
    ear = heads.ears(pattern, FUR, CREAM, Patch(above(0.175), COCOA))
    ears, ear_bones = heads.on_head(ear, (0.165, 0.875, -0.04), (0, 12, -23), 0.26)
    brush: list[Vec] = [
        (0, 0.21, -0.11, 0.04), (-0.11, 0.19, -0.26, 0.082), (-0.25, 0.25, -0.32, 0.12),
        (-0.35, 0.38, -0.32, 0.088), (-0.43, 0.5, -0.3, 0.02),
    ]  # fmt: skip
    tip = bodies.tail_tip((-0.31, 0.32, -0.32), (0, 0, 38), thread=THREAD)
    tail, tail_bones = bodies.tail(FUR, brush, Seam(ahead(-0.31)), tip)
    body = bodies.belly(0.172)
    cap = hats.peaked_cap(BLUE, RED, "#35466b", props.envelope(0.035, HAT))
    return Toy(
        heads.head(skull, FUR, face, cream, heads.blush(0.178, 0.652)),
        face,
        [
            heads.nose(skull, 0.698, 0.03),
            ears,
            tail,
            bodies.torso(body, FUR, bodies.bib(CREAM, THREAD)),
            bodies.arms(FUR, COCOA),
            bodies.sleeves(BLUE, CREAM),
            bodies.legs(FUR, COCOA, "#8a6552", "#e0a590"),
            clothes.coat(body, BLUE, CREAM, clothes.open_front(0.235, 0.06)),
            *placed(cap, (0.012, 0.94, 0.055), (12, 0, -7)),
            *clothes.satchel(body, "#c08c55", LEATHER),
        ],
        joints=ear_bones | tail_bones,
    )
