"""The last guard: a lens that is about to touch someone or something gets out of the way."""

import numpy as np

from director import sight
from director.scene import Array, Mask, Scene
from director.shots import EYE, FOCUS, PAN, TILT, TIME, Shot, eased, shortest
from director.space import Space

AHEAD = np.arange(0, 1.2, 0.04)  # Fine enough for a dash.
THROUGHOUT = np.arange(0, 3.0, 0.04)
KEYS_EVERY = 3  # Of those moments.
TOO_NEAR, SCENERY_TOO_NEAR = 0.8, 0.58
FAR_ENOUGH = 0.9
RETURNS_IN = 0.9
WAYS = np.array(
    [(0, 1.3, 0), (0, 2, 0), (1.4, 0.4, 0), (-1.4, 0.4, 0), (0, 0.4, 1.4), (0, 0.4, -1.4)]
)


def is_in_danger(shot: Shot, scene: Scene, space: Space, start: float) -> bool:
    return bool(_brushes(shot.at(start + AHEAD), scene, space, TOO_NEAR).any())


def dodge(shot: Shot, scene: Scene, space: Space, start: float) -> Array | None:
    """The rest of the shot's keys with a swerve in them, if there is room for one."""
    times = start + THROUGHOUT
    keys = shot.at(times)
    first, last = times[_brushes(keys, scene, space, FAR_ENOUGH)][[0, -1]]
    swerve = eased((times - start) / max(first - start, 0.25))
    swerve *= eased((min(last + RETURNS_IN + 0.2, times[-1]) - times) / RETURNS_IN)
    for way in WAYS:
        moved = _moved(keys, way * swerve[:, None])
        is_open = space.room(moved[swerve > 0.1, EYE]).min() >= SCENERY_TOO_NEAR
        if is_open and not _brushes(moved, scene, space, TOO_NEAR)[swerve > 0.5].any():
            later = shot.keys[shot.keys[:, TIME] > times[-1]]
            return np.concatenate([moved[::KEYS_EVERY], later])
    return None


def _brushes(keys: Array, scene: Scene, space: Space, room: float) -> Mask:
    eyes = keys[:, EYE]
    middle = (eyes[0] + eyes[-1]) / 2
    reach = float(np.abs(eyes - middle).sum(axis=1).max()) + room
    crowd = sight.crowd_near(scene, middle, reach, keys[:, TIME])
    near: Mask = space.room(eyes) < SCENERY_TOO_NEAR
    if len(crowd):
        near |= sight.is_near_anyone(eyes[None], crowd, room)[0]
    return near


def _moved(keys: Array, offsets: Array) -> Array:
    """The lens goes on pointing at the same place."""
    level = keys[:, FOCUS] * np.cos(keys[:, TILT])
    x = level * np.sin(keys[:, PAN]) - offsets[:, 0]
    y = keys[:, FOCUS] * np.sin(keys[:, TILT]) - offsets[:, 1]
    z = level * np.cos(keys[:, PAN]) - offsets[:, 2]
    moved = keys.copy()
    moved[:, EYE] += offsets
    moved[:, PAN] += shortest(np.arctan2(x, z) - keys[:, PAN])
    moved[:, TILT] = np.arctan2(y, np.hypot(x, z))
    return moved
