"""What parts are written in: a wish is a run of steps, each a place and a thing to do there."""

import math
from collections.abc import Callable, Hashable, Iterator
from typing import NamedTuple

from village_server.stage.cues import Activity, Concern, EffectName, Look, Mark, Tone
from village_server.stage.layout import Point, Spot

NOWHERE = (0.0, 0.0, 0.0)


class Item(NamedTuple):
    """Something to say."""

    actor: str
    subject: str
    template: str  # The plain fact, with {} for the subject.
    occasion: str  # Of the remark that follows, in the speaker's line file.
    tone: Tone

    @property
    def fact(self) -> str:
        return self.template.format(self.subject)


def remark(actor: str, occasion: str) -> Item:
    return Item(actor, "", "", occasion, "chat")


class Prop(NamedTuple):
    """An effect that goes with a step, from its arrival until the actor's wish changes."""

    name: EffectName
    seconds: float | None = None
    at: Point = NOWHERE
    to: Point = NOWHERE
    beats: tuple[float, ...] = ()
    delay: float = 0.0
    on_the_way: bool = False  # It starts as the actor sets out instead,
    outlasts: bool = False  # or goes on whatever becomes of the actor.


class Step(NamedTuple):
    activity: Activity | None  # None leaves the stage from the spot.
    spot: Spot | None = None  # None is where the actor is, or is going.
    seconds: float = math.inf  # From its arrival.
    gait: Activity = "walk"
    ride: tuple[Point, ...] = ()  # A way off the ground instead of a walk, a point each tick,
    way_back: tuple[Point, ...] = ()  # and the way down, if it ends aloft.
    props: tuple[Prop, ...] = ()
    says: Item | None = None  # On arrival.
    faces_viewer: bool = False
    is_prelude: bool = False  # It is left out when the stage opens in the middle of the wish.


Steps = Iterator[Step]


class Sign(NamedTuple):
    """What a badge says."""

    table: Concern
    item: str
    name: str
    mark: Mark
    more: int = 0


class Wish(NamedTuple):
    key: Hashable  # While this stays the same, the steps carry on.
    steps: Callable[[], Steps]  # Run lazily, so that each step chooses its spot in its own time.
    sign: Sign | None = None
    seconds: float = math.inf  # After which the wish may differ with no news.
    look: Look | None = None  # A change of hat.


def just(*steps: Step) -> Callable[[], Steps]:
    return lambda: iter(steps)
