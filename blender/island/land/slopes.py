"""What is on the mountains: the snowboard run's flags, and the stream's waterfall."""

import numpy as np

from blender.island import plan
from blender.island.finishes import FALL, GLAZE, ROCK
from blender.island.land.alps import RUN, meet_rock, on_rock
from blender.island.mesh import pace, raised, ring
from blender.island.palette import between, mix, noise, vary
from blender.island.plan import LAYOUT, WATER_LEVEL
from blender.island.toy import Toy

FALL_HEIGHT = 5.6


def _flag(toy: Toy, side: int, colour: str) -> None:
    toy.tube([(0, 0, -0.6), (0, 0, 1.3)], 0.04, "iron")
    tip = side * 0.62
    toy.cloth([[(0, 0, 0.78), (tip, -0.1, 1.02)], [(0, 0, 1.3), (tip, -0.1, 1.06)]], colour, GLAZE)


def snowboard_run(toy: Toy) -> None:
    for number, spot in enumerate(pace(on_rock(RUN), 1.7)[1:]):
        side = (-1, 1)[number % 2]
        foot = spot[:2] + (side * 0.8, 0)
        if plan.from_peaks(foot) < 0:
            with toy.at(on_rock(foot[None])[0]):
                _flag(toy, side, ("red", "blue")[number % 2])
    # It ends in a drift that is low enough to walk on.
    middle = RUN[plan.from_peaks(RUN) > -0.6].mean(0)
    outline = ring(24) * (1.7, 1.9)
    outline *= 1 + 0.2 * noise(outline[:, 0], outline[:, 1], 1.2)[:, None]
    rings = [(1, -0.03), (0.92, 0.055), (0.6, 0.07), (0.3, 0.07), (0.01, 0.07)]
    rows = [plan.on_turf(middle + outline * share, lift) for share, lift in rings]
    toy.sheet(rows, "snow", ROCK, wrap=True, amount=1)


def piste() -> list[list[float]]:
    """The run for a rider, in the layout's axes: from the rock's foot, for as long as it climbs."""
    upwards = on_rock(RUN[plan.from_peaks(RUN) < 0], lift=0.12)[::-1]
    falls = np.flatnonzero(np.diff(upwards[:, 2]) < -0.02)
    top = falls[0] if len(falls) else len(upwards) - 1
    return [[round(x, 2), round(z, 2), round(-y, 2)] for x, y, z in upwards[: top + 1].tolist()]


def waterfall(toy: Toy) -> None:
    """It springs from a cleft, and hangs clear of whatever juts out below."""
    x, y = plan.flat(LAYOUT["stream"]["points"][0])
    levels = np.linspace(FALL_HEIGHT, WATER_LEVEL - 0.1, 14)
    across = np.linspace(-1, 1, 5)
    origins = [
        raised(np.tile((x + side * 0.4, y - 1.5), (len(levels), 1)), levels) for side in across
    ]
    face = np.min([meet_rock(each, (0, 1, 0), 3.5)[:, 1] for each in origins], axis=0)
    arc = face[0] - 0.3 - 0.55 * np.sqrt(FALL_HEIGHT - levels)
    front = np.minimum(np.minimum.accumulate(face) - 0.3, arc)
    course = np.column_stack([np.full(len(levels), x), front, levels])
    course = np.vstack([course[0] + (0, 0.9, 0.1), course])[::-1]
    section = np.column_stack([across * 0.7, across**2 * 0.35, -(across**2) * 0.1])
    taper = np.linspace(1.05, 0.55, len(course))[:, None, None]
    toy.sheet(course[:, None] + section * taper, mix("water", "azure", 0.6), FALL)
    for offset in ((-0.65, 0.55, -0.1), (0.65, 0.55, -0.2), (0, 0.8, 0.45)):
        toy.boulder(course[-2] + offset, (0.5, 0.55, 0.55), "crag")
    for _ in range(10):
        foam = (x + between(-0.65, 0.65), front[-1] + between(-0.55, 0), WATER_LEVEL)
        toy.ball(foam, between(0.2, 0.4), vary("white", 0.02))
