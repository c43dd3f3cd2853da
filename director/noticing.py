"""Now and then, someone with nothing to do sees the lens."""

import math
import random

from director.scene import GAZE, Array, Body, Event
from director.shots import PAN, TIME, Notice

APART = 41.0  # A second to spare, since a page may hear of one late.
SEES_AFTER = 1.2
HOP_CHANCE = 0.35
FURTHEST_TURN = math.radians(65)


class Noticing:
    def __init__(self, now: float) -> None:
        self._last = now  # The director before this one may only just have had a wave.

    def is_allowed(self, now: float) -> bool:
        return now >= self._last + APART

    def consider(self, event: Event, body: Body, lens: Array, rng: random.Random) -> Notice | None:
        """`lens` is the key at which the camera settles."""
        at = float(lens[TIME]) + SEES_AFTER
        x, z = body.row(at)[GAZE]
        towards_lens = -x * math.sin(lens[PAN]) - z * math.cos(lens[PAN])
        if event.kind != "idle" or not self.is_allowed(at):
            return None
        if towards_lens < math.cos(FURTHEST_TURN):
            return None
        self._last = at
        return Notice(at, rng.random() < HOP_CHANCE)
