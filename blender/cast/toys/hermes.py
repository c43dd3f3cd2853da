"""Hermes, the owl in the pigeon loft."""

from blender.cast.kit import bodies, clothes, heads
from blender.cast.kit.heads import front
from blender.cast.skeleton import EAR, TAIL, TORSO
from blender.cast.spec import CREAM, Face, Patch, Piece, Toy
from blender.shapes import above, behind, cutout, egg, oval, pillow, stroke, union

BROWN, DARK, TAN, HORN = "#96694a", "#62412f", "#d3a772", "#e8a040"
SHOULDERS = 0.055


def toy() -> Toy:
    face = Face(
        eye=(0.112, 0.745),
        eye_radius=0.053,
        iris="#e09a28",
        pupil=0.78,
        mouth_y=0.676,
        mouth_width=0.046,
        cleft=0,
        beaked=True,
        brow=DARK,
        brow_weight=0.006,
        brow_gap=0.05,
    )
    skull = heads.skull(0.278, 0.275)
    disc = oval(0.11, 0.738, 0.122, 0.13).mirror().blend(oval(0, 0.655, 0.12, 0.068), 0.02)
    markings = (
        *bodies.plumage(behind(-0.03), (0.65, 0.74, 0.83), (TAN, DARK, BROWN), 0.09),
        Patch(front(disc.grow(0.02)), TAN, "none"),
        Patch(front(disc), CREAM, thread="#b98552"),
    )
    plume = cutout(
        (-0.11, -0.07), (-0.085, 0.04), (0.0, 0.18), (0.0, 0.18), (0.025, 0.075), (0.085, 0.105),
        (0.085, 0.105), (0.07, 0.01), (0.09, -0.07),
    )  # fmt: skip
    layers = Patch(above(0.075), DARK, "none"), bodies.hem(plume, TAN, 0.015)
    tuft = Piece(pillow(plume, 0.026, 2, 0.026), BROWN, EAR, 400, layers, detail=1.2)
    tufts, ear_bones = heads.on_head(tuft, (0.17, 0.89, 0.05), (0, 12, -36), 0.17)
    body = (
        egg((0, 0.295, 0), (0.232, 0.205, 0.205))
        .blend(egg((0, 0.47, 0), (0.18, 0.15, 0.16)), 0.06)
        .stuffed()
    )
    breast = front(oval(0, 0.31, 0.165, 0.18))
    feathers = (
        *bodies.plumage(behind(-0.02), (0.25, 0.34, 0.43), (DARK, TAN, BROWN), 0.085),
        Patch(breast, CREAM),
        *bodies.plumage(breast, (0.225, 0.29, 0.355, 0.42), (TAN, CREAM), 0.075),
    )
    fan = union(*[stroke(0.075, (0, 0), (x, -0.2 + abs(x) * 0.4)) for x in (-0.085, 0, 0.085)])
    bars = Patch(-oval(0, 0, 0.18, 0.18), TAN, "running")
    return Toy(
        heads.head(skull, BROWN, face, *markings, heads.blush(0.175, 0.65)),
        face,
        [
            *heads.beak(skull, 0.697, 0.031, 0.03, HORN, 1.4),
            *heads.spectacles(skull, face, 0.085),
            tufts,
            Piece(body, BROWN, TORSO, 1100, feathers, detail=1.15),
            Piece(pillow(fan, 0.02, -2), DARK, TAIL, 320, (bars,)).at((0, 0.23, -0.13), (72, 0, 0)),
            *bodies.wings((DARK, BROWN, TAN), SHOULDERS, 1.16),
            bodies.bird_legs(HORN),
            clothes.bow_tie("#2f8080", (0, 0.487, 0.19)),
        ],
        joints=ear_bones,
        shoulders=SHOULDERS,
    )
