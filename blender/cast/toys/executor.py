"""The robot that carries out a plan: square-jawed, with ear defenders and a tool belt."""

from blender.cast.kit import clothes, robots
from blender.cast.kit.bodies import hem
from blender.cast.kit.heads import front
from blender.cast.skeleton import BAG, HEAD, chain
from blender.cast.spec import CREAM, IRON, LEATHER, Dye, Piece, Toy, placed
from blender.shapes import above, ahead, box, cutout, panel, sausage, wrap

PAINT, DEEP, GLOW = "#dd6f4a", "#8c3a2c", "#ffd36e"


def toy() -> Toy:
    face = robots.screen_face(GLOW)
    case = box((0.27, 0.185, 0.195), 0.06).at((0, 0.73, 0))
    headband = wrap(case, ahead(-0.01).band(0.032).clip(above(0.76)), 0.022)
    antenna, antenna_bones = robots.antenna(GLOW, 0.14, 0.94, -0.01)
    bolt = cutout(
        (0.02, 0.42),
        (-0.034, 0.36),
        (-0.004, 0.356),
        (-0.018, 0.31),
        (0.036, 0.372),
        (0.006, 0.376),
        rounds=0,
    )
    pouch = Piece(
        box((0.04, 0.045, 0.022), 0.018),
        LEATHER,
        BAG,
        160,
        (hem(panel(0, 0, 0.04, 0.045, 0.018), CREAM, 0.012),),
    )
    handle = Piece(sausage((0, 0.03, 0, 0.011), (0.008, 0.085, 0, 0.015)), "#f2c14e", BAG, 60)
    return Toy(
        robots.monitor(case, PAINT, "#f6d9b0", 0.035),
        face,
        [
            robots.ear_dials(IRON, 0.29, 0.095),
            Piece(headband, IRON, HEAD, 420, (hem(ahead(-0.01).band(0.032), CREAM),)),
            *antenna,
            robots.chassis(PAINT, *robots.chest_plate(Dye(front(bolt), DEEP, raised=True))),
            *clothes.belt(robots.CHASSIS, 0.245),
            *placed([pouch, handle], (0.115, 0.22, 0.165), (0, 22, 0)),
            *robots.limbs(DEEP),
            *robots.winding_key(),
        ],
        scale=1.24,
        joints=antenna_bones
        | chain(BAG, (0.115, 0.28, 0.16), (0.115, 0.23, 0.165), (0.115, 0.17, 0.165)),
        shoulders=robots.SHOULDERS,
    )
