"""The island as the director sees it."""

import json
import math
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from director.space import Box, Cone, Solid, Space
from village_server import files
from village_server.stage.layout import Layout, island_layout

BEYOND_RIM = 4.0


@cache
def island_space() -> Space:
    """Every plot counts as built on and the hotel as at its tallest, so one space fits all."""
    layout, extras = island_layout(), files.read_toml(Path(__file__).with_suffix(".toml"))
    occluders = [*json.loads(files.OCCLUDERS.read_bytes()), *extras["boxes"]]
    solids = [_solid(each, extras["lowered"].get(each.get("name"), 1)) for each in occluders]
    solids += _props(layout, extras["props"])
    return Space(solids, layout.radius + BEYOND_RIM, layout.height)


def _solid(occluder: dict[str, Any], share_of_height: float) -> Solid:
    x, y, z = occluder["at"]
    if occluder.get("shape") == "cone":
        return Cone((x, y, z), occluder["radius"], occluder["height"])
    width, height, depth = occluder["size"]
    centre = x, y - height * (1 - share_of_height) / 2, z
    return Box(centre, (width, height * share_of_height, depth), math.radians(occluder["facing"]))


def _props(layout: Layout, growths: dict[str, dict[str, float]]) -> Iterator[Box]:
    for prop in layout.props:
        if growth := growths.get(prop.kind):
            height = prop.height + growth["taller"]
            centre = prop.at[0], layout.height(*prop.at) + height / 2, prop.at[1]
            size = prop.size[0] + growth["wider"], height, prop.size[1] + growth["wider"]
            yield Box(centre, size, math.radians(prop.facing))
