"""What is to be in the picture, at the time of each of a hold's keys."""

import math
from typing import NamedTuple

import numpy as np

from director.scene import FEET, GAZE, HEIGHT, Array, Scene
from director.sequences import Setup

KEY_EVERY = 0.6
SMALLEST = 0.95  # A chick is framed as if it were this tall, to keep the lens off the ground.
WIDEST_GROUP = 3.0
SMOOTHING = np.array([-0.5, 0.0, 0.5])  # Seconds either side, so that a zigzag is not followed.
MOST_TURN = math.radians(70) * KEY_EVERY  # A sudden turn is followed at half this, from key to key.


class Subject(NamedTuple):
    times: Array
    rows: Array
    aims: Array
    heights: Array
    widths: Array
    gazes: Array
    listener: Array | None  # The rows of whoever a single leaves out.

    def eyes(self, bearings: Array, away: Array, levels: Array) -> Array:
        """Paths of the lens, from where it stands round the subject on each."""
        eyes = np.empty((*bearings.shape, 3))
        eyes[..., 0] = self.aims[:, 0] + away * np.sin(bearings)
        eyes[..., 1] = levels
        eyes[..., 2] = self.aims[:, 2] + away * np.cos(bearings)
        return eyes

    def turns(self) -> Array:
        """The bearing of its face, as a lens could follow it: early, late, and never fast."""
        faces: list[float] = []
        known = [math.atan2(x, z) if x or z else None for x, z in self.gazes.tolist()]
        last = next((face for face in known if face is not None), 0.0)
        for face in known:
            last += 0 if face is None else math.remainder(face - last, math.tau)
            faces.append(last)
        turns: Array = (np.array(_lagging(faces)) + _lagging(faces[::-1])[::-1]) / 2
        return turns


def _lagging(faces: list[float]) -> list[float]:
    followed = faces[:1]
    for face in faces[1:]:
        followed.append(min(max(face, followed[-1] - MOST_TURN), followed[-1] + MOST_TURN))
    return followed


def subject_of(setup: Setup, scene: Scene, start: float, seconds: float) -> Subject:
    times = start + KEY_EVERY * np.arange(math.ceil(seconds / KEY_EVERY) + 2)
    around = (times + SMOOTHING[:, None]).ravel()  # The earliest is first.
    shape = len(SMOOTHING), len(times), -1
    here = scene.bodies[setup.anchor].row(times[-1])[FEET]

    def is_near(name: str | None) -> bool:
        body = scene.bodies.get(name or "")
        return body is not None and math.dist(body.row(start)[FEET], here) < WIDEST_GROUP

    names = [setup.anchor, *filter(is_near, setup.group)]
    tracks = np.array([scene.bodies[name].rows(around).reshape(shape) for name in names])
    smooth = tracks.sum(axis=1) / len(SMOOTHING)
    middle = smooth.sum(axis=0) / len(names)
    heights = np.maximum(smooth[..., HEIGHT].max(axis=0), SMALLEST)
    aims = middle[:, FEET].copy()
    aims[:, 1] += setup.size.centre * heights
    spread = np.hypot(smooth[..., 0] - middle[:, 0], smooth[..., 2] - middle[:, 2]).max(axis=0)
    widths = setup.size.wide * heights + 2 * spread
    other = setup.listener
    listener = scene.bodies[other].rows(times) if other and is_near(other) else None
    return Subject(times, tracks[0, 1], aims, heights, widths, middle[:, GAZE], listener)
