"""What the crew and their foreman have in common."""

from blender.cast.kit import heads
from blender.cast.skeleton import HEAD, THROAT
from blender.cast.spec import Dye, Face, Patch, Piece
from blender.shapes import Shape, egg, oval, sausage, union

SKIN = "#f3c6a0"
SKULL = heads.skull(0.225, 0.215, 0.2).blend(egg((0, 0.6, 0.1), (0.17, 0.09, 0.13)), 0.03)


def gnome_face(brow: str, slant: float = 0.0) -> Face:
    return Face(
        eye=(0.092, 0.755), eye_radius=0.03, mouth_y=0.61, mouth_width=0.036, cleft=0,
        gape=0.8, brow=brow, brow_weight=0.01, brow_slant=slant, brow_gap=0.026,
    )  # fmt: skip


def gnome_head(face: Face, hair: str) -> Piece:
    bare = heads.front(oval(0, 0.8, 0.185, 0.135))
    return heads.head(SKULL, SKIN, face, heads.blush(0.135, 0.705), Patch(-bare, hair))


def whiskers(hair: str, beard_length: float, droop: float) -> list[Piece]:
    """A beard of fat locks, a moustache, and the nose and ears that poke out of them."""
    locks = []
    for x, y, z in (
        (0, 0.53, 0.175),
        (0.085, 0.55, 0.165),
        (0.155, 0.6, 0.125),
        (0.195, 0.67, 0.07),
    ):
        drop = beard_length * (1 - 2.2 * x)
        waist = (x * 0.95, y - drop * 0.45, z + 0.035, 0.05)
        locks.append(sausage((x, y, z, 0.05), waist, (x * 0.62, y - drop, z + 0.05, 0.012)))
    beard = union(*locks, softness=0.012).mirror()
    strands = Dye(heads.MIDLINE.stripes(0.021, 0.1), "#8a6a4a", soft=0.002, strength=0.22)
    z = SKULL.spot(0, 0.66)[2]
    moustache = sausage(
        (0.015, 0.675, z + 0.01, 0.02), (0.07, 0.66, z + 0.008, 0.029),
        (0.145, 0.66 - droop, z - 0.025, 0.01),
    )  # fmt: skip
    combed = Shape(lambda p: (p[:, 1] + 0.2 * p[:, 0]) / 0.014)
    ear = sausage((0.2, 0.735, 0, 0.04), (0.285, 0.785, -0.03, 0.012))
    return [
        Piece(beard, hair, THROAT, 1300, (strands,)),
        Piece(moustache, hair, HEAD, 180, ribs=combed).pair(),
        Piece(egg((0, 0.71, z + 0.004), (0.05, 0.042, 0.045)), "#ef9f88", HEAD, 200),
        Piece(ear, SKIN, HEAD, 120).pair(),
    ]
