"""Reads the director's scene off a stage."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence

from director.scene import Body, Event, Scene
from director.sequences import SQUARE
from village_server.stage.cues import Badge, Cue, Effect, Sky, Stay, Walk
from village_server.stage.layout import island_layout
from village_server.stage.news import CRIER
from village_server.stage.stage import Stage
from village_server.world.filming import events, tracks

SQUARE_HEIGHT = 2.0  # A view of it is framed as if of someone this tall.


class Lookout:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._crier = next(actor for actor in stage.actors() if actor.body.id == CRIER)
        x, z = next(place.at for place in island_layout().places if place.id == SQUARE)
        self._square = Body.standing((x, 0, z), 0, SQUARE_HEIGHT, is_solid=False)
        self._tracks: dict[int, Body] = {}  # By the id of the last cue that each was read from.
        self._lasting: dict[str, Event] = {}  # Those that are to outlive their cues.

    def scene(self, now: float) -> Scene:
        cues = self._stage.book.unfinished(now)
        plans: defaultdict[str, list[Walk | Stay]] = defaultdict(list)
        for cue in cues:
            if cue.track == "body":
                plans[cue.actor].append(cue)
        bodies = self._bodies(plans, cues, now)
        told = self._told(cues, now)
        badges = {cue.actor: cue for cue in cues if isinstance(cue, Badge)}
        talking = self._stage.talk.on_foot
        for actor, plan in plans.items():
            event = events.going_on(plan[0], badges.get(actor))
            # Someone who waits for a friend is about to have something to do.
            told.append(event._replace(kind="pastime") if actor in talking else event)
        told += events.of_release(self._crier, cues, self._stage.cheering_until, now)
        told += events.of_talk(self._stage.talk)
        return Scene(bodies, told, _sun(cues, now))

    def _bodies(
        self, plans: dict[str, list[Walk | Stay]], cues: Sequence[Cue], now: float
    ) -> dict[str, Body]:
        known, self._tracks = self._tracks, {}
        bodies = {SQUARE: self._square}
        for actor, plan in plans.items():
            last = plan[-1].id
            bodies[actor] = self._tracks[last] = known.get(last) or tracks.body_of(plan, now)
        for cue in cues:
            if isinstance(cue, Effect) and cue.name == "parachute":
                parcel = known.get(cue.id) or tracks.parcel_of(cue)
                bodies[events.PARCEL] = self._tracks[cue.id] = parcel
        return bodies

    def _told(self, cues: Sequence[Cue], now: float) -> list[Event]:
        told = {id: event for id, event in self._lasting.items() if now < event.end}
        told |= {event.id: event for event in _cued(cues)}
        self._lasting = {id: e for id, e in told.items() if e.kind in ("trouble", "order")}
        return [_caught(event, now) for event in told.values()]


def _cued(cues: Sequence[Cue]) -> Iterator[Event]:
    yield from filter(None, (events.spoken(cue) for cue in cues if cue.kind == "say"))
    yield from filter(None, (events.staged(cue) for cue in cues if cue.kind == "effect"))


def _caught(event: Event, now: float) -> Event:
    """Once it has landed, an order is wherever its catcher is."""
    has_landed = event.kind == "order" and now >= event.turn
    return event._replace(subject=event.partners[0]) if has_landed else event


def _sun(cues: Sequence[Cue], now: float) -> tuple[float, float]:
    sky = next(cue for cue in cues if isinstance(cue, Sky))
    index = min(max(round((now - sky.start) / sky.step), 0), len(sky.keys) - 1)
    from_north, height = sky.keys[index].sun
    return math.radians(180 - from_north), math.radians(height)
