"""Who will be where. Everyone's future is a point for each tick of one shared beat.

The page draws a quadratic B-spline through those points. Since all splines share their knots, the
gap between two actors is itself the spline of the gaps between their points, and strays from the
straight lines joining those by at most an eighth of its second difference. `MARGIN` covers that
for the sharpest turns that the planner makes, so checking points is enough to keep curves apart.
"""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, product

from village_server.stage.layout import Position

TICK = 0.4
MARGIN = 0.15
BUCKET = 2.0  # Wider than any gap that is asked about, plus a step.
REACH = 2.25  # Two bodies, the room that is wanted between them, and a step by each.

# Where someone is at a tick, where at the next, and their radius.
Sweep = tuple[float, float, float, float, float]


@dataclass(frozen=True)
class Track:
    radius: float
    first: int  # The tick of `points[0]`.
    points: tuple[Position, ...]
    rests: bool = True  # Whether the last point is held for ever, or the actor leaves from it.

    @cached_property
    def last(self) -> int:
        return self.first + len(self.points) - 1

    def at(self, tick: int) -> Position:
        return self.points[max(0, min(tick - self.first, len(self.points) - 1))]

    @cached_property
    def sweeps(self) -> list[Sweep]:
        """One for each point. Every search reads them, so they are made once."""
        ends = pairwise((*self.points, self.points[-1]))
        return [(*here, *there, self.radius) for here, there in ends]

    @cached_property
    def buckets(self) -> list[tuple[int, int]]:
        """Those from which its last point may be near."""
        column, row = (int(metres // BUCKET) for metres in self.points[-1])
        return list(product(range(column - 1, column + 2), range(row - 1, row + 2)))


class Crowd:
    """Everyone else's tracks from one tick on, arranged for one actor's search."""

    def __init__(self, tracks: Iterable[Track], radius: float, tick: int) -> None:
        self._radius = radius + MARGIN
        self._first = tick
        self._moving: list[Track] = []
        self._parked: defaultdict[tuple[int, int], list[Sweep]] = defaultdict(list)
        self._sweeps: dict[int, list[Sweep]] = {}
        for track in tracks:
            if track.last > tick:
                self._moving.append(track)
            elif track.rests:
                for bucket in track.buckets:
                    self._parked[bucket].append(track.sweeps[-1])

    def _moving_at(self, tick: int) -> list[Sweep]:
        self._sweeps[tick] = found = []
        for track in self._moving:
            if tick < track.first:
                found.append((*track.points[0], *track.points[0], track.radius))
            elif tick < track.last:
                found.append(track.sweeps[tick - track.first])
            elif track.rests:
                found.append(track.sweeps[-1])
        return found

    def is_busy(self, tick: int, x: float, z: float) -> bool:
        """Whether anyone is on the move nearby, so that it matters when a place is reached."""
        for ax, az, bx, bz, _ in self._sweeps.get(tick) or self._moving_at(tick):
            if -2.5 < ax - x < 2.5 and -2.5 < az - z < 2.5 and (ax != bx or az != bz):
                return True
        return False

    def gap(self, tick: int, x0: float, z0: float, x1: float, z1: float) -> float:
        """The least room to spare while stepping between two points. Below zero is a clash."""
        least = math.inf
        parked = self._parked.get((int(x0 // BUCKET), int(z0 // BUCKET)), ())
        # The stage spends more time in this loop than anywhere, so it calls neither min nor max.
        for sweeps in (self._sweeps.get(tick) or self._moving_at(tick), parked):
            for ax, az, bx, bz, radius in sweeps:
                if -REACH < (dx := ax - x0) < REACH and -REACH < (dz := az - z0) < REACH:
                    vx, vz = bx - x1 - dx, bz - z1 - dz
                    closing = -(dx * vx + dz * vz)
                    share = closing / (vx * vx + vz * vz) if closing > 0 else 0.0
                    share = share if share < 1 else 1.0
                    spare = math.hypot(dx + vx * share, dz + vz * share) - (radius + self._radius)
                    least = spare if spare < least else least
        return least

    def free_from(self, point: Position) -> int | None:
        """The tick after which nobody comes near a point again, or None if someone stays there."""
        horizon = max((track.last for track in self._moving), default=self._first)
        if self.gap(horizon, *point, *point) < 0:
            return None
        near = (
            tick
            for track in self._moving
            for tick, other in enumerate(track.points, track.first)
            if tick >= self._first and math.dist(point, other) < 2
        )
        clashes = (tick + 1 for tick in near if self.gap(tick, *point, *point) < 0)
        return max(clashes, default=self._first)
