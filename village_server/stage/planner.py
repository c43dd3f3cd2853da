"""Plans one walk through space and time, round everyone who has planned already.

It is a best-first search over ticks. From each state the natural step, straight on along the guide,
is tried alone; swerving and slowing are only worked out when that step meets someone. An empty
lane therefore costs one state a tick.
"""

import heapq
import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate, count, pairwise
from typing import NamedTuple

from village_server.stage.ground import Ground
from village_server.stage.layout import Position
from village_server.stage.reservations import TICK, Crowd

WALL_MARGIN = 0.05
AIM_AHEAD = 1.4  # Metres along the guide.
FORESIGHT = (2, 4)  # Ticks ahead at which a meeting is already worth avoiding.
COURTESY = 0.25  # Room that is wanted beyond what is needed.
# A score is in strides left to go. Time counts for little, so that being held up seldom sends the
# search back over ground that it has covered.
COST_OF_A_TICK = 0.25
# Each search from one patch of ground costs more, or a dead end would be combed to the last
# centimetre before a wider way round is tried.
PATCH, STALENESS = 0.6, 0.3
MOST_STEPS = 2_500  # Tried in one search, which bounds the time that it can take.
# Gaits are standing, half speed and full speed. These are the sharpest turns into each.
SHARPEST = (0.0, math.radians(70), math.radians(38))
NEXT_GAITS = ((1, 0), (2, 1, 0), (2, 1))  # From each, the quickest first.
SWERVES = tuple(map(math.radians, (0, -22, 22, -65, 65)))


class Step(NamedTuple):
    tick: int
    x: float
    z: float
    heading: float
    gait: int
    aim: int  # The guide's point that it steers for.
    unease: float
    before: "Step | None"


def _turn(angle: float) -> float:
    return (angle + math.pi) % math.tau - math.pi


class Search:
    def __init__(
        self, ground: Ground, crowd: Crowd, guide: list[Position], radius: float, speed: float
    ) -> None:
        self._ground, self._crowd, self._guide = ground, crowd, guide
        self._room = radius + WALL_MARGIN
        self._stride = speed * TICK
        lengths = [math.dist(a, b) for a, b in pairwise(guide)]
        self._left = list(accumulate(reversed(lengths), initial=0.0))[::-1]
        self._goal = guide[-1]
        self._budget = MOST_STEPS

    def run(self, tick: int, previous: Position, arrive_from: int) -> list[Position] | None:
        """The points after the guide's first, which is reached at `tick` from `previous`."""
        if arrive_from > tick + self._left[0] / self._stride + 2:
            return None  # Better to set out later than to loiter there.
        x, z = self._guide[0]
        gait = min(2, math.ceil(2 * math.dist(previous, (x, z)) / self._stride - 0.1))
        heading = math.atan2(x - previous[0], z - previous[1])
        start = Step(tick, x, z, heading, gait, self._aim(0, x, z), 0.0, None)
        order = count()
        # An entry is a state to go on from, either by the natural step or by all the others.
        queue = [(self._score(start), next(order), start, False, 0)]
        seen: set[tuple[int, ...]] = set()
        tried: defaultdict[tuple[int, int], int] = defaultdict(int)
        while queue and self._budget > 0:
            score, _, step, otherwise, charged = heapq.heappop(queue)
            patch = (round(step.x / PATCH), round(step.z / PATCH))
            if tried[patch] > charged:
                score += STALENESS * (tried[patch] - charged)
                heapq.heappush(queue, (score, next(order), step, otherwise, tried[patch]))
                continue
            if step.tick >= arrive_from and self._has_arrived(step):
                return _points_to(step)
            moves = self._moves(step)
            natural = next(moves)
            if not otherwise:
                after = self._take(step, *natural[:2])
                if after is not None:
                    heapq.heappush(queue, (self._score(after), next(order), after, False, 0))
                if after is not None and after.unease < 0.1:
                    heapq.heappush(queue, (score + 0.5, next(order), step, True, charged))
                    continue
            tried[patch] += 1
            for heading, gait, reluctance in moves:
                after = self._take(step, heading, gait)
                if after is not None and (key := self._key(after)) not in seen:
                    seen.add(key)
                    score = self._score(after) + reluctance
                    heapq.heappush(queue, (score, next(order), after, False, 0))
        return None

    def _score(self, step: Step) -> float:
        return self._metres_left(step) / self._stride + COST_OF_A_TICK * step.tick + step.unease

    def _key(self, step: Step) -> tuple[int, ...]:
        """States with one key are as good as each other, and only the first is followed."""
        timed = self._crowd.is_busy(step.tick, step.x, step.z)
        return round(step.x * 5), round(step.z * 5), step.gait, step.aim, step.tick if timed else 0

    def _has_arrived(self, step: Step) -> bool:
        at_goal = (step.x, step.z) == self._goal and step.gait < 2 and step.before is not None
        return at_goal and self._crowd.gap(step.tick, *self._goal, *self._goal) >= 0

    def _aim(self, aim: int, x: float, z: float) -> int:
        guide, here = self._guide, (x, z)
        far = math.dist(here, guide[aim])
        while aim + 1 < len(guide):
            further = math.dist(here, guide[aim + 1])
            # Near the end the guide is followed closely, since spots are in tight places.
            enough = AIM_AHEAD if self._left[aim] > 3 else AIM_AHEAD / 2
            if far >= enough and further >= far:
                break
            aim, far = aim + 1, further
        return aim

    def _metres_left(self, step: Step) -> float:
        return math.dist((step.x, step.z), self._guide[step.aim]) + self._left[step.aim]

    def _moves(self, step: Step) -> Iterator[tuple[float, int, float]]:
        """Heading, gait and reluctance of each way to go on. The natural one comes first."""
        x, z = self._guide[step.aim]
        wanted = math.atan2(x - step.x, z - step.z)
        off_course = abs(_turn(wanted - step.heading)) if step.gait else 0.0
        gaits = list(NEXT_GAITS[step.gait])
        is_early = step.gait < 2 and (step.x, step.z) == self._goal
        if is_early or off_course > math.radians(110):
            gaits.reverse()  # Stop, to wait or to turn on the spot.
        elif gaits[0] == 2 and (off_course > 1 or self._metres_left(step) < 1.6 * self._stride):
            gaits[:2] = 1, 2
        for gait in gaits:
            sharpest = SHARPEST[gait] if step.gait else math.pi
            tried = set()
            for swerve in SWERVES if gait else (0.0,):
                turn = _turn(wanted + swerve - step.heading)
                if not -sharpest <= turn <= sharpest:
                    turn = math.copysign(sharpest, turn)
                if turn not in tried:
                    tried.add(turn)
                    # Turning costs a little in itself, so that nobody zigzags.
                    yield _turn(step.heading + turn), gait, 0.05 + 0.2 * abs(turn)

    def _take(self, step: Step, heading: float, gait: int) -> Step | None:
        self._budget -= 1
        length = self._stride * gait / 2
        dx, dz = math.sin(heading) * length, math.cos(heading) * length
        x, z = round(step.x + dx, 2), round(step.z + dz, 2)
        to_goal = math.dist((step.x, step.z), self._goal)
        if gait == 1 and to_goal <= length * 1.05:
            x, z = self._goal
        room = self._ground.room
        needed = self._room
        if gait and (room(x, z) < needed or room((x + step.x) / 2, (z + step.z) / 2) < needed):
            return None
        gap = self._crowd.gap(step.tick, step.x, step.z, x, z)
        if gap < 0:
            return None
        unease = 0.0
        if to_goal > AIM_AHEAD:  # At the spot itself, neighbours are meant to be close.
            unease = COURTESY - gap if gap < COURTESY else 0.0
            for ahead in FORESIGHT:
                if to_goal > ahead * length + AIM_AHEAD:
                    fx, fz = x + dx * ahead, z + dz * ahead
                    gap = self._crowd.gap(step.tick + ahead, fx - dx, fz - dz, fx, fz)
                    unease -= 0.8 * gap if gap < 0 else 0.0
        return Step(step.tick + 1, x, z, heading, gait, self._aim(step.aim, x, z), unease, step)


def _points_to(step: Step) -> list[Position]:
    points = []
    while step.before is not None:
        points.append((step.x, step.z))
        step = step.before
    return points[::-1]
