"""Linda, the mole who keeps the signs pointing true."""

from blender.arrays import Vec
from blender.cast.kit import bodies, clothes, hats, heads, props
from blender.cast.kit.heads import MIDLINE, front
from blender.cast.skeleton import HAT, SLUNG
from blender.cast.spec import BRASS, COCOA, CREAM, LEATHER, Face, Patch, Piece, Seam, Toy, placed
from blender.shapes import ahead, below, drum, egg, oval, sausage

VELVET, PINK, MUSTARD = "#5f5668", "#f0aaa4", "#dca63c"
SHOULDERS = 0.025


def lamp_cap() -> list[Piece]:
    strap = Patch(below(0.04), LEATHER, "running", CREAM)
    housing = drum(0.048, 0.028, 0.012).at((0, 0.06, 0.15), (80, 0, 0))
    lens = egg((0, 0.064, 0.173), (0.036, 0.036, 0.016))
    return [
        hats.dome(0.165, 0.125, "#3f8a86", Seam(MIDLINE), Seam(ahead(0)), strap),
        Piece(housing, BRASS, HAT, 160, finish="gloss"),
        Piece(lens, "#fff0b8", HAT, 90, finish="glow"),
    ]


def toy() -> Toy:
    face = Face(
        eye=(0.105, 0.775), eye_radius=0.024, lid=CREAM, mouth_y=0.615, mouth_width=0.042, cleft=0,
        brow="#cfc4d4", brow_gap=0.052,
    )  # fmt: skip
    snout = sausage((0, 0.68, 0.1, 0.125), (0, 0.685, 0.26, 0.058), (0, 0.705, 0.35, 0.032))
    skull = heads.skull(0.262, 0.235).blend(snout, 0.06)
    markings = (
        Patch(front(oval(0.105, 0.775, 0.055, 0.055).mirror()), "#9488a0", "none"),
        Patch(egg((0, 0.66, 0.33), (0.125, 0.1, 0.16)), PINK),
        heads.whiskers(0.13, 0.67, CREAM, 0.07),
    )
    stub: list[Vec] = [(0, 0.2, -0.15, 0.025), (0, 0.19, -0.24, 0.022), (0, 0.24, -0.3, 0.013)]
    tail, tail_bones = bodies.tail(PINK, stub, triangles=100)
    body = bodies.belly(0.205)
    pockets = [clothes.pocket(x, 0.25, 0.036, "#f0cd78", COCOA) for x in (-0.1, 0.1)]
    smock = clothes.coat(body, MUSTARD, COCOA, clothes.v_neck(0.17, 0.42), *pockets)
    return Toy(
        heads.head(skull, VELVET, face, *markings),
        face,
        [
            heads.bead_nose(skull, 0.712, 0.03, "#d9808c"),
            *heads.spectacles(skull, face, 0.06),
            tail,
            bodies.torso(body, VELVET),
            bodies.arms(VELVET, PINK, SHOULDERS, claws=CREAM),
            bodies.legs(VELVET, PINK, PINK, "#d9808a"),
            smock,
            *[clothes.button(smock.shape, 0, y, colour="#3f8a86") for y in (0.26, 0.32, 0.38)],
            *placed(lamp_cap(), (0, 0.915, 0.005), (-6, 0, 0)),
            *placed(props.signpost(SLUNG), (0.08, 0.4, -0.175), (-3, 0, -40)),
        ],
        scale=1.2,
        joints=tail_bones,
        shoulders=SHOULDERS,
    )
