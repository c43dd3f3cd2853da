"""What the page needs to know of a toy's shape, measured from its surfaces."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from blender.arrays import Array, distance_to_segment
from blender.cast.model import Geometry
from blender.cast.skeleton import BAG, EAR, PENDANT, TAIL, TUFT, Skeleton

SPRING_CHAINS = (EAR, ("ear1R", "ear2R"), TAIL, BAG, PENDANT, TUFT[1:])


def rounded(values: Sequence[float] | Array) -> list[float]:
    return [round(float(value), 3) + 0.0 for value in values]


def springs(points: Array, weights: Array, skeleton: Skeleton) -> list[dict[str, Any]]:
    """The chain bones that move some of this toy, each with its tip and its girth there."""
    owners = np.array(list(skeleton))[weights.argmax(1)]
    found = []
    for name in (*(name for bones in SPRING_CHAINS for name in bones), "held"):
        mine, bone = points[owners == name], skeleton[name]
        if len(mine):
            gaps = distance_to_segment(mine, np.array(bone.joint), np.array(bone.tip))
            girth = round(float(np.percentile(gaps, 60)), 3)
            found.append({"bone": name, "tip": rounded(bone.tip), "girth": girth})
    return found


def measure(near: Geometry, skeleton: Skeleton, crown: float, scale: float) -> dict[str, Any]:
    """`crown` is the height of the bare head's top, in toy units."""
    assert near.weights is not None
    return {
        "scale": scale,
        "height": round(crown * scale, 3),
        "top": round(float(near.points[:, 1].max()) * scale, 3),
        "springs": springs(near.points, near.weights, skeleton),
    }
