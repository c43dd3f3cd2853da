"""Where everyone will be, read from the cues."""

import json
import math
from collections.abc import Sequence
from functools import cache

import numpy as np

from director.scene import Body
from village_server import files
from village_server.stage.cues import Effect, Stay, Walk
from village_server.stage.reservations import TICK

Row = tuple[float, float, float, float, float, float]
# The tube and its canopy, as the page draws them: low down, and at their highest.
PARCEL_LOW, PARCEL_ALOFT = 2.6, 5.0
CAUGHT = 1.1
SITS_LOWER = 0.15  # As a share of the height.


@cache
def heights() -> dict[str, float]:
    models = json.loads(files.CAST.read_bytes())["models"].values()
    return {look: model["height"] for model in models for look in model["looks"]}


def body_of(cues: Sequence[Walk | Stay], now: float) -> Body:
    """`cues` are one actor's unfinished ones, in order."""
    first, last = cues[0], cues[-1]
    begins = max(round(first.start / TICK), math.floor(now / TICK))
    ends = round((last.start + TICK if last.end is None else last.end) / TICK)
    rows = []
    for tick in range(begins, max(begins, ends) + 1):
        cue = next((cue for cue in reversed(cues) if round(cue.start / TICK) <= tick), first)
        rows.append(_row(cue, tick - round(cue.start / TICK)))
    enters = first.start if isinstance(first, Walk) and first.enters else -math.inf
    leaves = last.end if isinstance(last, Walk) and last.leaves and last.end else math.inf
    return Body(np.array(rows), begins * TICK, TICK, enters, leaves)


def _row(cue: Walk | Stay, steps: int) -> Row:
    height = heights()[cue.look]
    if isinstance(cue, Stay):
        x, y, z = (cue.seat if steps > 0 else cue.hop_from) or cue.at
        y -= SITS_LOWER * height if cue.activity in ("sit", "cry", "sleep") else 0
        if cue.faces_viewer and not cue.seat:
            return x, y, z, 0, 0, height
        facing = math.radians(cue.facing)
        return x, y, z, math.sin(facing), math.cos(facing), height
    # On each beat, the spline is midway between two of its points.
    steps = min(max(steps, 0), len(cue.points) - 2)
    before, after = cue.points[steps : steps + 2]
    x, y, z = ((a + b) / 2 for a, b in zip(before, after, strict=True))
    across, along = after[0] - before[0], after[2] - before[2]
    facing = math.atan2(across, along) if across or along else math.radians(cue.heading)
    return x, y, z, math.sin(facing), math.cos(facing), height


def parcel_of(parachute: Effect) -> Body:
    """It ends on the ground and as tall as its catcher, so that the lens ends on the catch."""
    steps = round(parachute.beats[0] / TICK)
    aloft = np.linspace(1, 0, steps + 1)
    high, low = np.array(parachute.at), np.array(parachute.to)
    feet = low + (high - low) * (aloft * (0.6 + 0.4 * aloft))[:, None]
    sizes = np.interp(aloft, (0, 0.12, 0.22, 0.6), (CAUGHT, PARCEL_LOW * 0.75, 3.2, PARCEL_ALOFT))
    feet[:, 1] -= 0.55 + 0.5 * np.minimum(4 * aloft, 1)
    # It drifts in from before the catcher's face, so that is the side to be on.
    drift = (high - low)[::2]
    gazes = np.tile(drift / np.linalg.norm(drift), (len(aloft), 1))
    track = np.column_stack([feet, gazes, sizes])
    return Body(track, parachute.start, TICK, is_solid=False)
