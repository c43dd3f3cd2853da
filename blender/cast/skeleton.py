"""The one skeleton, in toy units: a toy is about 1 tall, and the page scales it to metres.

Every bone rests unturned, so a clip's turns mean the same on every toy wherever its joints lie.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from blender.arrays import FLIP, Array, Vec, distance_to_segment, length, smoothstep, unit


@dataclass(frozen=True)
class Bone:
    parent: str | None
    joint: Vec
    tip: Vec


Skeleton = dict[str, Bone]
Bones = tuple[str, ...]

SHOULDER, ELBOW, PAW = (0.14, 0.46, 0.0), (0.21, 0.385, 0.012), (0.268, 0.295, 0.035)
HIP, ANKLE = (0.085, 0.21, 0.0), (0.095, 0.07, 0.0)

LEFT_HALF: Skeleton = {
    "root": Bone(None, (0, 0, 0), (0, 0.1, 0)),
    "hips": Bone("root", (0, 0.2, 0), (0, 0.34, 0)),
    "chest": Bone("hips", (0, 0.34, 0), (0, 0.54, 0)),
    "head": Bone("chest", (0, 0.54, 0), (0, 0.9, 0)),
    "armL": Bone("chest", SHOULDER, ELBOW),
    "forearmL": Bone("armL", ELBOW, PAW),
    "pawL": Bone("forearmL", PAW, (0.29, 0.26, 0.044)),
    "gripL": Bone("pawL", PAW, (0.268, 0.395, 0.035)),
    "legL": Bone("hips", HIP, ANKLE),
    "footL": Bone("legL", ANKLE, (0.1, 0.03, 0.1)),
    "ear1L": Bone("head", (0.17, 0.88, -0.03), (0.22, 1, -0.03)),
    "ear2L": Bone("ear1L", (0.22, 1, -0.03), (0.28, 1.13, -0.03)),
    "tearL": Bone("head", (0.12, 0.72, 0.12), (0.12, 0.68, 0.12)),
    "hat": Bone("head", (0, 0.85, 0), (0, 0.97, 0)),
    "tuft1": Bone("hat", (0, 0.97, 0), (0, 1.07, 0)),
    "tuft2": Bone("tuft1", (0, 1.07, 0), (0, 1.17, 0)),
    "tail1": Bone("hips", (0, 0.2, -0.12), (0, 0.2, -0.2)),
    "tail2": Bone("tail1", (0, 0.2, -0.2), (0, 0.2, -0.28)),
    "tail3": Bone("tail2", (0, 0.2, -0.28), (0, 0.2, -0.36)),
    "bag1": Bone("hips", (0.11, 0.33, 0.15), (0.12, 0.26, 0.16)),
    "bag2": Bone("bag1", (0.12, 0.26, 0.16), (0.12, 0.17, 0.17)),
    "pendant": Bone("chest", (0, 0.5, 0.17), (0, 0.35, 0.2)),
    # What a toy carries of its own: in the right paw, and on its back.
    "held": Bone("pawR", (-0.268, 0.295, 0.035), (-0.268, 0.15, 0.035)),
    "slung": Bone("chest", (0, 0.4, -0.18), (0, 0.5, -0.18)),
    # Where shared tools go when no paw holds them.
    "lap": Bone("chest", (0, 0.34, 0.28), (0, 0.44, 0.28)),
    "ground": Bone("root", (0, 0, 0), (0, 0.1, 0)),
}

HEAD, HAT, CHEST, TORSO = ("head",), ("hat",), ("chest",), ("hips", "chest")
ARM, LEG, EAR = ("armL", "forearmL", "pawL"), ("legL", "footL"), ("ear1L", "ear2L")
TAIL, BAG, TUFT = ("tail1", "tail2", "tail3"), ("bag1", "bag2"), ("hat", "tuft1", "tuft2")
HELD, SLUNG, PENDANT, THROAT = ("held",), ("slung",), ("pendant",), ("chest", "head")


def other_side(name: str) -> str:
    return name[:-1] + {"L": "R", "R": "L"}.get(name[-1], name[-1])


def chain(bones: Bones, *points: Vec) -> Skeleton:
    """Lays a run of bones along the points: one more point than bones."""
    return {
        name: Bone(LEFT_HALF[name].parent, points[index], points[index + 1])
        for index, name in enumerate(bones)
    }


def fitted(moved: Mapping[str, Bone] | None = None, shoulders: float = 0.0) -> Skeleton:
    """The whole skeleton, with some left-hand bones moved and the arms set further apart."""
    bones = LEFT_HALF | dict(moved or {})
    for name in (*ARM, "gripL", "held"):
        bone = bones[name]
        offset = np.array([shoulders * np.sign(bone.joint[0]), 0, 0])
        bones[name] = Bone(bone.parent, tuple(offset + bone.joint), tuple(offset + bone.tip))
    right = {
        other_side(name): Bone(
            other_side(bone.parent), tuple(FLIP * bone.joint), tuple(FLIP * bone.tip)
        )
        for name, bone in bones.items()
        if bone.parent and name.endswith("L")
    }
    whole = bones | right
    whole["held"] = whole.pop("held")  # parents come first
    return whole


STANDARD = fitted()
NAMES = list(STANDARD)
MIRRORED = [NAMES.index(other_side(name)) for name in NAMES]


def shares(points: Array, bones: Bones, skeleton: Skeleton) -> list[Array]:
    """How much each of the bones pulls each point, before normalising."""
    if bones == TORSO:
        upper = smoothstep(0.24, 0.44, points[:, 1])
        return [1 - upper, upper]
    if bones == THROAT:  # a beard hangs from the chin and lies on the chest
        upper = smoothstep(0.38, 0.56, points[:, 1])
        return [1 - upper, upper]
    if bones == LEG:
        upper = smoothstep(0.075, 0.2, points[:, 1])  # the sole belongs to the foot alone
        return [upper, 1 - upper]
    if bones == ARM:
        span = np.subtract(PAW, SHOULDER)
        along = (points - skeleton["armL"].joint) @ unit(span) / length(span)
        lower, paw = smoothstep(0.15, 0.62, along), smoothstep(0.5, 0.88, along)
        return [1 - lower, lower * (1 - paw), lower * paw]
    ends = [(np.array(skeleton[name].joint), np.array(skeleton[name].tip)) for name in bones]
    return [(distance_to_segment(points, *segment) + 0.01) ** -5 for segment in ends]


def weights(points: Array, bones: Bones, skeleton: Skeleton) -> Array:
    """(points, bones) weights from a piece's own bones only, so an arm never drags the belly."""
    result = np.zeros((len(points), len(NAMES)))
    for name, share in zip(bones, shares(points, bones, skeleton), strict=True):
        result[:, NAMES.index(name)] = share
    return np.asarray(result / result.sum(1, keepdims=True))
