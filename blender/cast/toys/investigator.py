"""The robot that looks into a case: deerstalker and cape."""

from blender.cast.kit import clothes, hats, robots
from blender.cast.kit.bodies import hem
from blender.cast.kit.heads import MIDLINE, front
from blender.cast.spec import CREAM, Dye, Toy, placed
from blender.shapes import above, ahead, box, oval, stroke

PAINT, TWEED, GLOW = "#6f9cc6", "#b08c5c", "#7fe9ff"


def toy() -> Toy:
    face = robots.screen_face(GLOW)
    check = [Dye(way.stripes(0.055, 0.14), "#6e4c30", strength=0.7) for way in (MIDLINE, ahead(0))]
    peak = hats.peak("#8a6840", 0.15)
    deerstalker = [
        hats.dome(0.225, 0.15, TWEED, *check, hem(above(0.02), CREAM)),
        peak.at((0, 0.015, 0.135), (-6, 0, 0)),
        peak.at((0, 0.015, -0.135), (-6, 180, 0)),
    ]
    antenna, antenna_bones = robots.antenna(GLOW, 0, 1.05)
    cut = clothes.open_front(0.4, 0.03)
    lens = (
        oval(-0.012, 0.345, 0.028, 0.028)
        .band(0.006)
        .blend(stroke(0.014, (0.012, 0.322), (0.038, 0.298)))
    )
    return Toy(
        robots.monitor(box((0.255, 0.19, 0.2), 0.11).at((0, 0.735, 0)), PAINT, CREAM),
        face,
        [
            robots.ear_dials("#456c96", 0.262),
            *placed(deerstalker, (0, 0.915, 0)),
            *antenna,
            robots.chassis(PAINT, *robots.chest_plate(Dye(front(lens), "#456c96", raised=True))),
            clothes.coat(robots.CHASSIS, TWEED, CREAM, cut, *check),
            *robots.limbs("#456c96"),
            *robots.winding_key(),
        ],
        scale=1.2,
        joints=antenna_bones,
        shoulders=robots.SHOULDERS,
    )
