"""Who has claimed which spot, and the choice of a free one."""

import math
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import pairwise, product

from village_server.stage.ground import from_circle, from_segment
from village_server.stage.layout import Layout, Position, Spot, Use
from village_server.stage.routes import Routes, ahead

APART = 0.85  # Two bodies and the margin between them.
# Standing room is spread so widely that anyone can pass between two who use it.
GRID, STANDING_APART, STANDING_ROOM, OFF_THE_LANE = 0.6, 1.8, 0.75, 0.95
PLAYGROUNDS = ("boule_pitch", "yoga_lawn")


def doors_of(layout: Layout) -> dict[str, Spot]:
    return {
        site.id: Spot(id=site.id, place=site.id, use="view", at=site.door, facing=site.facing)
        for site in layout.sites
    }


def bearing(start: Position, towards: Position) -> float:
    return round(math.degrees(math.atan2(towards[0] - start[0], towards[1] - start[1])))


def is_reachable(routes: Routes, at: Position) -> bool:
    return routes.guide(at, routes.layout.spots[0].at) is not None


@cache
def standing_room(routes: Routes) -> list[Position]:
    """Open ground that is in nobody's way, for when the layout's own spots run out."""
    layout, found = routes.layout, list[Position]()
    stops = [spot.at for spot in (*layout.spots, *doors_of(layout).values())]
    lanes = [(a, b) for lane in layout.lanes for a, b in pairwise(lane.points)]
    playgrounds = [place for place in layout.places if place.id in PLAYGROUNDS]
    steps = int(layout.radius / GRID)
    for column, row in product(range(-steps, steps + 1), repeat=2):
        at = round(column * GRID, 2), round(row * GRID, 2)
        is_good = (
            routes.ground.room(*at) >= STANDING_ROOM
            and all(math.dist(at, other) >= STANDING_APART for other in reversed(found))
            and all(math.dist(at, stop) >= STANDING_APART for stop in stops)
            and all(from_circle(place, *at) > 0 for place in playgrounds)
            and all(from_segment(a, b, 0, *at) >= OFF_THE_LANE for a, b in lanes)
        )
        if is_good and is_reachable(routes, at):
            found.append(at)
    return found


class Spots:
    def __init__(self, routes: Routes) -> None:
        self.routes = routes
        self.doors = doors_of(routes.layout)
        self.named = {spot.id: spot for spot in routes.layout.spots}
        self._claims: dict[str, Spot] = {}

    def claim(self, actor: str, spot: Spot | None) -> None:
        self._claims.pop(actor, None)
        if spot is not None:
            self._claims[actor] = spot

    def of(self, actor: str) -> Spot | None:
        return self._claims.get(actor)

    def is_free(self, actor: str, spot: Spot) -> bool:
        others = (claimed for other, claimed in self._claims.items() if other != actor)
        return all(math.dist(spot.at, other.at) >= APART for other in others)

    def is_out_of_the_way(self, spot: Spot) -> bool:
        """Whether someone small could stand there without taking another's place or lane."""
        stops = (*self.named.values(), *self.doors.values())
        lanes = (pair for lane in self.routes.layout.lanes for pair in pairwise(lane.points))
        return (
            self.routes.ground.room(*spot.at) >= 0.45
            and all(math.dist(spot.at, stop.at) >= APART for stop in stops)
            and all(from_segment(a, b, 0, *spot.at) >= 0.6 for a, b in lanes)
        )

    def first_free(self, actor: str, spots: Iterable[Spot]) -> Spot | None:
        return next((spot for spot in spots if self.is_free(actor, spot)), None)

    def used_for(self, use: Use) -> list[Spot]:
        return [spot for spot in self.named.values() if spot.use == use]

    def for_leisure(self, actor: str, use: Use, choice: float) -> Spot | None:
        spots = self.used_for(use)
        first = int(choice * len(spots))
        return self.first_free(actor, spots[first:] + spots[:first])

    def at_site(self, site: str) -> list[Spot]:
        return [spot for spot in self.used_for("work") if spot.place == site]

    def near(self, actor: str, wanted: list[Spot], centre: Spot) -> Spot | None:
        """One of the wanted spots, or else the nearest standing room. Whoever has one keeps it."""
        own = [spot for spot in wanted if spot == self.of(actor)]
        return self.first_free(actor, own + wanted) or self.first_free(actor, self.around(centre))

    def around(self, centre: Spot) -> Iterator[Spot]:
        for at in sorted(standing_room(self.routes), key=lambda at: math.dist(at, centre.at)):
            facing = bearing(at, ahead(centre.at, centre.facing, 6))
            yield Spot(id=f"standing {at}", place=centre.place, use="view", at=at, facing=facing)

    def for_work(self, actor: str, site: str, is_robot: bool) -> Spot | None:
        # The first is always left for the resident who works there.
        return self.near(actor, self.at_site(site)[is_robot:], self.doors[site])
