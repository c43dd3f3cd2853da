"""The robot that takes any job with no animal: hard hat and hi-vis."""

from blender.cast.kit import clothes, hats, robots
from blender.cast.spec import (
    CREAM,
    IRON,
    Patch,
    Toy,
    placed,
)
from blender.shapes import below, box, stroke

PAINT, HI_VIS, TAPE, GLOW = "#a3a9b6", "#f47b20", "#eef0ea", "#c8f0ff"


def toy() -> Toy:
    face = robots.screen_face(GLOW)
    antenna, antenna_bones = robots.antenna("#ff8a5c", -0.275, 0.825, -0.01)
    tape = below(0.27).band(0.018).blend(stroke(0.034, (0.095, 0.28), (0.095, 0.6)).mirror())
    cut = clothes.v_neck(0.2, 0.36)
    return Toy(
        robots.monitor(box((0.245, 0.185, 0.195), 0.1).at((0, 0.73, 0)), PAINT, "#e2e4e6"),
        face,
        [
            robots.ear_dials(IRON, 0.265),
            *placed(hats.hard_hat("#f6c62e", 0.2), (0, 0.926, 0), (-2, 0, -2)),
            *antenna,
            robots.chassis(PAINT),
            clothes.coat(
                robots.CHASSIS, HI_VIS, CREAM, cut, Patch(tape, TAPE, "running", "#9aa0a8")
            ),
            *robots.limbs(IRON),
            *robots.winding_key(),
        ],
        scale=1.18,
        joints=antenna_bones,
        shoulders=robots.SHOULDERS,
    )
