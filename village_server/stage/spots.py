"""Who has claimed which spot, and the choice of a free one."""

import math
from collections.abc import Iterable

from village_server.stage.layout import Layout, Spot, Use


class Spots:
    def __init__(self, layout: Layout) -> None:
        self._spots = layout.spots
        self._claims: dict[str, str] = {}  # Each actor's spot.
        self.doors = {
            site.id: Spot(id=site.id, place=site.id, use="view", at=site.door, facing=site.facing)
            for site in layout.sites
        }

    def claim(self, actor: str, spot: Spot | None) -> None:
        self._claims.pop(actor, None)
        if spot is not None:
            self._claims[actor] = spot.id

    def _first_free(self, actor: str, spots: Iterable[Spot]) -> Spot | None:
        taken = {spot for other, spot in self._claims.items() if other != actor}
        return next((spot for spot in spots if spot.id not in taken), None)

    def for_leisure(self, actor: str, use: Use, choice: float) -> Spot | None:
        spots = [spot for spot in self._spots if spot.use == use]
        first = int(choice * len(spots))
        return self._first_free(actor, spots[first:] + spots[:first])

    def for_work(self, actor: str, site: str, is_robot: bool) -> Spot | None:
        """A spot at the site, or else the nearest standing room. Whoever has one keeps it."""
        at_site = [spot for spot in self._spots if spot.use == "work" and spot.place == site]
        standing = [spot for spot in self._spots if spot.use in ("view", "crew", "crier")]
        standing.sort(key=lambda spot: math.dist(spot.at, self.doors[site].at))
        # The first is always left for the resident who works there.
        spots = at_site[1:] + standing if is_robot else at_site + standing
        held = [
            spot for spot in (spots if is_robot else at_site) if spot.id == self._claims.get(actor)
        ]
        return self._first_free(actor, held + spots)
