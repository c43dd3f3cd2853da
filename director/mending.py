"""Mend: carry on from where the lens is, with no break, when plans change during a hold."""

import math

import numpy as np

from director import composition, sight
from director.framing import Hold, crowd_round, keys_for, view_of
from director.scene import GAZE, HEAD, Array, Scene, heads_of
from director.sequences import Setup
from director.shots import EYE, FOCUS, PAN, TALL, TILT, TIME, WIDE, eased, shortest
from director.space import Space
from director.subject import Subject

# The lens follows its subject more or less, and steps aside, up or in.
FOLLOWS = (1.0, 0.5, 0.0)
STEPS = np.array(
    [
        *((0, 0, 0), (0.9, 0, 0), (-0.9, 0, 0), (1.9, 0.3, 0), (-1.9, 0.3, 0)),
        *((0, 0.9, 0), (0, 0.2, 1.3), (0, 1.8, 1)),
    ]
)
STEP_EFFORTS = np.tile(np.abs(STEPS) @ (1, 2, 1), len(FOLLOWS))  # A step up counts double.
MENDS_IN = 1.3
# Or it circles to the face: so far to one side of it, so many heights away, and so far above it.
CIRCLES = np.array(
    [
        (side, away, rise)
        for side in (-0.8, 0, 0.8)
        for away, rise in ((3.4, 0.2), (2.1, 0.2), (2.4, 1.2))
    ]
)
CIRCLES_AT, CIRCLING_EFFORT = math.radians(65), 1.5  # A second, on average.
TURNED_AWAY = math.radians(75)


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


def has_turned_away(gazes: Array, pans: Array) -> bool:
    """Whether a lens that points these ways would miss the face for much of the time."""
    to_lens = -gazes[:, 0] * np.sin(pans) - gazes[:, 1] * np.cos(pans)
    is_away = (to_lens < math.cos(TURNED_AWAY)) & gazes.any(axis=1)
    return bool(is_away.sum() > len(pans) / 4)


def loses_face(setup: Setup, keys: Array, scene: Scene) -> bool:
    gazes = scene.bodies[setup.anchor].rows(keys[:, TIME])[:, GAZE]
    return setup.may_circle and has_turned_away(gazes, keys[:, PAN])


def mend(setup: Setup, subject: Subject, scene: Scene, space: Space, planned: Array) -> Hold:
    """`planned` has the keys as they were, at the subject's times. Their path may still be best."""
    lens = planned[0]
    done = eased((subject.times - subject.times[0]) / MENDS_IN)
    paths = [planned[None, :, EYE], _stepping(subject, lens, done)]
    effort = [0.0, *STEP_EFFORTS]
    if setup.may_circle and has_turned_away(subject.gazes, np.full(len(done), lens[PAN])):
        paths.append(_circling(subject, lens, done))
        effort += [CIRCLING_EFFORT] * len(paths[-1])
    eyes = np.concatenate(paths)

    x, y, z = np.moveaxis(eyes - subject.aims, 2, 0)
    ranges = np.sqrt(x * x + y * y + z * z)
    crowd = crowd_round(setup, subject, scene, float(lens[FOCUS]) + 2)
    quality = view_of(setup, subject, space, eyes, crowd)
    # Nobody may walk into the lens, or shrink into the distance.
    quality *= np.exp(-4 * np.maximum(1.8 - ranges.min(axis=1), 0))
    steadiness = ranges.min(axis=1) / ranges.max(axis=1)
    faces = composition.of_faces(setup, subject, np.arctan2(x, z))
    index = int((quality * steadiness * faces / (1 + 0.2 * np.array(effort))).argmax())
    keys = keys_for(setup, subject, eyes[index], np.zeros(len(done)))
    keys[:, PAN] += lens[PAN] - keys[0, PAN] + shortest(keys[:1, PAN] - lens[PAN])
    keys[:, PAN:] += (lens[PAN:] - keys[0, PAN:]) * (1 - done[:, None])
    return Hold(keys, float(quality[index] * min(1, 4 * faces[index])))


def _stepping(subject: Subject, lens: Array, done: Array) -> Array:
    ahead = np.array([math.sin(lens[PAN]), 0, math.cos(lens[PAN])])
    axes = np.array([[-ahead[2], 0, ahead[0]], [0, 1, 0], ahead])
    followed = np.multiply.outer(FOLLOWS, subject.aims - subject.aims[0])
    stepped = (STEPS @ axes)[:, None] * done[:, None]
    eyes: Array = (lens[EYE] + followed[:, None] + stepped).reshape(-1, len(done), 3)
    return eyes


def _circling(subject: Subject, lens: Array, done: Array) -> Array:
    """Either way round, since the short way may have a wall in it."""
    x, _, z = (lens[EYE] - subject.aims[0]).tolist()
    bearing, turns = math.atan2(x, z), subject.turns()
    sides, away, rise = np.tile(CIRCLES, (2, 1)).T[..., None]
    middle = turns[len(turns) // 2]
    swings = shortest(middle + sides - bearing)
    long_way = swings[len(CIRCLES) :]
    long_way -= np.sign(long_way) * math.tau
    seconds = np.maximum(np.abs(swings) / CIRCLES_AT, MENDS_IN)
    swung = eased((subject.times - subject.times[0]) / seconds)
    levels = subject.rows[:, 1] + HEAD * subject.heights + rise
    eyes = subject.eyes(
        bearing + (swings + turns - middle) * swung,
        math.hypot(x, z) * (1 - done) + away * subject.heights * done,
        levels + (lens[EYE][1] - levels[:, :1]) * (1 - done),
    )
    return eyes[np.abs(swings[:, 0]) < 1.3 * math.pi]
