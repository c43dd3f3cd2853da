"""Move: how the lens gets from one shot to the next without touching anything."""

import math

import numpy as np

from director import sight
from director.scene import Array, Mask, Scene
from director.shots import DEPTH, EYE, PAN, TALL, TILT, TIME, WIDE, Shot, eased, shortest
from director.space import Space
from director.vocabulary import Move

QUICKEST, SLOWEST, SECONDS_A_METRE = 1.1, 3.4, 0.075
HURRIED, HURRIES_WITHIN = 0.8, 9.0  # Seconds and metres. Further off, a big moment gets a cut.
TURNS_WITHIN = 4.0
FASTEST_SWING = math.radians(125)  # A second, on average.
KEYS = 12
CHECK_EVERY = 0.3
# Metres to the right and up in the middle of a move, the plainest first.
BOWS = ((0, 0), (1.6, 0.2), (-1.6, 0.2), (0, 1.1), (3.2, 0.9), (-3.2, 0.9), (5, 0.9), (-5, 0.9))
HOPS = ((0, 2.8), (0, 4), (0, 5.5), (0, 8.5), (3, 7), (-3, 7), (0, 12.5))
LOW_WITHIN = 20.0  # A longer way at animal height is only a blur.
CRANES_ABOVE = 2.0


def travel_seconds(metres: float) -> float:
    return min(SLOWEST, QUICKEST + SECONDS_A_METRE * metres)


def plan(
    last: Shot, hold: Array, start: float, scene: Scene, space: Space
) -> tuple[Move, Array] | None:
    """The keys from `start` until the hold's first, if there is a clear way."""
    settles = hold[0, TIME]
    shares = np.arange(KEYS + 1) / KEYS
    times = start + (settles - start) * shares
    leaving = last.at(times)
    # The lens arrives already moving as the hold does.
    pace = (hold[1] - hold[0]) / (hold[1, TIME] - settles)
    arriving = hold[0] + pace * np.maximum(times - settles, -1)[:, None]
    swing = shortest(hold[:1, PAN] - leaving[0, PAN])
    leaving[:, PAN] += hold[0, PAN] - swing - leaving[0, PAN]
    x, _, z = (hold[0, EYE] - leaving[0, EYE]).tolist()
    metres = math.hypot(x, z)
    if abs(swing[0]) > FASTEST_SWING * (settles - start):
        return None

    across = shares**3 * (10 - 15 * shares + 6 * shares**2)
    keys = leaving + (arriving - leaving) * across[:, None]
    keys[:, PAN] = leaving[:, PAN] + (arriving[:, PAN] - leaving[:, PAN]) * eased(shares)
    keys[:, TIME] = times
    # Up before across, and down last, which clears the nearest roofs.
    bowed = eased(shares / 0.42) * eased((1 - shares) / 0.42)
    bows = np.array([*(bow for bow in BOWS if abs(bow[0]) < metres / 3 + 2), *HOPS], float)
    bows = bows if metres < LOW_WITHIN else bows[-len(HOPS) :]
    offsets = bows @ np.array([[-z / (metres + 1e-9), 0, x / (metres + 1e-9)], [0, 1, 0]])
    paths = keys[:, EYE] + offsets[:, None] * bowed[:, None]
    # A hop takes time, and a short move has none for it.
    is_clear = _are_clear(paths, times, metres, scene, space) & (bows[:, 1] < 5 * (settles - start))
    if not is_clear.any():
        return None

    index = int(is_clear.argmax())
    lift = bows[index, 1]
    keys[:, EYE] = paths[index]
    keys[:, TILT] -= math.atan(lift / 15) * bowed
    opened = min(1.0, metres / 25) * bowed
    keys[:, WIDE] += 0.22 * opened
    keys[:, TALL] += 0.22 * opened
    keys[:, DEPTH] += 20 * opened
    move: Move = "crane" if lift > CRANES_ABOVE else "turn" if metres < TURNS_WITHIN else "dash"
    return move, keys[:-1]


def _are_clear(paths: Array, times: Array, metres: float, scene: Scene, space: Space) -> Mask:
    # The middle of a move is about twice as fast as the whole.
    between = math.ceil((2 * metres + 12) / CHECK_EVERY / KEYS)
    shares = (np.arange(between) / between)[:, None]
    points = paths[:, :-1, None] + (paths[:, 1:] - paths[:, :-1])[:, :, None] * shares
    points = points.reshape(len(paths), -1, 3)
    room = space.room(points)
    # Wherever the lens is, it may leave.
    room[:, : 2 * between] += max(0, sight.LENS_ROOM - room[0, 0])
    is_clear: Mask = room.min(axis=1) >= sight.LENS_ROOM - 1e-6
    middle = (paths[0, 0] + paths[0, -1]) / 2
    crowd = sight.crowd_near(scene, middle, metres / 2 + 4, times)
    moments = (np.arange(points.shape[1]) + between // 2) // between
    for index in np.flatnonzero(is_clear):
        # The first that passes everyone too is the one that is taken.
        if not sight.brushes_past(points[index], crowd, moments):
            break
        is_clear[index] = False
    return is_clear
