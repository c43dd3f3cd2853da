"""Frame: where the lens should be for the whole of a hold, out of a ring of poses."""

import math
import random
from functools import cache
from typing import NamedTuple

import numpy as np

from director import sight
from director.scene import FEET, GAZE, HEAD, HEIGHT, Array, Mask, Scene, heads_of
from director.sequences import Setup
from director.shots import (
    COLUMNS,
    DEPTH,
    EYE,
    FOCUS,
    LEAD,
    PAN,
    TALL,
    TILT,
    TIME,
    WIDE,
    eased,
    shortest,
)
from director.space import Space

KEY_EVERY = 0.6
BEARINGS = np.linspace(0, math.tau, 20, endpoint=False)
NEARER = (1.0, 0.66)  # A wider lens can stand nearer, where there is no room.
SHORTLIST = 20  # Sight is dear, so poses are tried in order of looks until none could do better.
SMALLEST = 0.95  # A chick is framed as if it were this tall, to keep the lens off the ground.
WIDEST_GROUP = 3.0
SMOOTHING = np.array([-0.5, 0.0, 0.5])  # Seconds either side, so that a zigzag is not followed.
THREE_QUARTERS = math.radians(24)
LEAST_NEW_ANGLE = math.radians(30)
DRIFT, PUSH = math.radians(9), 0.08  # Over a hold, so that no picture is quite still.
# To mend a hold the lens follows its subject more or less, and steps aside, up or in.
FOLLOWS = (1.0, 0.5, 0.0)
STEPS = ((0, 0, 0), (0.9, 0, 0), (-0.9, 0, 0), (1.9, 0.3, 0), (-1.9, 0.3, 0), (0, 1, 0))
STEPS_IN = ((0, 0.2, 1.3), (0, 2.2, 1))
MENDS_IN = 1.3


class Hold(NamedTuple):
    keys: Array
    quality: float  # From 0 to 1.


class Subject(NamedTuple):
    """What is to be in the picture, at each key's time."""

    times: Array
    rows: Array
    aims: Array
    heights: Array
    widths: Array
    gazes: Array


def subject_of(setup: Setup, scene: Scene, start: float, seconds: float) -> Subject:
    times = start + KEY_EVERY * np.arange(math.ceil(seconds / KEY_EVERY) + 2)
    around = (times + SMOOTHING[:, None]).ravel()  # The earliest is first.
    shape = len(SMOOTHING), len(times), -1
    here = scene.bodies[setup.anchor].row(times[-1])[FEET]
    others = (name for name in setup.group if name in scene.bodies)
    near = (n for n in others if math.dist(scene.bodies[n].row(start)[FEET], here) < WIDEST_GROUP)
    names = [setup.anchor, *near]
    tracks = np.array([scene.bodies[name].rows(around).reshape(shape) for name in names])
    smooth = tracks.sum(axis=1) / len(SMOOTHING)
    middle = smooth.sum(axis=0) / len(names)
    heights = np.maximum(smooth[..., HEIGHT].max(axis=0), SMALLEST)
    aims = middle[:, FEET].copy()
    aims[:, 1] += setup.size.centre * heights
    spread = np.hypot(smooth[..., 0] - middle[:, 0], smooth[..., 2] - middle[:, 2]).max(axis=0)
    widths = setup.size.wide * heights + 2 * spread
    return Subject(times, tracks[0, 1], aims, heights, widths, middle[:, GAZE])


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
    size = setup.size
    bearings, climbs, nearness = _ring(size.climbs)
    bearings = bearings + rng.uniform(0, BEARINGS[1])
    away = size.tall / 2 / math.tan(math.radians(size.lens / 2)) * subject.heights
    looks = _composition(setup, subject, scene, bearings)
    looks *= (1 - 0.75 * (climbs - size.climbs[0])) * (0.4 + 0.6 * nearness)
    if lens is not None:
        looks *= _continuity(subject, lens, bearings, away[0] * nearness, is_same_subject)

    progress = np.arange(len(subject.times)) / (len(subject.times) - 1) - 0.5
    drift, push = rng.choice([(DRIFT, 0.0), (-DRIFT, 0.0), (DRIFT / 3, PUSH), (-DRIFT / 3, PUSH)])
    away = away * (1 - push * progress)
    # The lens looks down on what is aloft, and levels out as that sinks and shrinks.
    steepness = subject.heights / subject.heights.max()
    crowd = _crowd(setup, subject, scene, float(away.max()))
    heads = heads_of(subject.rows)
    order = np.argsort(-looks)
    best, best_eyes = -1.0, heads
    for first in range(0, len(order), SHORTLIST):
        tried = order[first : first + SHORTLIST]
        if looks[tried[0]] * 0.6 <= best:
            break
        around, out = bearings[tried, None] + drift * progress, nearness[tried, None] * away
        eyes = np.empty((len(tried), len(progress), 3))
        eyes[..., 0] = subject.aims[:, 0] + out * np.sin(around)
        rise = out * climbs[tried, None] * steepness
        eyes[..., 1] = subject.rows[:, 1] + HEAD * subject.heights + rise
        eyes[..., 2] = subject.aims[:, 2] + out * np.cos(around)
        quality = _quality(setup, subject, space, eyes, crowd)
        scores = quality * looks[tried]
        index = int(scores.argmax())
        if scores[index] > best:
            best, best_eyes = float(scores[index]), eyes[index]
    return Hold(_keys(setup, subject, best_eyes, push * progress), best)


@cache
def _ring(climbs: tuple[float, ...]) -> list[Array]:
    return [axis.ravel() for axis in np.meshgrid(BEARINGS, climbs, NEARER)]


def mend(setup: Setup, subject: Subject, scene: Scene, space: Space, lens: Array) -> Hold:
    """Carry on from where the lens is, with no break, now that plans have changed."""
    ahead = np.array([math.sin(lens[PAN]), 0, math.cos(lens[PAN])])
    axes = np.array([[-ahead[2], 0, ahead[0]], [0, 1, 0], ahead])
    steps = np.array([*STEPS, *STEPS_IN], float)
    done = eased((subject.times - subject.times[0]) / MENDS_IN)
    followed = np.multiply.outer(FOLLOWS, subject.aims - subject.aims[0])
    stepped = (steps @ axes)[:, None] * done[:, None]
    eyes = (lens[EYE] + followed[:, None] + stepped).reshape(-1, len(done), 3)
    effort = np.tile(np.abs(steps).sum(axis=1), len(FOLLOWS))

    ranges = np.linalg.norm(eyes - subject.aims, axis=2)
    crowd = _crowd(setup, subject, scene, float(lens[FOCUS]) + 2)
    quality = _quality(setup, subject, space, eyes, crowd)
    # Nobody may walk into the lens, or shrink into the distance.
    quality *= np.exp(-4 * np.maximum(1.8 - ranges.min(axis=1), 0))
    steadiness = ranges.min(axis=1) / ranges.max(axis=1)
    index = int((quality * steadiness / (1 + 0.2 * effort)).argmax())
    keys = _keys(setup, subject, eyes[index], np.zeros(len(done)))
    keys[:, PAN] += lens[PAN] - keys[0, PAN] + shortest(keys[:1, PAN] - lens[PAN])
    keys[:, PAN:] += (lens[PAN:] - keys[0, PAN:]) * (1 - done[:, None])
    towards = np.column_stack([np.sin(keys[:, PAN]), np.cos(keys[:, PAN])])
    shows_back = (towards * subject.gazes).sum() / len(keys) > 0.3
    return Hold(keys, float(quality[index]) * (0.1 if shows_back else 1))


def is_spoilt(setup: Setup, keys: Array, scene: Scene, space: Space) -> bool:
    """Whether the subject is about to stray from these keys, or to be hidden."""
    times, eyes = keys[:, TIME], keys[:, EYE]
    heads = heads_of(scene.bodies[setup.anchor].rows(times))
    x, y, z = (heads - eyes).T
    aside = np.abs(shortest(np.arctan2(x, z) - keys[:, PAN])) / keys[:, WIDE]
    above = np.abs(np.arctan2(y, np.hypot(x, z)) - keys[:, TILT]) / keys[:, TALL]
    ranges = np.sqrt(x * x + y * y + z * z) / keys[:, FOCUS]
    limit = 0.38 if setup.group else 0.22
    if aside.max() > limit or above.max() > 0.3 or np.abs(ranges - 1).max() > 0.3:
        return True
    crowd = sight.crowd_near(scene, heads[0], float(keys[0, FOCUS]) + 2, times, [setup.anchor])
    seen = sight.look(space, eyes[None], heads, crowd)
    return bool(seen.blocked[0] > 0.1 or seen.cramped[0] > 0)


def _crowd(setup: Setup, subject: Subject, scene: Scene, away: float) -> Array:
    middle = subject.aims[len(subject.aims) // 2]
    reach = away + 1.5 + math.dist(subject.aims[0], subject.aims[-1]) / 2
    return sight.crowd_near(scene, middle, reach, subject.times, [setup.anchor])


def _quality(setup: Setup, subject: Subject, space: Space, eyes: Array, crowd: Array) -> Array:
    if setup.subject is None:
        # A view is of the place, so only the lens's own half of the way must be open.
        halfway = (subject.aims + eyes) / 2
        return sight.look(space, eyes, halfway, crowd).quality()
    is_over_shoulder = setup.axis is not None and not setup.group
    return sight.look(space, eyes, heads_of(subject.rows), crowd).quality(is_over_shoulder)


def _composition(setup: Setup, subject: Subject, scene: Scene, bearings: Array) -> Array:
    """Face, light and backdrop, for a lens at each bearing from the subject."""
    if setup.bearing is not None:
        nearness: Array = np.exp(3 * (np.cos(bearings - setup.bearing) - 1))
        return nearness
    gazes = subject.gazes[::2]
    off_face = np.abs(shortest(bearings[:, None] - np.arctan2(gazes[:, 0], gazes[:, 1])))
    best_angle = 0.0 if setup.axis else THREE_QUARTERS
    face = 0.03 + 0.97 * np.exp(-(((off_face - best_angle) / 0.9) ** 2))
    # Whoever has no gaze turns to the lens, wherever it is.
    looks: Array = np.where(gazes.any(axis=1), face, 1).sum(axis=1) / len(gazes)

    sun_bearing, sun_height = scene.sun
    if sun_height > 0:
        looks *= 0.88 + 0.12 * np.cos(bearings - sun_bearing)
    # From outside, the village is behind the subject. From inside there is only the rim.
    x, _, z = subject.aims[0].tolist()
    outlying = min(1.0, math.hypot(x, z) / 22)
    looks *= 1 - 0.18 * outlying * (1 - np.cos(bearings - math.atan2(x, z)))
    if setup.axis is not None:
        first, second = (np.array(scene.bodies[who].row(subject.times[-1])) for who in setup.axis)
        looks *= np.where(_on_open_side(first, second, bearings), 1, 1e-4)
        if setup.anchor in setup.axis and not setup.group:
            # From the listener's side, so that each single is the other's mirror image.
            x, _, z = (first + second)[FEET] / 2 - subject.aims[-1]
            looks *= 0.3 + 0.7 * np.exp(-6 * (np.cos(bearings - math.atan2(x, z)) - 0.7) ** 2)
    return looks


def _on_open_side(first: Array, second: Array, bearings: Array) -> Mask:
    """Two speakers are filmed only from the side of their line that they face."""
    normal = np.array([second[2] - first[2], first[0] - second[0]])
    normal /= math.hypot(*normal) + 1e-9
    if normal @ (first[GAZE] + second[GAZE]) < 0:
        normal = -normal
    is_open: Mask = normal[0] * np.sin(bearings) + normal[1] * np.cos(bearings) > 0.25
    return is_open


def _continuity(
    subject: Subject, lens: Array, bearings: Array, away: Array, is_same_subject: bool
) -> Array:
    """Less travel and less of a swing are better, but the same picture again is a jump."""
    x, _, z = (subject.aims[0] - lens[EYE]).tolist()
    travel = np.hypot(x + away * np.sin(bearings), z + away * np.cos(bearings))
    swing = np.abs(shortest(bearings + math.pi - lens[PAN]))
    looks: Array = (1 - 0.1 * swing) / (1 + travel / 60)
    if is_same_subject:
        looks *= np.where(swing < LEAST_NEW_ANGLE, 0.3, 1)
    return looks


def _keys(setup: Setup, subject: Subject, eyes: Array, pushed: Array) -> Array:
    x, y, z = (subject.aims - eyes).T
    keys = np.empty((len(eyes), COLUMNS))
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
    return keys
