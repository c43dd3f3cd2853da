"""What the page needs to know of a toy's shape, measured from its surfaces."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from blender.arrays import Array, distance_to_segment
from blender.cast.skeleton import BAG, EAR, HEAD, TAIL, TUFT, Skeleton

SPRING_CHAINS = (EAR, ("ear1R", "ear2R"), TAIL, BAG, TUFT[1:])


def rounded(values: Sequence[float] | Array) -> list[float]:
    return [round(float(value), 3) + 0.0 for value in values]


def bumper(bone: str, points: Array) -> dict[str, Any]:
    """A rounded box, between an egg and a crate, that paws must stay out of."""
    low, high = np.percentile(points, (1.5, 98.5), axis=0)
    return {"bone": bone, "centre": rounded((low + high) / 2), "radii": rounded((high - low) / 2)}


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


def measure(
    points: Array, weights: Array, skeleton: Skeleton, head: Array, trunk: Array, scale: float
) -> dict[str, Any]:
    return {
        "scale": scale,
        "height": round(float(head[:, 1].max()) * scale, 3),
        "top": round(float(points[:, 1].max()) * scale, 3),
        "bumpers": [bumper(HEAD[0], head), bumper("hips", trunk)],
        "springs": springs(points, weights, skeleton),
    }
