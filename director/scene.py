"""What the director is told: who is where for the next seconds, and what is happening."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from director.vocabulary import Kind

Array = NDArray[np.float64]
Indices = NDArray[np.int64]
Mask = NDArray[np.bool_]
Point = tuple[float, float, float]

# The columns of a track. A gaze is a unit vector on the ground, or none for one who faces any lens.
FEET, GAZE, HEIGHT = slice(0, 3), slice(3, 5), 5
HEAD = 0.78  # Its middle, as a share of the height.


@dataclass(frozen=True, eq=False)
class Body:
    """Whatever can be filmed. Its track has a row for each step, and it stays at the last."""

    track: Array
    begins: float = 0.0
    step: float = 1.0
    enters: float = -math.inf
    leaves: float = math.inf
    is_solid: bool = True  # A place is not, and hides nobody.

    @classmethod
    def standing(cls, at: Point, facing: float, height: float, is_solid: bool = True) -> "Body":
        return cls(np.array([[*at, math.sin(facing), math.cos(facing), height]]), is_solid=is_solid)

    @cached_property
    def _listed(self) -> list[list[float]]:
        """For one row at a time, lists are several times quicker than an array."""
        rows: list[list[float]] = self.track.tolist()
        return rows

    @cached_property
    def top_speed(self) -> float:
        steps = np.diff(self.track[:, FEET], axis=0)
        return float(np.hypot(steps[:, 0], steps[:, 2]).max(initial=0)) / self.step

    def row(self, time: float) -> list[float]:
        """The nearest step's, for when that is near enough."""
        rows, index = self._listed, int((time - self.begins) / self.step + 0.5)
        return rows[-1] if index >= len(rows) else rows[max(index, 0)]

    def is_still_from(self, time: float) -> bool:
        return len(self.track) == 1 or time >= self.begins + (len(self.track) - 1) * self.step

    def rows(self, times: Array) -> Array:
        last = len(self.track) - 1
        if self.is_still_from(float(times[0])):
            return self.track[last:].repeat(len(times), axis=0)
        steps = np.minimum(np.maximum((times - self.begins) / self.step, 0), last)
        before = np.minimum(steps.astype(int), last - 1)
        earlier, later = self.track[before], self.track[before + 1]
        rows: Array = earlier + (later - earlier) * (steps - before)[:, None]
        return rows


class Event(NamedTuple):
    id: str  # The same for as long as it lasts.
    kind: Kind
    subject: str
    start: float  # It may lie ahead.
    end: float = math.inf
    partners: tuple[str, ...] = ()  # All who are in a conversation, or whoever catches an order.
    turn: float = math.inf  # When an order lands, or a release's mist sets out.
    line: int = 0  # Of a conversation, from 1.
    is_climax: bool = False  # That line gives a secret away.


class Scene(NamedTuple):
    bodies: Mapping[str, Body]
    events: Sequence[Event]
    sun: tuple[float, float] = (0.0, 1.0)  # Its bearing, and its height in radians.


def heads_of(rows: Array) -> Array:
    heads = rows[..., FEET].copy()
    heads[..., 1] += HEAD * rows[..., HEIGHT]
    return heads
