"""Ways of getting about. The page plays these by distance, so a planted foot stays put."""

from math import pi, sin

from blender.arrays import Vec
from blender.cast.motion.pose import (
    Clip,
    Pose,
    ease,
    pulse,
    sway,
)
from blender.cast.skeleton import ANKLE

WALK_STRIDE, RUN_STRIDE = 0.5, 0.78


def step(t: float, stride: float, planted: float, lift: float) -> tuple[Vec, Vec]:
    """A foot's place and turn. For the `planted` share of the cycle it moves with the ground."""
    x, y, _ = ANKLE
    t, reach = t % 1, stride * planted / 2
    if t <= planted:
        return (x, y, reach - stride * t), (0, 0, 0)
    through = (t - planted) / (1 - planted)
    arc = sin(pi * through)
    toe = 26 * sin(2 * pi * through) * arc
    return (x, y + lift * arc, reach * (2 * ease(through) - 1)), (toe, 0, 0)


def stepping(t: float, stride: float, planted: float, lift: float) -> Pose:
    left, left_toe = step(t, stride, planted, lift)
    right, right_toe = step(t + 0.5, stride, planted, lift)
    return Pose(left_foot=left, right_foot=right, left_toe=left_toe, right_toe=right_toe)


def walk(t: float) -> Pose:
    """A waddle: the weight rolls over each planted foot."""
    forward, roll = sway(t, lag=-0.25), sway(t)
    return stepping(t, WALK_STRIDE, 0.5, 0.055).but(
        shift=(0.012 * roll, -0.02 + 0.024 * pulse(t, 2), 0),
        hips=(3, -8 * forward, -3.5 * roll),
        chest=(0, 13 * forward, 1.5 * roll),
        head=(-4 + 2 * sway(t, 2, 0.1), -5 * forward, 3 * sway(t, lag=0.1)),
        left=(0.285, 0.315 + 0.012 * pulse(t, 2, 0.5), 0.015 - 0.085 * forward),
        right=(0.285, 0.315 + 0.012 * pulse(t, 2, 0.5), 0.015 + 0.085 * forward),
        tail=(0, 7 * sway(t, lag=0.2), 0),
    )


def run(t: float) -> Pose:
    forward, airborne = sway(t, lag=-0.25), pulse(t, 2, 1 / 3)
    return stepping(t, RUN_STRIDE, 1 / 3, 0.1).but(
        shift=(0, -0.025 + 0.06 * airborne, 0.01),
        hips=(12, -10 * forward, -2 * sway(t)),
        chest=(3, 18 * forward, 0),
        head=(-13 + 3 * airborne, -8 * forward, 0),
        left=(0.28, 0.37 - 0.025 * forward, 0.075 - 0.115 * forward),
        right=(0.28, 0.37 + 0.025 * forward, 0.075 + 0.115 * forward),
        ears=(-22, 0, 0),
    )


def carry(t: float) -> Pose:
    pose = walk(t).paws(0.175, 0.345, 0.245)
    return pose.but(chest=(-7, 4 * sway(t, lag=-0.25), 0), lap=(0, 0.008 * sway(t, 2, 0.2), 0))


def push(t: float) -> Pose:
    return (
        walk(t)
        .paws(0.17, 0.47, 0.29)
        .but(
            hips=(13, 0, -3 * sway(t)),
            chest=(5, 0, 2 * sway(t)),
            head=(-17, 0, 2 * sway(t, lag=0.1)),
        )
    )


CLIPS = {
    "walk": Clip(1, walk, WALK_STRIDE, stows=()),
    "run": Clip(1, run, RUN_STRIDE, stows=()),
    "carry": Clip(1, carry, WALK_STRIDE, tools={"lap": "parcel"}),
    "push": Clip(1, push, WALK_STRIDE),
}
