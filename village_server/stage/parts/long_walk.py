"""The long walk: Chesterfield keeps beside the cart while a parity check or scrub runs."""

import math
from functools import cache
from itertools import product

from village_server.stage.backstage import Backstage, character
from village_server.stage.layout import Spot
from village_server.stage.routes import Routes, ahead, resample
from village_server.stage.steps import Sign, Step, Steps, Wish

WALKER = "chesterfield"
STOPS = 25  # He catches up with the cart this many times on the way.
CART_MARGIN = 0.7  # The cart's middle stays this far from the track's ends.
# Metres inland of the rails, past the lamps, and along them. The nearest are tried first.
BESIDE = sorted(
    product((1.4, 1.8, 2.2, 2.6), (0, -0.6, 0.6, -1.2, 1.2, -1.8, -2.4)),
    key=lambda at: math.hypot(*at),
)


@cache
def _stop(routes: Routes, number: int) -> Spot:
    track, margin = resample(routes.layout.railway, 0.1), round(CART_MARGIN / 0.1)
    index = margin + round(number / STOPS * (len(track) - 1 - 2 * margin))
    (x0, z0), (x1, z1) = track[index - 3], track[index + 3]
    heading = round(math.degrees(math.atan2(x1 - x0, z1 - z0)))
    for inland, along in BESIDE:
        x, z = ahead(ahead(track[index], heading + 90, inland), heading, along)
        at = round(x, 2), round(z, 2)
        if routes.ground.room(*at) > 0.5 and routes.guide(at, routes.layout.spots[0].at):
            return Spot(id="railway", place="railway", use="work", at=at, facing=heading - 50)
    return _stop(routes, number - 1)


def long_walk(backstage: Backstage) -> Wish | None:
    running = [array for _, array in sorted(backstage.facts["storage"].items()) if array.running]
    if not running:
        return None
    array, now, tortoise = running[0], backstage.now, character("chesterfield")
    stop = math.floor((array.percent or 0) / 100 * STOPS)
    is_dozing = tortoise.is_asleep(now.hour)

    def steps() -> Steps:
        beside = _stop(backstage.spots.routes, stop)
        spot = backstage.spots.near(WALKER, [beside], beside)
        yield Step("sleep" if is_dozing else tortoise.work, spot)

    sign = Sign("storage", array.id, array.name, "working", len(running) - 1)
    next_half_hour = (1_800 - now.local % 1_800) / now.calendar_rate
    return Wish(("long walk", "dozing" if is_dozing else stop), steps, sign, next_half_hour)
