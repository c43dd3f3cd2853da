"""What the four robots have in common."""

from blender.cast.kit import bodies
from blender.cast.kit.heads import blush, front
from blender.cast.skeleton import HEAD, THROAT, TORSO, TUFT, Skeleton, chain
from blender.cast.spec import CREAM, IRON, Dye, Face, Layer, Patch, Piece, Seam
from blender.shapes import (
    Shape,
    above,
    ahead,
    behind,
    box,
    drum,
    egg,
    oval,
    panel,
    plane,
    sausage,
)

STEEL, SCREEN = "#b4bac4", "#1d2a38"
SHOULDERS = 0.025
CHASSIS = box((0.17, 0.19, 0.138), 0.08).at((0, 0.335, 0)).stuffed()


def screen_face(glow: str) -> Face:
    return Face(
        eye=(0.088, 0.752), eye_radius=0.037, mouth_y=0.675, mouth_width=0.04, cleft=0,
        gape=0.7, brow_gap=0.026, screen=glow,
    )  # fmt: skip


def monitor(shape: Shape, colour: str, trim: str, corner: float = 0.06) -> Piece:
    """A head with a dark felt screen let into its front, and vents behind."""
    screen = front(panel(0, 0.74, 0.18, 0.118, corner))
    vents = above(0).stripes(0.04, 0.3).clip(panel(0, 0.74, 0.09, 0.06, 0.004)).clip(behind(0))
    layers = (
        Seam(ahead(-0.08)),
        Patch(screen.grow(0.026), trim, "running"),
        Patch(screen, SCREEN, thread="#8fa3b8"),
        blush(0.138, 0.682, "#8f5470"),
        Dye(vents, IRON, raised=True),
    )
    return Piece(shape.stuffed(0.003), colour, HEAD, 1500, layers, detail=1.4)


def ear_dials(colour: str, x: float, radius: float = 0.062) -> Piece:
    face = Patch(above(0.018), STEEL, thread=IRON)
    dial = Piece(drum(radius, 0.03, 0.02), colour, HEAD, 220, (face,))
    return dial.at((x, 0.74, -0.01), (0, 0, -90)).pair()


def antenna(glow: str, x: float, y: float, z: float = 0.0) -> tuple[list[Piece], Skeleton]:
    wire = sausage((x, y - 0.04, z, 0.014), (x, y + 0.15, z, 0.01))
    coil = Dye(above(0).stripes(0.02, 0.4), STEEL, raised=True)
    pieces = [
        Piece(wire, IRON, TUFT, 110, (coil,)),
        Piece(egg((x, y + 0.17, z), 0.037), glow, TUFT[2:], 140, finish="glow"),
    ]
    return pieces, chain(TUFT, *[(x, y + up, z) for up in (-0.08, 0, 0.08, 0.18)])


def chassis(colour: str, *layers: Layer) -> Piece:
    hatch = Patch(panel(0, 0.34, 0.085, 0.085, 0.02).clip(behind(0)), STEEL, "running", IRON)
    return Piece(CHASSIS, colour, TORSO, 800, (Seam(ahead(-0.02)), hatch, *layers), detail=1.15)


def chest_plate(*marks: Layer) -> list[Layer]:
    return [Patch(front(panel(0, 0.35, 0.092, 0.075, 0.025)), CREAM, thread=IRON), *marks]


def limbs(mitten: str) -> list[Piece]:
    """Neck, arms and legs of ribbed hose, with mittens and boots."""
    hose = Dye(plane((0, 0, 0), (-0.6, 0.8, 0)).stripes(0.03, 0.25), "#7d8490", raised=True)
    rings = Dye(above(0).stripes(0.02, 0.25), "#7d8490", raised=True)
    neck = Piece(drum(0.095, 0.065, 0.02).at((0, 0.545, 0)), STEEL, THROAT, 200, (rings,))
    return [
        neck,
        bodies.arms(STEEL, mitten, SHOULDERS, hose),
        bodies.legs(STEEL, mitten, IRON, toes=False),
    ]


def winding_key() -> list[Piece]:
    bow = oval(0.055, 0, 0.05, 0.04).cut(oval(0.062, 0, 0.02, 0.016)).mirror()
    wings = bow.clip(ahead(0).band(0.012), 0.015).at((0, 0.35, -0.215), (0, 0, 20))
    stem = sausage((0, 0.35, -0.12, 0.016), (0, 0.35, -0.215, 0.016))
    return [Piece(wings.blend(stem), "#d9a441", TORSO, 420, finish="gloss")]
