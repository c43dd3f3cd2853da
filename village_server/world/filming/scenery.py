"""The island as the director sees it."""

import json
import math
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import Any

import numpy as np

from director.space import Box, Cone, Solid, Space
from village_server import files
from village_server.stage.layout import Layout, island_layout

BEYOND_RIM = 4.0
EAVES = 0.7  # A building's box goes round them, and so round its doorstep and perch too.
# The page builds the railway's fittings. As width, height and depth, and the height of the middle:
GANTRY, GANTRY_MIDDLE = (3.9, 4.4, 1.2), 2.2
GANTRY_ALONG = 0.7
TRACK_WIDTH, CART_HEIGHT = 1.1, 2.0
LAMPS_ASIDE, LAMPS = 0.92, (0.25, 1.3)


@cache
def island_space() -> Space:
    """Every plot counts as built on and the hotel as at its tallest, so one space fits all."""
    layout = island_layout()
    with np.load(files.SURFACES) as surfaces:
        points = surfaces["cells"].T * surfaces["cell"]
    # Surfaces alone would leave houses and mountains hollow.
    occluders = json.loads(files.OCCLUDERS.read_bytes())
    insides = [_solid(each) for each in occluders if "lot" in each or each["shape"] == "cone"]
    return Space([*insides, *_railway(layout)], layout.radius + BEYOND_RIM, layout.height, points)


def _solid(occluder: dict[str, Any]) -> Solid:
    if occluder["shape"] == "cone":
        return Cone(tuple(occluder["at"]), occluder["radius"], occluder["height"])
    width, height, depth = occluder["size"]
    size = width - 2 * EAVES, height, depth - 2 * EAVES
    return Box(tuple(occluder["at"]), size, math.radians(occluder["facing"]))


def _railway(layout: Layout) -> Iterator[Box]:
    """The cart may be anywhere along it."""
    for number, ((x, z), (to_x, to_z)) in enumerate(pairwise(layout.railway)):
        facing, length = math.atan2(to_x - x, to_z - z), math.hypot(to_x - x, to_z - z)
        if number == 0:
            yield Box(
                (
                    x + GANTRY_ALONG * math.sin(facing),
                    GANTRY_MIDDLE,
                    z + GANTRY_ALONG * math.cos(facing),
                ),
                GANTRY,
                facing,
            )
        x, z = (x + to_x) / 2, (z + to_z) / 2
        yield Box((x, CART_HEIGHT / 2, z), (TRACK_WIDTH, CART_HEIGHT, length), facing)
        x, z = x + LAMPS_ASIDE * math.cos(facing), z - LAMPS_ASIDE * math.sin(facing)
        yield Box((x, LAMPS[1] / 2, z), (*LAMPS, length), facing)
