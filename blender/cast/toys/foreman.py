"""The foreman of the Workshop: bigger than his crew, with goggles, apron and pencil."""

from blender.cast.kit import bodies, clothes, gnomes, hats
from blender.cast.kit.heads import MIDLINE
from blender.cast.skeleton import HAT, HEAD
from blender.cast.spec import BRASS, COCOA, CREAM, LEATHER, Dye, Patch, Piece, Toy
from blender.shapes import above, ahead, below, drum, egg, sausage

SHIRT, HAIR = "#b8463a", "#d9853f"
SHOULDERS = 0.035


def goggles() -> list[Piece]:
    rim = Piece(drum(0.052, 0.022, 0.012), BRASS, HAT, 170, finish="gloss")
    glass = Piece(egg((0, 0.018, 0), (0.039, 0.012, 0.039)), "#9fd8e0", HAT, 90, finish="gloss")
    return [piece.at((0.06, 0.945, 0.158), (62, 18, 0)).pair() for piece in (rim, glass)]


def toy() -> Toy:
    face = gnomes.gnome_face(HAIR, 0.012)
    hat, hat_bones = hats.gnome_hat("#34446c", "#8fa0c8", -0.2, 0.42)
    body = bodies.belly(0.212)
    plaid = [Dye(way.stripes(0.06, 0.4), "#40202a", strength=0.45) for way in (MIDLINE, above(0))]
    pencil = sausage(
        (0.245, 0.8, -0.08, 0.012), (0.235, 0.8, 0.09, 0.012), (0.233, 0.8, 0.125, 0.004)
    )
    return Toy(
        gnomes.gnome_head(face, HAIR),
        face,
        [
            *hat,
            *goggles(),
            *gnomes.whiskers(HAIR, 0.14, -0.035),
            Piece(pencil, "#f2c14e", HEAD, 80, (Dye(ahead(0.095), COCOA),)),
            bodies.torso(body, SHIRT, *plaid, Patch(below(0.22), "#4a4650")),
            clothes.apron(body, LEATHER, "#f2d9a0"),
            bodies.arms(gnomes.SKIN, gnomes.SKIN, SHOULDERS),
            bodies.sleeves(SHIRT, CREAM, SHOULDERS, *plaid),
            bodies.legs("#4a4650", "#3d2a22", "#c9a070", toes=False),
        ],
        scale=1.12,
        joints=hat_bones,
        shoulders=SHOULDERS,
    )
