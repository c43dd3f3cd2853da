"""What the director gives: a shot is the lens's path, as keys."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from director.scene import Array
from director.vocabulary import Kind, Move

# The columns of a key. Pan and tilt are where the lens points, and focus how far off its subject
# is. Wide and tall are the angles that must be in the picture, whatever its shape. Lead, from -1
# to 1, is how far to the right any width to spare should go. Depth is the metres that are sharp.
TIME, EYE, PAN, TILT, FOCUS, WIDE, TALL, LEAD, DEPTH = 0, slice(1, 4), 4, 5, 6, 7, 8, 9, 10
# Flank is 1 if a listener's face is just to the right of what must be in the picture, -1 if left.
FLANK, COLUMNS = 11, 12


class Ranked(NamedTuple):
    kind: Kind
    subject: str
    score: float


class Notice(NamedTuple):
    """The subject sees the lens, and waves."""

    at: float
    hops: bool


@dataclass(frozen=True, eq=False)
class Shot:
    """A move and then a hold. One that is mended on the way is sent again, under the same id."""

    id: int
    kind: Kind
    subject: str | None  # None is a view.
    move: Move
    settles: float  # When the move ends.
    ends: float  # Unless something better comes up.
    keys: Array
    candidates: tuple[Ranked, ...] = ()
    notice: Notice | None = None

    @property
    def start(self) -> float:
        return float(self.keys[0, TIME])

    def at(self, times: Array) -> Array:
        return keys_at(self.keys, times)

    def key(self, time: float) -> Array:
        key: Array = self.at(np.array([time]))[0]
        return key


def keys_at(keys: Array, times: Array) -> Array:
    steps = np.interp(times, keys[:, TIME], np.arange(len(keys)))
    before = np.minimum(steps.astype(int), len(keys) - 2)
    blended: Array = keys[before] + (keys[before + 1] - keys[before]) * (steps - before)[:, None]
    blended[:, TIME] = times
    return blended


def shortest(turn: Array) -> Array:
    """The same turn, the short way round."""
    return (turn + math.pi) % math.tau - math.pi


def eased(share: Array) -> Array:
    share = np.minimum(np.maximum(share, 0), 1)
    return share * share * (3 - 2 * share)
