"""Moves bodies. Each always has a reserved plan that ends in standing still, or in leaving.

A new plan replaces the old only once it is known to be clear, so a walk that cannot be planned
yet leaves everything safe as it was.
"""

import math
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

from village_server.stage.book import Book
from village_server.stage.cues import Activity, Look, Stay, Walk
from village_server.stage.layout import Point, Position, Spot
from village_server.stage.planner import Search
from village_server.stage.reservations import TICK, Crowd, Track
from village_server.stage.routes import Routes

# A change of body is announced at least this far ahead, so that a page hears of it in time.
LEAD = 0.3


@dataclass(frozen=True, slots=True)
class Body:
    id: str
    look: Look
    radius: float
    speed: float


class Way(NamedTuple):
    """How a body gets to a spot, and how it stands there."""

    gait: Activity = "walk"
    faces_viewer: bool = False


PLAINLY = Way()


def time_of(tick: int) -> float:
    return round(tick * TICK, 3)


class Bodies:
    def __init__(self, routes: Routes, book: Book) -> None:
        self._routes, self._book = routes, book
        self._tracks: dict[str, Track] = {}
        self._lands: dict[str, int] = {}  # The tick at which each body's last ride ends.

    def place(self, body: Body, spot: Spot, activity: Activity, now: float) -> None:
        """Put a body at a free spot, as if it had long been there. Only for a stage's opening."""
        tick = math.floor(now / TICK) - 25
        self._tracks[body.id] = Track(body.radius, tick, (spot.at,))
        self._stay(body, spot, activity, now, tick, spot.facing, None, PLAINLY)

    def send(
        self,
        body: Body,
        spot: Spot,
        activity: Activity | None,
        now: float,
        door: Spot | None = None,
        way: Way = PLAINLY,
    ) -> float | None:
        """Walk a body to a spot to do something, or with no activity to leave the stage from it.

        A body that is not on stage comes in by `door`. Gives the time of arrival, or None if there
        is no way just now.
        """
        tick = self._next_tick(body, now)
        others = (track for id, track in self._tracks.items() if id != body.id)
        old = self._tracks.get(body.id)
        # A body whose entrance is replanned before it has begun has still to come in.
        enters = (
            old is None or self._book.playing(body.id, "body", time_of(tick) - TICK / 2) is None
        )
        if old is not None:
            if not old.rests and tick >= old.last - 2:
                return None  # It is already vanishing.
            # These two points are the place and speed that the page will have reached by then.
            begun = [old.at(tick), old.at(tick + 1)]
            heading, hop_from = self._pose_at(body.id, tick)
        elif door is not None:
            begun, heading, hop_from = [door.at, door.at], door.facing, None
        else:
            return None

        points: tuple[Position, ...]
        if activity is not None and old is not None and old.rests and old.points[-1] == spot.at:
            # It is there or on its way already, and only how it goes and what it does change.
            if tick >= old.last - 1:
                self._stay(body, spot, activity, now, tick, heading, hop_from, way)
                return time_of(tick)
            points = tuple(map(old.at, range(tick, old.last + 1)))
        else:
            crowd = Crowd(others, body.radius, tick)
            if old is None and crowd.gap(tick, *begun[0], *begun[0]) < 0:
                return None
            onward = self._plan(body, begun, spot.at, tick, crowd, rests=activity is not None)
            if onward is None:
                return None
            points = (*begun, *onward, spot.at)
        # No later plan can start before this one, so earlier ticks need no reservation.
        self._tracks[body.id] = Track(body.radius, tick, points, rests=activity is not None)
        arrival = tick + len(points) - 2
        self._book.issue(
            Walk,
            body.id,
            now,
            **_body_fields(body, spot, tick, heading, hop_from),
            end=time_of(arrival),
            points=[self._raised(point) for point in points],
            enters=enters,
            leaves=activity is None,
            activity=way.gait,
            is_ride=False,
        )
        if activity is not None:
            self._stay(body, spot, activity, now, arrival, _heading(points, heading), None, way)
        return time_of(arrival)

    def ride(
        self,
        body: Body,
        spot: Spot,
        route: tuple[Point, ...],
        activity: Activity,
        now: float,
        way: Way,
    ) -> float:
        """Take a body along a route off the ground, while its spot stays reserved for it."""
        tick = max(self._next_tick(body, now), self._tracks[body.id].last - 1)
        heading, _ = self._pose_at(body.id, tick)
        points = [route[0], *route, route[-1]]
        self._lands[body.id] = arrival = tick + len(route)
        self._book.issue(
            Walk,
            body.id,
            now,
            **_body_fields(body, spot, tick, heading, None),
            end=time_of(arrival),
            points=points,
            enters=False,
            leaves=False,
            activity=way.gait,
            is_ride=True,
        )
        heading = _heading(tuple((x, z) for x, _, z in points), heading)
        self._stay(body, spot, activity, now, arrival, heading, None, way, at=route[-1])
        return time_of(arrival)

    def _next_tick(self, body: Body, now: float) -> int:
        """A ride is never broken off."""
        return max(math.ceil((now + LEAD) / TICK), self._lands.get(body.id, 0))

    def remove(self, body: Body, now: float) -> None:
        """Forget a body whose leaving walk has ended."""
        self._tracks.pop(body.id, None)
        self._lands.pop(body.id, None)
        self._book.forget(body.id, now)

    def _plan(
        self,
        body: Body,
        begun: list[Position],
        goal: Position,
        tick: int,
        crowd: Crowd,
        rests: bool,
    ) -> list[Position] | None:
        arrive_from = crowd.free_from(goal) if rests else tick
        guide = self._routes.guide(begun[1], goal)
        if arrive_from is None or guide is None:
            return None
        search = Search(self._routes.ground, crowd, guide, body.radius, body.speed)
        return search.run(tick + 1, begun[0], arrive_from)

    def _pose_at(self, actor: str, tick: int) -> tuple[float, Point | None]:
        """The heading and seat that the present plan has reached by a tick."""
        cue = self._book.playing(actor, "body", time_of(tick) - TICK / 2)
        if isinstance(cue, Stay):
            return cue.facing, cue.seat
        if isinstance(cue, Walk):
            passed = cue.points[: tick - round(cue.start / TICK) + 2]
            return _heading(tuple((x, z) for x, _, z in passed), cue.heading), None
        return 0.0, None

    def _stay(
        self,
        body: Body,
        spot: Spot,
        activity: Activity,
        now: float,
        tick: int,
        heading: float,
        hop_from: Point | None,
        way: Way,
        at: Point | None = None,
    ) -> None:
        before = self._book.playing(body.id, "body", time_of(tick) - TICK / 2)
        self._book.issue(
            Stay,
            body.id,
            now,
            **_body_fields(body, spot, tick, heading, hop_from),
            end=None,
            at=at or self._raised(spot.at),
            seat=spot.seat,
            facing=spot.facing,
            faces_viewer=way.faces_viewer,
            faced_viewer=isinstance(before, Stay) and before.faces_viewer,
            activity=activity,
        )

    def _raised(self, at: Position) -> Point:
        return at[0], round(self._routes.layout.height(*at), 2), at[1]


def _body_fields(
    body: Body, spot: Spot, tick: int, heading: float, hop_from: Point | None
) -> dict[str, Any]:
    return {
        "start": time_of(tick),
        "look": body.look,
        "radius": body.radius,
        "place": spot.place,
        "heading": round(heading, 1),
        "hop_from": hop_from,
        "step": TICK,
    }


def _heading(points: tuple[Position, ...], otherwise: float) -> float:
    """The direction of the last move among the points."""
    for after, before in pairwise(reversed(points)):
        if after != before:
            return math.degrees(math.atan2(after[0] - before[0], after[1] - before[1]))
    return otherwise
