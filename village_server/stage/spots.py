"""Who has claimed which spot, and the choice of a free one."""

import math
from collections.abc import Iterable, Iterator

from village_server.stage.layout import Layout, Spot, Use
from village_server.stage.routes import Routes

APART = 0.85  # Two bodies and the margin between them.
MOST_SHUNNED = 6


def doors_of(layout: Layout) -> dict[str, Spot]:
    return {
        site.id: Spot(id=site.id, place=site.id, use="view", at=site.door, facing=site.facing)
        for site in layout.sites
    }


class Spots:
    def __init__(self, routes: Routes) -> None:
        self.routes = routes
        self.doors = doors_of(routes.layout)
        self.named = {spot.id: spot for spot in routes.layout.spots}
        self._claims: dict[str, Spot] = {}
        self._shunned: dict[str, list[Spot]] = {}

    def claim(self, actor: str, spot: Spot | None) -> None:
        self._claims.pop(actor, None)
        self._shunned.pop(actor, None)
        if spot is not None:
            self._claims[actor] = spot

    def shun(self, actor: str, spot: Spot) -> None:
        """Offer an actor other spots than one that it cannot get to, until it has claimed one."""
        self._shunned[actor] = [*self._shunned.get(actor, []), spot][-MOST_SHUNNED:]

    def of(self, actor: str) -> Spot | None:
        return self._claims.get(actor)

    def on(self, spot: Spot) -> Iterator[str]:
        """Whoever has claimed it, or a place too near it."""
        return (who for who, own in self._claims.items() if math.dist(spot.at, own.at) < APART)

    def is_free(self, actor: str, spot: Spot) -> bool:
        return all(other == actor for other in self.on(spot))

    def first_free(self, actor: str, spots: Iterable[Spot]) -> Spot | None:
        offered = (spot for spot in spots if spot not in self._shunned.get(actor, ()))
        return next((spot for spot in offered if self.is_free(actor, spot)), None)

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

    def around(self, centre: Spot) -> list[Spot]:
        """The layout's standing room, nearest first."""
        return sorted(self.used_for("stand"), key=lambda spot: math.dist(spot.at, centre.at))

    def for_work(self, actor: str, site: str, is_robot: bool) -> Spot | None:
        # The first is always left for the resident who works there.
        return self.near(actor, self.at_site(site)[is_robot:], self.doors[site])
