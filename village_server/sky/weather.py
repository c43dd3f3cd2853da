"""Mist and drizzle, each from 0 to 1: pure functions of a seed and the time."""

import random

from village_server.sky.place import Place

HOUR, DAY = 3_600, 86_400
MISTY_MORNINGS = 0.5
# A drizzle falls only in the first half of a two-hour block, so no hour ever holds two.
DRIZZLE_BLOCK, DRIZZLE_CHANCE = 2 * HOUR, 0.4
DRIZZLE_SECONDS = (120, 240)
DRIZZLE_EASING = 30


def _rise(start: float, end: float, value: float) -> float:
    share = min(1.0, max(0.0, (value - start) / (end - start)))
    return share * share * (3 - 2 * share)


def mist_at(seed: int, place: Place, calendar: float, sun_altitude: float) -> float:
    """It gathers before dawn and burns off as the sun climbs, or by late morning if it does not."""
    day, seconds = divmod(calendar + place.longitude * 240, DAY)  # By the sun, not by the clock.
    if random.Random(f"{seed} mist {day}").random() >= MISTY_MORNINGS:
        return 0.0
    hour = seconds / HOUR
    gathered = _rise(1, 3, hour) * max(_rise(-16, -7, sun_altitude), _rise(6.5, 8, hour))
    return gathered * (1 - _rise(8, 22, sun_altitude)) * (1 - _rise(9.5, 11.5, hour))


def drizzle_at(seed: int, wall: float) -> float:
    """By the wall clock, so that it keeps a watchable length when the calendar races."""
    block, seconds = divmod(wall, DRIZZLE_BLOCK)
    rng = random.Random(f"{seed} drizzle {block}")
    if rng.random() >= DRIZZLE_CHANCE:
        return 0.0
    length = rng.uniform(*DRIZZLE_SECONDS)
    since = seconds - rng.uniform(0, HOUR - length)
    return _rise(0, DRIZZLE_EASING, since) * _rise(0, DRIZZLE_EASING, length - since)
