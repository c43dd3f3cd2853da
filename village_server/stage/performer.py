"""Takes one actor through the steps of its wish."""

import math
from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from itertools import chain

from village_server.stage.bodies import LEAD, Bodies, Body, Way
from village_server.stage.book import Book
from village_server.stage.cues import Effect
from village_server.stage.layout import Point, Spot
from village_server.stage.spots import Spots
from village_server.stage.steps import Item, Step, Steps, Wish

RETRY = 0.4
CHOOSES_AGAIN_AFTER = 1.5
# The next step is planned this long before the last one ends, so that it follows without a gap.
NOTICE = LEAD + 0.05
OF_THE_STAGE = "stage"  # Owns the effects that outlast their actors.


@dataclass(slots=True)
class Actor:
    body: Body
    think_at: float
    door: Spot | None  # Where it comes in. None is wherever its first step is.
    key: Hashable = None
    steps: Steps = field(default_factory=lambda: iter(()))
    waiting: Step | None = None  # Taken from the steps, with no way found for it yet.
    held_up_since: float | None = None
    spot: Spot | None = None  # None until it is on stage.
    way_back: tuple[Point, ...] = ()
    arrives: float = 0.0
    ends: float = math.inf
    is_leaving: bool = False
    line: Item | None = None  # For its arrival.

    def next_cue(self, now: float) -> float:
        if self.waiting is not None:
            return now + RETRY
        return self.arrives if self.line or self.is_leaving else self.ends - NOTICE


class Performer:
    def __init__(self, bodies: Bodies, book: Book, spots: Spots) -> None:
        self._bodies, self._book, self._spots = bodies, book, spots

    def open_with(self, actor: Actor, wish: Wish, now: float) -> None:
        """Put an actor in the middle of its wish."""
        steps = wish.steps()
        step = next((step for step in steps if not step.is_prelude), None)
        if step is None or step.spot is None or step.activity is None:
            return
        actor.key, actor.steps = wish.key, steps
        actor.body = replace(actor.body, look=wish.look or actor.body.look)
        self._bodies.place(actor.body, step.spot, step.activity, now)
        self._begin(actor, step._replace(says=None), step.spot, now, now)

    def follow(self, actor: Actor, wish: Wish, now: float) -> bool:
        """Start whatever step is due. Gives whether that took planning."""
        is_new = wish.key != actor.key
        if is_new:
            self._drop_everything(actor, wish, now)
        if actor.waiting is None and now >= actor.ends - NOTICE:
            actor.waiting = next(actor.steps, None)
            if actor.waiting is None:
                actor.ends = math.inf
        if actor.waiting is None:
            return False
        if self._start(actor, actor.waiting, now):
            actor.waiting = actor.held_up_since = None
        elif actor.held_up_since is None or is_new:
            actor.held_up_since = actor.held_up_since or now
            if actor.spot is not None and not actor.is_leaving:
                # Whoever cannot get away just yet must at least not go on working.
                self._bodies.send(actor.body, actor.spot, "idle", now)
        elif now > actor.held_up_since + CHOOSES_AGAIN_AFTER and actor.waiting.spot:
            self._spots.shun(actor.body.id, actor.waiting.spot)
            actor.key = None
        return True

    def _drop_everything(self, actor: Actor, wish: Wish, now: float) -> None:
        actor.key, actor.steps = wish.key, wish.steps()
        if actor.way_back:
            down = Step("idle", seconds=0, gait="flap", ride=actor.way_back)
            actor.steps = chain([down], actor.steps)
        actor.body = replace(actor.body, look=wish.look or actor.body.look)
        actor.waiting, actor.line, actor.ends = None, None, now
        self._book.cut(actor.body.id, "effect", now)

    def _start(self, actor: Actor, step: Step, now: float) -> bool:
        spot, body = step.spot or actor.spot, actor.body
        if spot is None or not self._spots.is_free(body.id, spot):
            actor.key = None  # It chooses again.
            return False
        way = Way(step.gait, step.faces_viewer)
        if step.ride:
            arrives = self._bodies.ride(body, spot, step.ride, step.activity or "idle", now, way)
            self._begin(actor, step, spot, now, arrives)
            return True
        sent = self._bodies.send(body, spot, step.activity, now, actor.door or spot, way)
        if sent is not None:
            self._begin(actor, step, spot, now, sent)
        return sent is not None

    def _begin(self, actor: Actor, step: Step, spot: Spot, now: float, arrives: float) -> None:
        actor.spot, actor.line, actor.way_back = spot, step.says, step.way_back
        actor.arrives, actor.ends = arrives, arrives + step.seconds
        actor.is_leaving = step.activity is None
        self._spots.claim(actor.body.id, None if actor.is_leaving else spot)
        for prop in step.props:
            start = round((now + LEAD if prop.on_the_way else arrives) + prop.delay, 3)
            self._book.issue(
                Effect,
                OF_THE_STAGE if prop.outlasts else actor.body.id,
                now,
                start=start,
                end=None if prop.seconds is None else round(start + prop.seconds, 3),
                name=prop.name,
                at=prop.at,
                to=prop.to,
                beats=list(prop.beats),
            )
