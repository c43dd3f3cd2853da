"""What every part can see: the facts, the time, the spots, and the others."""

import random
from collections.abc import Mapping
from typing import Any, NamedTuple, Protocol, get_args

from village_server.clock import Now
from village_server.facts.views import State, Table, View
from village_server.stage.cast import Character, the_cast
from village_server.stage.cues import Look
from village_server.stage.layout import Layout, Point, Spot
from village_server.stage.routes import Routes, ahead
from village_server.stage.spots import Spots
from village_server.stage.steps import Item, Wish


class Backstage:
    def __init__(self, state: State, routes: Routes, seed: int, now: Now) -> None:
        self.layout: Layout = routes.layout
        self.spots = Spots(routes)
        self.seed, self.now = seed, now
        self.facts: dict[Table, dict[str, Any]] = {
            table: {item.id: item for item in getattr(state, table)} for table in get_args(Table)
        }
        self.cheering_until = 0.0  # Stage time.
        self.is_filmed = False
        self.ringside: list[Spot] = []  # Where a crowd is to gather, while there is a call for one.
        self.stirred: dict[str, list[Item]] = {}  # Who must think again, and what each has to say.

    def stir(self, *actors: str) -> None:
        for actor in actors:
            self.stirred.setdefault(actor, [])

    def tell(self, item: Item | None) -> None:
        if item is not None:
            self.stirred.setdefault(item.actor, []).append(item)

    def chance(self, *about: object) -> random.Random:
        return random.Random(f"{self.seed} {about}")

    def point(self, spot: Spot, forward: float = 0.0, up: float = 0.0) -> Point:
        """A point in front of and above whoever stands at a spot."""
        x, z = ahead(spot.at, spot.facing, forward)
        return round(x, 2), round(self.layout.height(*spot.at) + up, 2), round(z, 2)


def character(look: Look) -> Character:
    return the_cast().cast[look]


class Call(NamedTuple):
    """Who a company wants on stage, the most wanted first."""

    looks: Mapping[str, Look]
    seconds: float = float("inf")  # After which that may differ with no news.


class Company(Protocol):
    """Actors of one kind. A new kind is one module in `parts/`, registered in `stage.py`."""

    @property
    def most(self) -> int:
        """On stage at once. These add up to `limits.ACTORS`."""

    @property
    def site(self) -> str | None:
        """Where they come in, and where those without room are counted."""

    def notice(self, table: Table, old: View | None, new: View | None) -> bool:
        """Stir whoever a change concerns. Gives whether the call may now differ."""

    def call(self) -> Call: ...

    def wish(self, actor: str) -> Wish: ...
