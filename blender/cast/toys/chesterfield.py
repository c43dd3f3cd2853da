"""Chesterfield, the tortoise who takes the long route."""

from blender.arrays import Vec
from blender.cast.kit import bodies, clothes, hats, heads, props
from blender.cast.kit.heads import MIDLINE, front
from blender.cast.skeleton import TORSO, TUFT, chain
from blender.cast.spec import CREAM, RED, Dye, Face, Patch, Piece, Seam, Toy, placed
from blender.shapes import above, ahead, egg, hoop, oval, plane, union, wrap

SKIN, PALE, SHELL, SCUTE, RIM = "#93b068", "#d5dca0", "#6a4a2e", "#a87c40", "#d2aa62"
SHOULDERS = 0.03


def shell() -> list[Piece]:
    """A dome with a six-sided patch for each scute, and a rolled rim."""
    dome = egg((0, 0, 0), (0.29, 0.24, 0.27)).clip(above(-0.01), 0.02)
    layers: list[Patch] = []
    hexagon = ahead(0.078).around(6)
    wedge = MIDLINE.band(0.001).blend(plane((0, 0, 0.02), (0.866, 0, -0.5)).mirror())
    outer = wedge.clip(ahead(0.1), 0.015).clip(above(0.04), 0.015).around(6)
    for scute in (-hexagon, outer):
        layers += [Patch(scute, SCUTE, thread=CREAM), Patch(scute.grow(-0.046), RIM, "none")]
    rim = hoop(0.275, 0.03).scaled((1.05, 1, 0.97))
    pieces = [
        Piece(dome.stuffed(), SHELL, TORSO, 900, layers, detail=1.1),
        Piece(egg((0, -0.01, 0), (0.25, 0.075, 0.235)), "#c9a868", TORSO, 300, detail=0.6),
        Piece(rim, RIM, TORSO, 560, ribs=clothes.spokes(22)),
    ]
    return placed(pieces, (0, 0.4, -0.155), (-101, 0, 0))


def toy() -> Toy:
    face = Face(
        eye=(0.122, 0.76), eye_radius=0.038, mouth_y=0.645, mouth_width=0.062, cleft=0,
        brow="#f4f0e2", brow_weight=0.0105, brow_slant=-0.008,
    )  # fmt: skip
    skull = egg((0, 0.75, 0.025), (0.24, 0.2, 0.205)).blend(
        egg((0, 0.665, 0.075), (0.245, 0.125, 0.2)), 0.05
    )
    nostrils = Dye(front(oval(0.02, 0.715, 0.006, 0.008).mirror()), "#42552e", raised=True)
    spots = Dye(
        union(egg((0.195, 0.86, 0.06), 0.028), egg((0.235, 0.8, 0.02), 0.02)).mirror(), "#789850"
    )
    chin = Dye(front(oval(0, 0.6, 0.19, 0.08)), PALE, soft=0.025)
    body = bodies.belly(0.195)
    plastron = front(oval(0, 0.33, 0.155, 0.19))
    plates = (
        Seam(above(0.01).stripes(0.17), "running", SHELL, only=plastron),
        Seam(MIDLINE, "running", SHELL, only=plastron),
    )
    stub: list[Vec] = [(0, 0.16, -0.08, 0.04), (0, 0.12, -0.17, 0.03), (0, 0.1, -0.24, 0.012)]
    tail, tail_bones = bodies.tail(SKIN, stub, triangles=100)
    return Toy(
        heads.head(skull, SKIN, face, chin, nostrils, spots, heads.blush(0.185, 0.69)),
        face,
        [
            *shell(),
            tail,
            bodies.torso(body, SKIN),
            Piece(wrap(body, plastron, 0.016), "#ecd391", TORSO, 500, plates, detail=1.15),
            bodies.arms(SKIN, SKIN, SHOULDERS),
            bodies.legs(SKIN, SKIN, PALE, "#789850"),
            clothes.bow_tie("#8e3444", (0, 0.485, 0.165)),
            *placed(hats.alpine_hat("#5a5148", RED, "#e9dfc8"), (0.015, 0.925, 0.02), (-4, 0, -9)),
            *props.in_paw(props.lantern("#9a6a2e"), SHOULDERS),
        ],
        joints=tail_bones
        | chain(TUFT, (0, 0.9, 0), (0.13, 0.94, 0.02), (0.16, 1.02, 0), (0.2, 1.12, -0.04)),
        shoulders=SHOULDERS,
    )
