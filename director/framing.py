"""Frame: where the lens should be for the whole of a hold, out of a ring of poses."""

import math
import random
from functools import cache
from typing import NamedTuple

import numpy as np

from director import composition, sight
from director.composition import THREE_QUARTERS
from director.scene import HEAD, HEIGHT, Array, Scene, heads_of
from director.sequences import Setup, Size
from director.shots import (
    COLUMNS,
    DEPTH,
    EYE,
    FLANK,
    FOCUS,
    LEAD,
    PAN,
    TALL,
    TILT,
    TIME,
    WIDE,
    shortest,
)
from director.space import Space
from director.subject import Subject

BEARINGS = np.linspace(0, math.tau, 20, endpoint=False)
# Sight is dear, so poses are tried in order of looks until none could do better.
SHORTLIST, MOST_TRIED = 24, 144
GOOD_ENOUGH = 0.5  # Of what the next pose would score with nothing at all in its way.
DRIFT, PUSH = math.radians(9), 0.08  # Over a hold, so that no picture is quite still.
HALF_A_HEAD = 0.37  # With its ears, as a share of the height.


class Hold(NamedTuple):
    keys: Array
    quality: float  # From 0 to 1.


def frame(
    setup: Setup,
    subject: Subject,
    scene: Scene,
    space: Space,
    lens: Array | None,
    is_same_subject: bool,
    rng: random.Random,
) -> Hold:
    """`lens` is the key that the camera comes from."""
    size, count = setup.size, len(subject.times)
    progress = np.arange(count) / (count - 1) - 0.5
    drift, push = rng.choice([(DRIFT, 0.0), (-DRIFT, 0.0), (DRIFT / 3, PUSH), (-DRIFT / 3, PUSH)])
    # Each way round is a bearing for each key. The lens may also keep before a face that turns.
    ways = BEARINGS[:, None] + (rng.uniform(0, BEARINGS[1]) + drift * progress)
    if setup.may_circle and np.ptp(turns := subject.turns()) > THREE_QUARTERS:
        ways = np.concatenate([ways, ways + (turns - turns.mean())])
    away = size.tall / 2 / math.tan(math.radians(size.lens / 2)) * subject.heights
    climbs, nearness = _stands(size)
    looks = composition.of_ways(setup, subject, scene, ways)[:, None]
    looks = looks * composition.of_stands(size, climbs, nearness, float(away[-1]))
    if lens is not None:
        looks *= composition.continuity(
            subject, lens, ways[:, :1], away[0] * nearness, is_same_subject
        )

    away = away * (1 - push * progress)
    # The lens looks down on what is aloft, and levels out as that sinks and shrinks.
    steepness = subject.heights / subject.heights.max()
    crowd = crowd_round(setup, subject, scene, float(away.max()) * max(size.ranges))
    levels = subject.rows[:, 1] + HEAD * subject.heights
    looks = looks.ravel()
    order = np.argsort(-looks)
    best, best_eyes = -1.0, subject.aims
    for first in range(0, MOST_TRIED, SHORTLIST):
        tried = order[first : first + SHORTLIST]
        if not len(tried) or looks[tried[0]] * GOOD_ENOUGH <= best:
            break
        way, stand = np.divmod(tried, len(climbs))
        out = nearness[stand, None] * away
        eyes = subject.eyes(ways[way], out, levels + out * climbs[stand, None] * steepness)
        scores = view_of(setup, subject, space, eyes, crowd) * looks[tried]
        index = int(scores.argmax())
        if scores[index] > best:
            best, best_eyes = float(scores[index]), eyes[index]
    return Hold(keys_for(setup, subject, best_eyes, push * progress), best)


@cache
def _stands(size: Size) -> list[Array]:
    return [axis.ravel() for axis in np.meshgrid(size.climbs, size.ranges)]


def crowd_round(setup: Setup, subject: Subject, scene: Scene, away: float) -> Array:
    middle = subject.aims[len(subject.aims) // 2]
    reach = away + 1.5 + math.dist(subject.aims[0], subject.aims[-1]) / 2
    return sight.crowd_near(scene, middle, reach, subject.times, [setup.anchor])


def view_of(setup: Setup, subject: Subject, space: Space, eyes: Array, crowd: Array) -> Array:
    if setup.subject is None:
        # A view is of the place, so only the lens's own half of the way must be open.
        halfway = (subject.aims + eyes) / 2
        return sight.look(space, eyes, halfway, crowd).quality()
    return sight.look(space, eyes, heads_of(subject.rows), crowd).quality(
        setup.listener is not None
    )


def keys_for(setup: Setup, subject: Subject, eyes: Array, pushed: Array) -> Array:
    x, y, z = (subject.aims - eyes).T
    keys = np.zeros((len(eyes), COLUMNS))
    keys[:, TIME], keys[:, EYE] = subject.times, eyes
    pans = np.arctan2(x, z)
    keys[:, PAN] = pans[0]
    keys[1:, PAN] += shortest(pans[1:] - pans[:-1]).cumsum()
    keys[:, TILT] = np.arctan2(y, np.hypot(x, z))
    keys[:, FOCUS] = np.sqrt(x * x + y * y + z * z)
    halved = (1 - pushed) / 2 / keys[:, FOCUS]
    keys[:, WIDE] = 2 * np.arctan(subject.widths * halved)
    keys[:, TALL] = 2 * np.arctan(setup.size.tall * subject.heights * halved)
    keys[:, DEPTH] = setup.size.depth * subject.heights
    # Room is left where the subject looks.
    gaze_x, gaze_z = subject.gazes.sum(axis=0) / len(keys)
    looks_right = gaze_z * math.sin(pans[0]) - gaze_x * math.cos(pans[0])
    keys[:, LEAD] = 0 if setup.group or not setup.subject else min(1, max(-1, 2.2 * looks_right))
    if subject.listener is not None:
        _leave_out(subject.listener, subject, keys)
    return keys


def _leave_out(listener: Array, subject: Subject, keys: Array) -> None:
    """A single's edge goes between the two heads, and not through the listener's face."""
    x, _, z = (listener[:, :3] - keys[:, EYE]).T
    to_the_left = shortest(np.arctan2(x, z) - keys[:, PAN])
    gap = np.abs(to_the_left) - np.arctan2(HALF_A_HEAD * listener[:, HEIGHT], np.hypot(x, z))
    own = np.arctan2(HALF_A_HEAD * subject.heights, keys[:, FOCUS])
    keys[:, WIDE] = 2 * np.clip(gap, own, 2 * own)
    keys[:, LEAD], keys[:, FLANK] = 0, -np.sign(to_the_left[0])
