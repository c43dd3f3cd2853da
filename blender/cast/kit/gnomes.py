"""What the crew and their foreman have in common."""

from blender.cast.kit import heads
from blender.cast.skeleton import HEAD
from blender.cast.spec import Face, Patch, Piece
from blender.shapes import Shape, above, egg, folded, oval, pillow, sausage, union

SKIN = "#f3c6a0"
SKULL = heads.skull(0.225, 0.215, 0.2)
LOCKS = Shape(lambda p: p[:, 0] / (0.011 + 0.02 * p[:, 1].clip(0, 1)))


def gnome_face(brow: str, slant: float = 0.0) -> Face:
    return Face(
        eye=(0.092, 0.755), eye_radius=0.03, mouth_y=0.605, mouth_width=0.036, cleft=0,
        brow=brow, brow_weight=0.01, brow_slant=slant, brow_gap=0.026,
    )  # fmt: skip


def gnome_head(face: Face, hair: str) -> Piece:
    bare = heads.front(oval(0, 0.8, 0.185, 0.135)).blend(heads.front(oval(0, 0.6, 0.05, 0.036)))
    return heads.head(SKULL, SKIN, face, heads.blush(0.135, 0.7), Patch(-bare, hair))


def whiskers(hair: str, beard_length: float, droop: float) -> list[Piece]:
    """A beard, a moustache, and the nose and ears that poke out of them."""
    chin = 0.6 - beard_length
    outline = folded((0.21, 0.72), (0.22, 0.56), (0.13, chin + 0.09), (0.01, chin - 0.02))
    curls = [oval(x, chin + 0.04 + x * 0.9, 0.04, 0.05).mirror() for x in (0.065, 0.125, 0.175)]
    pattern = union(outline, *curls).cut(oval(0, 0.66, 0.13, 0.1), 0.03).clip(-above(0.68), 0.04)
    beard = pillow(pattern, 0.036, -3.2, 0.04).at((0, -0.55, 0)).at((0, 0.55, 0.175), (-10, 0, 0))
    z = SKULL.spot(0, 0.66)[2]
    moustache = sausage(
        (0.015, 0.668, z + 0.005, 0.02), (0.07, 0.652, z + 0.002, 0.03),
        (0.145, 0.66 - droop, z - 0.025, 0.01),
    )  # fmt: skip
    combed = Shape(lambda p: (p[:, 1] + 0.2 * p[:, 0]) / 0.014)
    ear = sausage((0.2, 0.735, 0, 0.04), (0.285, 0.785, -0.03, 0.012))
    return [
        Piece(beard, hair, ("chest", "head"), 760, ribs=LOCKS),
        Piece(moustache, hair, HEAD, 180, ribs=combed).pair(),
        Piece(egg((0, 0.705, z + 0.012), (0.05, 0.042, 0.045)), "#ef9f88", HEAD, 200),
        Piece(ear, SKIN, HEAD, 120).pair(),
    ]
