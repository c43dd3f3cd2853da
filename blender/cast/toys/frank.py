"""Frank, the badger on night watch."""

from blender.arrays import Vec
from blender.cast.kit import bodies, clothes, hats, heads, props
from blender.cast.kit.heads import MIDLINE, front
from blender.cast.skeleton import HAT, PENDANT, chain
from blender.cast.spec import BRASS, CREAM, Face, Patch, Piece, Seam, Toy, placed
from blender.shapes import above, behind, cutout, egg, folded, oval, pillow, sausage

GREY, BLACK, GREEN, THREAD = "#8f8a86", "#433e41", "#4c6b4f", "#d8c79a"
SHOULDERS = 0.028


def toy() -> Toy:
    face = Face(
        eye=(0.118, 0.748), eye_radius=0.034, iris="#a8672c", lid=CREAM, mouth_y=0.612,
        brow="#e8e0d2", brow_weight=0.0095, brow_slant=0.017, brow_gap=0.028,
    )  # fmt: skip
    skull = heads.skull(0.285).blend(sausage((0, 0.69, 0.1, 0.135), (0, 0.662, 0.3, 0.055)), 0.06)
    skull = skull.blend(egg((0, 0.6, 0.19), (0.075, 0.058, 0.105)), 0.025)  # a chin to talk with
    stripe = cutout(
        (0.035, 0.665),
        (0.05, 0.8),
        (0.06, 1.05),
        (0.29, 1.05),
        (0.235, 0.86),
        (0.175, 0.73),
        (0.09, 0.66),
    )
    markings = Patch(behind(-0.03), GREY), Patch(stripe.mirror(), BLACK, thread="#a8a098")
    ear = heads.ears(oval(0, 0.012, 0.074, 0.072), CREAM, BLACK, border=0.02)
    ears, ear_bones = heads.on_head(ear, (0.212, 0.862, -0.02), (0, 10, -48), 0.09)
    stub: list[Vec] = [(0, 0.2, -0.14, 0.04), (0, 0.18, -0.24, 0.055), (0, 0.18, -0.32, 0.02)]
    tail, tail_bones = bodies.tail(GREY, stub, Seam(MIDLINE), triangles=160)
    body = bodies.belly(0.205)
    vent = front(folded((0.001, 0.27), (0.08, 0.1)))
    coat = clothes.coat(body, GREEN, THREAD, above(0.17).cut(vent, 0.02))
    shield = pillow(folded((0.028, 0.026), (0.027, -0.012), (0.002, -0.036), rounds=2), 0.008)
    cap = hats.peaked_cap(GREEN, BLACK, BLACK, Piece(shield, BRASS, HAT, 100, finish="gloss"))
    return Toy(
        heads.head(skull, CREAM, face, *markings, heads.blush(0.195, 0.655)),
        face,
        [
            heads.nose(skull, 0.676, 0.039),
            ears,
            tail,
            bodies.torso(body, GREY),
            bodies.arms(GREY, BLACK, SHOULDERS),
            bodies.sleeves(GREEN, THREAD, SHOULDERS),
            bodies.legs(GREY, BLACK, "#77706c", BLACK),
            coat,
            *clothes.belt(body, 0.29),
            *[clothes.button(coat.shape, -0.03, y) for y in (0.36, 0.42)],
            *clothes.scarf("#b5482f", CREAM, 0.15),
            *placed(cap, (0, 0.945, 0.04), (9, 0, 5)),
            *props.in_paw(props.lantern(), SHOULDERS),
        ],
        scale=1.42,
        joints=ear_bones | tail_bones | chain(PENDANT, (0.085, 0.5, 0.17), (0.1, 0.31, 0.23)),
        shoulders=SHOULDERS,
    )
