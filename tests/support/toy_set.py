"""Toy geometry for the director: flat ground, a few boxes, and bodies a metre tall."""

import math
import random
from functools import cache

import numpy as np

from director.director import DECIDE_EVERY, Director
from director.scene import Body, Scene
from director.sequences import SQUARE
from director.space import Space


@cache
def space(*solids):
    return Space(solids, reach=24)


def stander(x, z, facing=0):
    """Facing is in degrees: 0 looks along +Z."""
    return Body.standing((x, 0, z), math.radians(facing), 1.0)


def walker(start, end, seconds, begins=0.0):
    (x, z), (to_x, to_z) = start, end
    facing = math.atan2(to_x - x, to_z - z)
    rest = [math.sin(facing), math.cos(facing), 1.0]
    track = np.linspace([x, 0, z, *rest], [to_x, 0, to_z, *rest], round(seconds / 0.4) + 1)
    return Body(track, begins, 0.4)


def scene(bodies, *events, sun=(0.0, -1.0)):
    return Scene({SQUARE: Body.standing((0, 0, 0), 0, 2.0, is_solid=False), **bodies}, events, sun)


def bearing_of(keys, x=0, z=0):
    """Degrees round from +Z at which the lens stands, seen from a point."""
    return np.degrees(np.arctan2(keys[:, 1] - x, keys[:, 3] - z))


def off_face(keys, body):
    """Degrees by which the lens is round from straight before a face, at each key."""
    x, _, z, gaze_x, gaze_z, _ = body.rows(keys[:, 0]).T
    return np.abs(
        (bearing_of(keys, x, z) - np.degrees(np.arctan2(gaze_x, gaze_z)) + 180) % 360 - 180
    )


def film(scene_at, seconds, *solids):
    """Every shot as it was first given, for a scene that is a function of the time."""
    director, shots = Director(space(*solids), random.Random(1), 0), {}
    for now in np.arange(0, seconds, DECIDE_EVERY).tolist():
        if shot := director.decide(scene_at(now), now):
            shots.setdefault(shot.id, shot)
    return list(shots.values())
