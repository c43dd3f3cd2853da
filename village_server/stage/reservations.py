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
from itertools import product

from village_server.stage.layout import Position

TICK = 0.4
MARGIN = 0.15
BUCKET = 2.0  # Wider than any gap that is asked about, plus a step.

# Where someone is at a tick, where at the next, and how near their centre another's may come.
Sweep = tuple[float, float, float, float, float]


@dataclass(frozen=True, slots=True)
class Track:
    radius: float
    first: int  # The tick of `points[0]`.
    points: tuple[Position, ...]
    rests: bool = True  # Whether the last point is held for ever, or the actor leaves from it.

    @property
    def last(self) -> int:
        return self.first + len(self.points) - 1

    def at(self, tick: int) -> Position:
        return self.points[max(0, min(tick - self.first, len(self.points) - 1))]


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
                x, z = track.points[-1]
                for column, row in product((-1, 0, 1), repeat=2):
                    bucket = (int(x // BUCKET) + column, int(z // BUCKET) + row)
                    self._parked[bucket].append((x, z, x, z, track.radius + self._radius))

    def _moving_at(self, tick: int) -> list[Sweep]:
        if tick not in self._sweeps:
            self._sweeps[tick] = [
                (*track.at(tick), *track.at(tick + 1), track.radius + self._radius)
                for track in self._moving
                if track.rests or tick < track.last
            ]
        return self._sweeps[tick]

    def is_busy(self, tick: int, x: float, z: float) -> bool:
        """Whether anyone is on the move nearby, so that it matters when a place is reached."""
        return any(
            -2.5 < ax - x < 2.5 and -2.5 < az - z < 2.5 and (ax != bx or az != bz)
            for ax, az, bx, bz, _ in self._moving_at(tick)
        )

    def gap(self, tick: int, x0: float, z0: float, x1: float, z1: float) -> float:
        """The least room to spare while stepping between two points. Below zero is a clash."""
        least = math.inf
        parked = self._parked.get((int(x0 // BUCKET), int(z0 // BUCKET)), ())
        for sweeps in (self._moving_at(tick), parked):
            for ax, az, bx, bz, apart in sweeps:
                dx, dz = ax - x0, az - z0
                if -3 < dx < 3 and -3 < dz < 3:
                    vx, vz = bx - x1 - dx, bz - z1 - dz
                    closing = -(dx * vx + dz * vz)
                    share = min(1.0, closing / (vx * vx + vz * vz)) if closing > 0 else 0.0
                    least = min(least, math.hypot(dx + vx * share, dz + vz * share) - apart)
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
