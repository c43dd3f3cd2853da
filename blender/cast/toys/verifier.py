"""The robot that checks the work: round, with a clerk's eyeshade and bow tie."""

from blender.cast.kit import clothes, hats, robots
from blender.cast.kit.bodies import hem
from blender.cast.kit.heads import front
from blender.cast.skeleton import HAT
from blender.cast.spec import CREAM, RED, Dye, Piece, Toy
from blender.shapes import below, box, egg, strap, stroke

PAINT, DEEP, GLOW = "#8fcbb0", "#2f7a62", "#a8ff9e"


def toy() -> Toy:
    face = robots.screen_face(GLOW)
    case = egg((0, 0.755, 0), (0.275, 0.24, 0.215)).blend(
        box((0.21, 0.15, 0.195), 0.11).at((0, 0.73, 0)), 0.04
    )
    band = below(0.9).band(0.022)
    antenna, antenna_bones = robots.antenna(GLOW, 0, 0.99)
    tick = stroke(0.02, (-0.042, 0.35), (-0.012, 0.318), (0.046, 0.385))
    return Toy(
        robots.monitor(case, PAINT, CREAM, 0.09),
        face,
        [
            robots.ear_dials(DEEP, 0.278, 0.052),
            Piece(strap(case, band, 0.014), DEEP, HAT, 560, (hem(band, CREAM, 0.01),)),
            hats.peak(DEEP, 0.175).at((0, 0.895, 0.125), (-8, 0, 0)),
            *antenna,
            robots.chassis(PAINT, *robots.chest_plate(Dye(front(tick), DEEP, raised=True))),
            clothes.bow_tie(RED, (0, 0.475, 0.14)),
            *robots.limbs(DEEP),
            *robots.winding_key(),
        ],
        scale=1.18,
        joints=antenna_bones,
        shoulders=robots.SHOULDERS,
    )
