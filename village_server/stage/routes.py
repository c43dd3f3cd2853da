"""The way from anywhere to a spot if nobody else were about, by lanes where that is sensible."""

import heapq
import math
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise, product

from village_server.stage.ground import Ground, from_circle, from_segment
from village_server.stage.layout import Layout, Position, island_layout

REACH = 2.9  # Waypoints this near each other are joined.
MEADOW_SPACING = 1.8
LANE_SPACING = 1.3
GRASS_COST = 1.45
GUIDE_SPACING = 0.5
COMFORT = 0.55  # Room wanted along a route,
SQUEEZE = 0.38  # and accepted at its two ends.
PERSONAL_SPACE = 0.9
INTRUSION = 12.0  # Metres that are worth walking to keep out of it.
GUIDES_KEPT = 500
KEEP_RIGHT = 0.45  # So that those who meet on a lane mostly need not swerve.


def resample(points: list[Position], spacing: float) -> list[Position]:
    sampled = []
    for a, b in pairwise(points):
        count = max(1, round(math.dist(a, b) / spacing))
        dx, dz = (b[0] - a[0]) / count, (b[1] - a[1]) / count
        sampled += [(a[0] + dx * i, a[1] + dz * i) for i in range(count)]
    return [*sampled, points[-1]]


def ahead(at: Position, facing: float, metres: float = 1.1) -> Position:
    angle = math.radians(facing)
    return at[0] + math.sin(angle) * metres, at[1] + math.cos(angle) * metres


class Routes:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.ground = Ground(layout)
        # Spots for talk are nearly always empty, so no lane is laid round them.
        lasting = [spot for spot in layout.spots if spot.use != "talk"]
        self._stops = [spot.at for spot in lasting] + [site.door for site in layout.sites]
        self._talk = [spot.at for spot in layout.spots if spot.use == "talk"]
        self._points: list[Position] = []
        self._costs: list[float] = []
        self._links: list[list[tuple[int, float]]] = []
        self._buckets: defaultdict[tuple[int, int], list[int]] = defaultdict(list)
        # Most walks are from one spot to another, and so come round again.
        self.guide = lru_cache(maxsize=GUIDES_KEPT)(self._guide)
        self._trees: dict[Position, tuple[list[float], list[int]]] = {}
        for lane in layout.lanes:
            for point in resample(lane.points, LANE_SPACING):
                self._add(point, cost=1.0)
        paved = [place for place in layout.places if place.paved]
        steps = int(layout.radius / MEADOW_SPACING)
        meadow = [
            (column * MEADOW_SPACING, row * MEADOW_SPACING)
            for column, row in product(range(-steps, steps + 1), repeat=2)
        ]
        # A waypoint before each spot and door gives the tightest corner a way in.
        fronts = [ahead(spot.at, spot.facing) for spot in lasting]
        fronts += [ahead(site.door, site.facing) for site in (*layout.sites, *layout.plots)]
        for point in meadow + fronts + [deck.at for deck in layout.decks]:
            if not self._spots_near(point, PERSONAL_SPACE):
                on_paving = any(from_circle(place, *point) < 0 for place in paved)
                self._add(point, cost=1.0 if on_paving else GRASS_COST)
        # Where a step to the right might be a step into someone.
        reach = PERSONAL_SPACE + KEEP_RIGHT + 0.2
        self._crowded = {point for point in self._points if self._spots_near(point, reach)}

    def _spots_near(self, point: Position, reach: float) -> list[Position]:
        return [spot for spot in self._stops if 0 < math.dist(point, spot) < reach]

    def _add(self, point: Position, cost: float) -> None:
        if self.ground.room(*point) < COMFORT:
            return
        index, links = len(self._points), []
        for other, length in self._in_sight(point, COMFORT):
            effort = length * max(cost, self._costs[other])
            links.append((other, effort))
            self._links[other].append((index, effort))
        self._points.append(point)
        self._costs.append(cost)
        self._links.append(links)
        self._buckets[int(point[0] // REACH), int(point[1] // REACH)].append(index)

    def _in_sight(self, point: Position, room: float) -> Iterator[tuple[int, float]]:
        """The waypoints that can be walked to straight. Passing where people stop costs more."""
        column, row = int(point[0] // REACH), int(point[1] // REACH)
        spots = self._spots_near(point, REACH + PERSONAL_SPACE)
        if point in self._talk:
            spots += [other for other in self._talk if 0 < math.dist(point, other) < REACH]
        for bucket in product(range(column - 1, column + 2), range(row - 1, row + 2)):
            for index in self._buckets.get(bucket, ()):
                other = self._points[index]
                length = math.dist(point, other)
                if 0 < length <= REACH and self.ground.is_clear(point, other, room):
                    gaps = (from_segment(point, other, 0, *spot) for spot in spots)
                    yield index, length + INTRUSION * sum(gap < PERSONAL_SPACE for gap in gaps)

    def _tree(self, goal: Position) -> tuple[list[float], list[int]]:
        """For each waypoint, the effort left to a goal and the next waypoint. Goals are few."""
        if goal not in self._trees:
            effort, onward = [math.inf] * len(self._points), [-1] * len(self._points)
            queue = sorted(
                (length * GRASS_COST, i, -1) for i, length in self._in_sight(goal, SQUEEZE)
            )
            while queue:
                so_far, index, towards = heapq.heappop(queue)
                if effort[index] == math.inf:
                    effort[index], onward[index] = so_far, towards
                    for other, more in self._links[index]:
                        if effort[other] == math.inf:
                            heapq.heappush(queue, (so_far + more, other, index))
            self._trees[goal] = effort, onward
        return self._trees[goal]

    def _guide(self, start: Position, goal: Position) -> list[Position] | None:
        """Closely spaced points to steer along, or None if there is no way."""
        if math.dist(start, goal) < 1.5 and self.ground.is_clear(start, goal, SQUEEZE):
            return resample([start, goal], GUIDE_SPACING)
        effort, onward = self._tree(goal)
        ways_on = [(effort[i] + far * GRASS_COST, i) for i, far in self._in_sight(start, SQUEEZE)]
        total, index = min(ways_on, default=(math.inf, -1))
        if total == math.inf:
            return None
        corners = [start]
        while index != -1:
            corners.append(self._points[index])
            index = onward[index]
        corners.append(goal)
        kept_right = map(self._to_the_right, corners, corners[1:], corners[2:])
        return resample([start, *kept_right, goal], GUIDE_SPACING)

    def _to_the_right(self, before: Position, at: Position, after: Position) -> Position:
        scale = KEEP_RIGHT / (math.dist(before, after) or 1)
        moved = (at[0] - (after[1] - before[1]) * scale, at[1] + (after[0] - before[0]) * scale)
        is_roomy = self.ground.room(*moved) > COMFORT + 0.15
        return moved if is_roomy and at not in self._crowded else at


@cache
def island_routes() -> Routes:
    return Routes(island_layout())
