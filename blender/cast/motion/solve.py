"""Turns a pose into each bone's turn, shift and scale on the shared skeleton."""

from dataclasses import dataclass, field

import numpy as np

from blender.arrays import FLIP, Array, Vec, dot, length, swing, turned, unit
from blender.cast.motion.pose import Pose
from blender.cast.skeleton import ANKLE, ELBOW, HIP, NAMES, PAW, SHOULDER, STANDARD

UPPER_ARM, FOREARM = np.subtract(ELBOW, SHOULDER), np.subtract(PAW, ELBOW)
SHIN = np.subtract(ANKLE, HIP)
ELBOW_POINTS = np.array([1.0, -0.35, -0.25])  # outward, which keeps the arm off the belly
THUMB, UP = np.array([-0.15, 0.1, 1.0]), np.array([0.0, 1.0, 0.0])
MIRROR = np.diag(FLIP)


@dataclass
class Local:
    turn: Array = field(default_factory=lambda: np.eye(3))
    shift: Array = field(default_factory=lambda: np.zeros(3))
    scale: Array = field(default_factory=lambda: np.ones(3))

    def mirrored(self) -> "Local":
        return Local(MIRROR @ self.turn @ MIRROR, self.shift * FLIP, self.scale)


def reach(target: Vec) -> tuple[Local, Local, Local]:
    """A left arm, forearm and paw. Stuffed arms stretch when the target is too far."""
    span = np.subtract(target, SHOULDER)
    distance, way = float(length(span)), unit(span)
    # A little more than is needed, so that a reaching arm keeps a bend at the elbow.
    stretch = 1 + 1.2 * max(0.0, distance / float(length(UPPER_ARM + FOREARM)) - 1)
    upper, lower = stretch * float(length(UPPER_ARM)), stretch * float(length(FOREARM))
    along = (distance**2 + upper**2 - lower**2) / (2 * distance)
    outward = unit(ELBOW_POINTS - way * dot(ELBOW_POINTS, way))
    elbow = way * along + outward * np.sqrt(max(upper**2 - along**2, 0))
    arm = swing(UPPER_ARM, elbow)
    forearm = swing(FOREARM, arm.T @ (span - elbow))
    extra = stretch - 1
    return Local(arm), Local(forearm, UPPER_ARM * extra), Local(shift=FOREARM * extra)


def plant(ankle: Array, toe: Vec, hips: Local) -> tuple[Local, Local]:
    """A left leg and foot. The leg has no knee: it squashes and stretches to the ankle."""
    pivot = np.array(STANDARD["hips"].joint)
    span = hips.turn.T @ (ankle - pivot - hips.shift) + pivot - HIP
    leg = swing(SHIN, span)
    foot = (hips.turn @ leg).T @ turned(toe)
    return Local(leg), Local(foot, SHIN * (length(span) / length(SHIN) - 1))


def solve(pose: Pose) -> dict[str, Local]:
    bones = {name: Local() for name in NAMES}
    girth = pose.squash**-0.5
    scale = np.array([girth, pose.squash, girth])
    bones["root"] = Local(shift=np.array([0, pose.hop, 0]), scale=scale)
    hips = bones["hips"] = Local(turned(pose.hips), np.array(pose.shift, float))
    bones["chest"], bones["head"] = Local(turned(pose.chest)), Local(turned(pose.head))
    sides = (
        ("L", pose.left, pose.left_foot, pose.left_toe, pose.left_tool),
        ("R", pose.right, pose.right_foot, pose.right_toe, pose.right_tool),
    )
    for side, paw, foot, toe, tool in sides:
        limbs = dict(zip(("arm", "forearm", "paw"), reach(paw), strict=True))
        ankle = np.array(foot) / (girth, 1, girth)  # so that squashing does not slide the feet
        limbs["leg"], limbs["foot"] = plant(ankle, toe, hips if side == "L" else hips.mirrored())
        limbs["ear1"] = limbs["ear2"] = Local(turned(np.array(pose.ears) / 2))
        limbs["tear"] = Local(shift=np.array(pose.tears, float), scale=np.full(3, pose.tear_size))
        if side == "L":
            forearm = hips.turn @ bones["chest"].turn @ limbs["arm"].turn @ limbs["forearm"].turn
            thumb = THUMB + (forearm.T @ UP - THUMB) * pose.thumb
            limbs["paw"].turn = swing(THUMB, thumb) @ turned(pose.left_wrist)
            limbs["paw"].scale = np.full(3, 1 + 0.35 * pose.thumb)
        for name, local in limbs.items():
            bones[name + side] = local if side == "L" else local.mirrored()
        above = ("hips", "chest", f"arm{side}", f"forearm{side}", f"paw{side}")
        held_at = np.linalg.multi_dot([bones[name].turn for name in above])
        bones[f"grip{side}"] = Local(held_at.T @ turned(tool))
    bones["gripR"].scale = np.full(3, pose.tool_size)
    bones["lap"] = Local(shift=np.array(pose.lap, float))
    ground_scale = np.full(3, pose.ground_size)
    bones["ground"] = Local(turned(pose.ground_turn), np.array(pose.ground, float), ground_scale)
    bones["tail1"], bones["bag1"] = Local(turned(pose.tail)), Local(turned(pose.bag))
    return bones
