"""Simple solids round whatever can block a camera's view, in the layout's axes."""

from typing import Any

import numpy as np

from blender.island.export import rounded
from blender.island.mesh import merge, transform, y_up
from blender.island.models import Model
from blender.island.plan import LAYOUT
from blender.island.toy import Toy

LOWEST = 1.2  # Metres. A lens at animal height sees over anything lower.
WIDEST = 12  # Anything wider is land, or a row of separate things.
NARROWEST = 0.9


def occluders(models: list[Model], toys: dict[str, Toy]) -> list[dict[str, Any]]:
    cones = [
        {
            "name": "peak",
            "shape": "cone",
            "at": [x, 0, z],
            "radius": peak["radius"],
            "height": peak["height"],
        }
        for peak in LAYOUT["peaks"]
        for x, z in [peak["at"]]
    ]
    boxes = []
    for model in models:
        if not model.casts or not toys[model.name].meshes:
            continue
        points = merge(toys[model.name].meshes).points
        # Leaves out aerials, flagpoles and signs, which hide nothing.
        low, high = np.percentile(points, (1, 99), axis=0)
        for placement in model.placements:
            size = (high - low) * placement.scale
            if high[2] * placement.scale < LOWEST or not NARROWEST < size[:2].max() < WIDEST:
                continue
            box = {
                "name": model.name,
                "shape": "box",
                "at": rounded(y_up(transform(placement.matrix(), (low + high) / 2))),
                "size": rounded(size[[0, 2, 1]]),
                "facing": rounded(placement.turn, 1),
            }
            conditions = {"lot": placement.lot, "when": placement.when, "floors": placement.floors}
            boxes.append(box | {key: value for key, value in conditions.items() if value})
    return cones + boxes
