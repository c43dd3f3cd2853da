"""Poses as an animator thinks of them: where the paws and feet go, and how the trunk leans."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, replace
from itertools import pairwise
from math import cos, pi, sin
from typing import Any, Literal

import numpy as np

from blender.arrays import Vec
from blender.cast.skeleton import ANKLE, PAW

STILL = (0.0, 0.0, 0.0)


@dataclass(frozen=True)
class Pose:
    """Turns are degrees about x (bow), y (look left) and z (lean right).

    For paws and feet, x is the distance outward on that side, so one value serves both.
    """

    hop: float = 0.0
    squash: float = 1.0  # the height of the whole toy; its width makes up the volume
    shift: Vec = STILL  # of the hips
    hips: Vec = STILL
    chest: Vec = STILL
    head: Vec = STILL
    left: Vec = PAW  # paws move with the chest, and arms stretch to reach them
    right: Vec = PAW
    left_wrist: Vec = STILL
    thumb: float = 0.0  # at 1 the left thumb points to the sky
    left_foot: Vec = ANKLE  # feet stay where they are put, whatever the hips do
    right_foot: Vec = ANKLE
    left_toe: Vec = STILL
    right_toe: Vec = STILL
    left_tool: Vec = STILL  # a tool's turn does not depend on the arm that holds it
    right_tool: Vec = STILL
    tool_size: float = 1.0
    lap: Vec = STILL
    ground: Vec = STILL
    ground_turn: Vec = STILL
    ground_size: float = 1.0
    ears: Vec = STILL
    tail: Vec = STILL
    bag: Vec = STILL
    tears: Vec = STILL
    tear_size: float = 1.0

    def but(self, **changes: Vec | float) -> "Pose":
        values: dict[str, Any] = changes
        return replace(self, **values)

    def paws(self, *target: float) -> "Pose":
        return replace(self, left=target, right=target)


STAND = Pose()
# The root lies on the seat, so the hips sink until the belly rests on it.
SEATED = Pose(
    shift=(0, -0.115, 0), left_foot=(0.11, 0.066, 0.225), right_foot=(0.11, 0.066, 0.225),
    left_toe=(-78, 12, 0), right_toe=(-78, 12, 0), left=(0.25, 0.32, 0.12),
    right=(0.25, 0.32, 0.12),  bag=(-48, 0, 0),
)  # fmt: skip

Motion = Callable[[float], Pose]  # from how far through the clip it is, 0 to 1


@dataclass(frozen=True)
class Clip:
    seconds: float
    motion: Motion
    stride: float = 0.0  # for a gait, the distance that one cycle covers; it plays by distance
    loops: bool = True
    steps: bool = False  # if the toy is moving, its legs walk under this clip
    tools: Mapping[str, str] = field(default_factory=dict)  # the tool on each bone
    stows: tuple[str, ...] = ("held",)  # which of its own things the toy puts away
    mood: Literal["happy", "sad"] | None = None
    eyes_shut: bool = False
    chews: bool = False


def sway(t: float, times: float = 1, lag: float = 0) -> float:
    return sin(2 * pi * (t * times - lag))


def pulse(t: float, times: float = 1, lag: float = 0) -> float:
    """From 0 up to 1 and back, `times` in the clip."""
    return 0.5 - 0.5 * cos(2 * pi * (t * times - lag))


def ease(t: float) -> float:
    return t * t * (3 - 2 * t)


def snap(t: float) -> float:
    """Leaves fast, overshoots and settles."""
    return 1 + 2.4 * (t - 1) ** 3 + 1.4 * (t - 1) ** 2


def fall(t: float) -> float:
    return t * t


def rise(t: float) -> float:
    return 1 - (1 - t) ** 2


def mix(start: Pose, end: Pose, amount: float) -> Pose:
    values = {}
    for slot in fields(Pose):
        a, b = np.array(getattr(start, slot.name)), np.array(getattr(end, slot.name))
        values[slot.name] = (a + (b - a) * amount).tolist()
    return Pose(**values)


Key = tuple[float, Pose, Callable[[float], float]]


def keyed(first: Pose, *keys: Key) -> Motion:
    """Each key is (when, pose, how it is reached). It returns to `first` unless one is at 1."""
    timeline: list[Key] = [(0, first, ease), *keys]
    if timeline[-1][0] < 1:
        timeline.append((1, first, ease))

    def motion(t: float) -> Pose:
        (start, before, _), (end, after, curve) = next(
            pair for pair in pairwise(timeline) if t <= pair[1][0]
        )
        return mix(before, after, curve((t - start) / (end - start)))

    return motion
