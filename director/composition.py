"""How good a pose would look, if nothing were in the way. Each score is from 0 to 1."""

import math

import numpy as np

from director.scene import FEET, GAZE, Array, Mask, Scene
from director.sequences import Setup, Size
from director.shots import EYE, PAN, shortest
from director.subject import Subject

THREE_QUARTERS = math.radians(24)
BEHIND = math.radians(100)  # From further round than this there is no face to be seen.
LEAST_NEW_ANGLE = math.radians(30)
HALVED_BY_RISE = 1.3  # Metres over the subject's head. The film is at animal height.


def of_faces(setup: Setup, subject: Subject, ways: Array) -> Array:
    """`ways` are the bearings of the lens from the subject, by path and time."""
    gaze_x, gaze_z = subject.gazes.T
    off_face = np.abs(shortest(ways - np.arctan2(gaze_x, gaze_z)))
    best_angle = 0.0 if setup.axis else THREE_QUARTERS
    # Whoever has no gaze turns to the lens, wherever it is.
    off_face[:, (gaze_x == 0) & (gaze_z == 0)] = best_angle
    face = np.exp(-(((off_face - best_angle) / 0.9) ** 2)).sum(axis=1) / len(gaze_x)
    unseen = (off_face > BEHIND).sum(axis=1) / len(gaze_x)
    looks: Array = 0.02 + 0.98 * face * (1 - unseen) ** 2
    return looks


def of_ways(setup: Setup, subject: Subject, scene: Scene, ways: Array) -> Array:
    """Face, light and backdrop."""
    bearings = ways[:, ways.shape[1] // 2]
    if setup.bearing is not None:
        nearness: Array = np.exp(3 * (np.cos(bearings - setup.bearing) - 1))
        return nearness
    looks = of_faces(setup, subject, ways)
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
    if subject.listener is not None:
        # From the listener's side, so that each single is the other's mirror image.
        x, _, z = subject.listener[-1, FEET] - subject.aims[-1]
        looks *= 0.08 + 0.92 * np.exp(-8 * (np.cos(bearings - math.atan2(x, z)) - 0.45) ** 2)
    return looks


def of_stands(size: Size, climbs: Array, nearness: Array, away: float) -> Array:
    """The size's own lens and height are best."""
    rise = (climbs - size.climbs[0]) * nearness * away
    looks: Array = (1 - 0.6 * np.abs(1 - nearness)) / (1 + (rise / HALVED_BY_RISE) ** 2)
    return looks


def continuity(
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


def _on_open_side(first: Array, second: Array, bearings: Array) -> Mask:
    """Two speakers are filmed only from the side of their line that they face."""
    normal = np.array([second[2] - first[2], first[0] - second[0]])
    normal /= math.hypot(*normal) + 1e-9
    if normal @ (first[GAZE] + second[GAZE]) < 0:
        normal = -normal
    is_open: Mask = normal[0] * np.sin(bearings) + normal[1] * np.cos(bearings) > 0.25
    return is_open
