"""What stands between a lens and a head, or too near the lens: scenery and other bodies."""

import math
from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from director.scene import FEET, HEIGHT, Array, Indices, Mask, Scene
from director.space import Space

LENS_ROOM = 0.68  # At worst, the grid is out by 0.4.
RAY_ROOM = 0.25
OPEN_ROOM = 0.7  # With less than this beside a ray, something looms in the picture.
EDGE_OF_PICTURE = 0.4  # Metres aside for each metre ahead, on a wide screen.
FOREGROUND = np.array([(0.4, -0.6), (0.4, 0.6), (0.62, -0.75), (0.62, 0.75)])  # Ahead, and aside.
RAY_SHARES = np.linspace(0.12, 0.88, 14)  # From the lens. The last stretch is the subject's own.
# From the line up the middle of a body, which is as tall as its hat or ears.
BODY_RADIUS, BODY_OPEN, BODY_TOP = 0.5, 0.95, 1.1
BODY_LENS_ROOM, BODY_PASSING_ROOM = 1.1, 0.95
LOOMS_WITHIN = 0.84  # Of the way to the subject.
OVER_ALL_HEADS = 2.5
BARELY_MOVES = 0.02  # Metres from key to key.


class Sight(NamedTuple):
    """For each path of the lens, a share of its time."""

    blocked: Array
    cramped: Array
    cluttered: Array

    def quality(self, wants_foreground: bool = False) -> Array:
        """From 1 down towards nothing. Of two bad views, the less bad still wins."""
        harm = 14 * self.blocked + 40 * self.cramped
        harm += (0.3 if wants_foreground else 0.9) * self.cluttered
        quality: Array = np.exp(-harm - 1.5 * (self.blocked > 0) - 6 * (self.cramped > 0))
        return quality


def crowd_near(
    scene: Scene, point: Array, reach: float, times: Array, without: Collection[str] = ()
) -> Array:
    """The rows of those who come within reach, by body and time."""
    x, _, z = point.tolist()
    first, last = times[[0, -1]].tolist()
    standing, walking = [], []
    for id, body in scene.bodies.items():
        if not body.is_solid or id in without or body.leaves < first:
            continue
        row = body.row((first + last) / 2)
        away = math.hypot(row[0] - x, row[2] - z)
        if not body.is_still_from(first):
            if away < reach + body.top_speed * (last - first + body.step) / 2:
                walking.append(body.rows(times))
        elif away < reach:
            standing.append(row)
    still = np.array(standing).reshape(-1, 1, HEIGHT + 1).repeat(len(times), axis=1)
    return np.concatenate([still, walking]) if walking else still


def brushes_past(path: Array, crowd: Array, moments: Indices) -> bool:
    """Whether a lens comes too near anyone. `moments` has the crowd's row for each point."""
    is_low = path[:, 1] < crowd[..., 1].max(initial=0) + OVER_ALL_HEADS
    near = is_near_anyone(path[None, is_low], crowd[:, moments[is_low]], BODY_PASSING_ROOM)
    return bool(near.any())


def look(space: Space, eyes: Array, heads: Array, crowd: Array) -> Sight:
    """`eyes` are by path and time, and `heads` by time."""
    rays = heads - eyes
    # Scenery stays put, so rays that barely move need not all be tried against it.
    count = eyes.shape[1]
    every = 3 if count > 6 and np.abs(heads[1:] - heads[:-1]).max() < BARELY_MOVES else 1
    starts, ways = eyes[:, ::every], rays[:, ::every]
    along = (starts[..., axis] + ways[..., axis] * RAY_SHARES[:, None, None] for axis in range(3))
    room = space.room_at(*along)
    # A ray that only grazes something is better than one that goes right through it.
    blocked = np.minimum((room < RAY_ROOM).sum(axis=0), 4) / 4
    cluttered = np.maximum(1 - room[:-4].min(axis=0) / OPEN_ROOM, 0)
    blocked, cluttered = (each.repeat(every, axis=1)[:, :count] for each in (blocked, cluttered))
    cluttered += _in_foreground(space, eyes[:, ::4], rays[:, ::4])[:, None]
    # A lens that travels could pass a post between two keys.
    is_tight = space.room(np.concatenate([eyes, (eyes[:, 1:] + eyes[:, :-1]) / 2], 1)) < LENS_ROOM
    cramped = is_tight[:, :count]
    cramped[:, 1:] |= is_tight[:, count:]
    if len(crowd):
        missed, looming = _missed_by(eyes, rays, crowd)
        cluttered += looming
        blocked = np.maximum(blocked, 0.6 * (missed < BODY_RADIUS))
        cluttered += np.maximum(BODY_OPEN - missed, 0)
        cramped |= is_near_anyone(eyes, crowd, BODY_LENS_ROOM)
    shares = (each.sum(axis=1) / count for each in (blocked, cramped, cluttered))
    return Sight(*shares)


def _offsets(eyes: Array, crowd: Array) -> tuple[Array, Array, Array]:
    """From each lens to each body's feet: by body, path and time."""
    feet = crowd[:, None, :, FEET]
    return feet[..., 0] - eyes[..., 0], feet[..., 1] - eyes[..., 1], feet[..., 2] - eyes[..., 2]


def is_near_anyone(eyes: Array, crowd: Array, room: float) -> Mask:
    x, y, z = _offsets(eyes, crowd)
    over = np.maximum(-y - BODY_TOP * crowd[:, None, :, HEIGHT], 0)
    is_near: Mask = (x * x + z * z + over * over < room * room).any(axis=0)
    return is_near


def _missed_by(eyes: Array, rays: Array, crowd: Array) -> tuple[Array, Array]:
    """How near each ray comes to any body, and how much the bodies before the subject loom."""
    x, y, z = _offsets(eyes, crowd)
    ray_x, ray_y, ray_z = rays[..., 0], rays[..., 1], rays[..., 2]
    share = (x * ray_x + z * ray_z) / (ray_x * ray_x + ray_z * ray_z + 1e-9)
    is_behind = share > 1
    share = np.maximum(share, 0)
    over = np.maximum(share * ray_y - y - 0.85 * crowd[:, None, :, HEIGHT], 0)
    squared = (x - share * ray_x) ** 2 + (z - share * ray_z) ** 2 + over * over + is_behind
    aside = np.sqrt(squared)
    edge = share * EDGE_OF_PICTURE * np.hypot(ray_x, ray_z) + BODY_RADIUS
    looming = (aside < edge) * np.minimum(np.maximum(LOOMS_WITHIN - share, 0) * 6, 1.5)
    return aside.min(axis=0), looming.max(axis=0)


def _in_foreground(space: Space, eyes: Array, rays: Array) -> Array:
    """How much scenery stands either side of each path's rays, between lens and subject."""
    ahead, aside = FOREGROUND.T[..., None, None]
    aside = aside * ahead * EDGE_OF_PICTURE
    x = eyes[..., 0] + rays[..., 0] * ahead - rays[..., 2] * aside
    z = eyes[..., 2] + rays[..., 2] * ahead + rays[..., 0] * aside
    is_near = space.room_at(x, eyes[..., 1] + rays[..., 1] * ahead, z) < RAY_ROOM
    share: Array = is_near.sum(axis=(0, 2)) / (2 * eyes.shape[1])
    return share
