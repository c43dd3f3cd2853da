"""How each pastime goes. One that is not here is simply done at its spot."""

import json
import math
import random
from collections.abc import Callable
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from village_server import files
from village_server.stage.backstage import Backstage, character
from village_server.stage.cast import Turn, the_cast
from village_server.stage.layout import Point, Spot
from village_server.stage.routes import ahead
from village_server.stage.steps import Prop, Step, Steps, remark
from village_server.vocabulary import Resident

# Seconds. The first two are those of the clip.
THROW, BOULE_LEAVES_PAW, FISHING = 4.0, 1.62, 60.0
BOULE_ROLLS = 2.6
TOW_SPEED, DESCENT_SPEED = 0.5, 1.5  # Metres a tick.


class Outing(NamedTuple):
    backstage: Backstage
    who: Resident
    spot: Spot
    rng: random.Random

    def elsewhere(self, beyond: float) -> Spot | None:
        """A free place to stand, the nearest of those some way off."""
        spots = self.backstage.spots
        far = [s for s in spots.used_for("view") if math.dist(s.at, self.spot.at) > beyond]
        return spots.first_free(self.who, sorted(far, key=lambda s: math.dist(s.at, self.spot.at)))


def _boule(outing: Outing) -> Steps:
    backstage, _, spot, rng = outing
    pitch = next(place for place in backstage.layout.places if place.id == spot.place)
    while True:
        along, across = rng.uniform(-0.9, 0.25), rng.uniform(-0.5, 0.5)
        rest = round(pitch.at[0] + along, 2), 0.0, round(pitch.at[1] + across, 2)
        watching = 0.4 * rng.randint(12, 25)
        paw, lies = backstage.point(spot, 0.35, 0.45), THROW + watching
        boule = Prop("boule", lies, paw, rest, (BOULE_ROLLS,), delay=BOULE_LEAVES_PAW)
        yield Step("boule", spot, THROW, props=(boule,))
        yield Step("idle", seconds=0.8)
        is_close = math.hypot(along - 0.25, across) < 0.5
        yield Step("cheer" if is_close else "head_shake", seconds=2.0)
        yield Step("idle", seconds=watching)


def _fishing(outing: Outing) -> Steps:
    backstage, _, spot, rng = outing
    nearest = min(backstage.layout.ponds, key=lambda p: math.dist(p.at, spot.at) - p.radius)
    casts = (ahead(spot.at, spot.facing, 1.6 + 0.3 * number) for number in range(8))
    on_water = (at for at in casts if math.dist(at, nearest.at) < nearest.radius - 0.5)
    x, z = next(on_water, nearest.at)
    water = round(x, 2), backstage.layout.water_level, round(z, 2)
    while True:
        dips = tuple(accumulate(rng.randint(6, 14) for _ in range(4)))
        rod = backstage.point(spot, 0.9, 1.1)
        yield Step("fish", spot, FISHING, props=(Prop("float", FISHING, rod, water, dips),))


@cache
def _piste() -> list[Point]:
    """From its foot to its top, over the rock as it was built."""
    return [(x, y, z) for x, y, z in json.loads(files.PISTE.read_bytes())]


def _paced(points: list[Point], stride: float) -> list[Point]:
    kept = [points[0]]
    for point in points[1:-1]:
        if math.dist(point, kept[-1]) >= stride:
            kept.append(point)
    return [*kept, points[-1]]


def _snowboard(outing: Outing) -> Steps:
    slope = [outing.backstage.point(outing.spot), *_piste()]
    run = (*_paced(slope, TOW_SPEED), slope[-1], slope[-1], *_paced(slope[::-1], DESCENT_SPEED))
    yield Step("idle", outing.spot, 1.2)
    while True:
        yield Step("cheer", seconds=2.4, gait="snowboard", ride=run)
        yield Step("idle", seconds=0.4 * outing.rng.randint(5, 15))


def _theft(outing: Outing) -> Steps:
    backstage, who, spot, _ = outing
    yield Step("head_shake", spot, 2.4)  # Is anybody looking?
    stalls = (prop for prop in backstage.layout.props if prop.kind == "stall")
    x, z = min(stalls, key=lambda stall: math.dist(stall.at, spot.at)).at
    snack = Prop("snack", 1.2, (x, 0.9, z), backstage.point(spot, 0.3, 0.6))
    yield Step("catch", seconds=1.6, props=(snack,), says=remark(who, "theft"))
    yield Step("eat", outing.elsewhere(beyond=7), gait="run")


def _cry(outing: Outing) -> Steps:
    yield Step("sit", outing.spot, 6.0)
    yield Step("cry", seconds=24.0, says=remark(outing.who, "cry"))
    yield Step("sit")


def _detour(outing: Outing) -> Steps:
    yield Step("idle", outing.elsewhere(beyond=6), 0.4)
    yield Step("idle", seconds=2.0, says=remark(outing.who, "detour"))
    spots = outing.backstage.spots
    bench = spots.for_leisure(outing.who, "seat", outing.rng.random())
    yield Step("sit", bench) if bench else Step("idle")


ROUTINES: dict[str, Callable[[Outing], Steps]] = {
    "boule": _boule,
    "fishing": _fishing,
    "snowboard": _snowboard,
    "theft": _theft,
    "cry": _cry,
    "detour": _detour,
}


def spend(backstage: Backstage, who: Resident, turn: Turn) -> Steps:
    name, spots = turn.pastime or "", backstage.spots
    pastime = the_cast().pastimes[name]
    spot = spots.for_leisure(who, pastime.use, turn.choice)
    if spot is None:
        home = spots.doors[character(who).home]
        yield Step("idle", spots.for_leisure(who, "view", turn.choice) or home)
    elif name in ROUTINES:
        yield from ROUTINES[name](Outing(backstage, who, spot, backstage.chance(who, turn.choice)))
    else:
        yield Step(pastime.activity, spot)
