"""Where a body can be: the distance from every point to the nearest wall, water or edge."""

import math
from array import array
from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise

from village_server.stage.layout import Box, Circle, Deck, Layout, Position

CELL = 0.25
FAR = 1.25  # Room beyond this makes no difference to anyone.
RAILWAY_WIDTH = 1.0


def from_box(box: Box, x: float, z: float) -> float:
    """The distance to a box's edge, negative inside."""
    across, along = box.local(x, z)
    dx, dz = abs(across) - box.size[0] / 2, abs(along) - box.size[1] / 2
    return math.hypot(dx, dz) if dx > 0 and dz > 0 else max(dx, dz)


def from_segment(a: Position, b: Position, width: float, x: float, z: float) -> float:
    dx, dz = b[0] - a[0], b[1] - a[1]
    share = ((x - a[0]) * dx + (z - a[1]) * dz) / (dx * dx + dz * dz)
    share = min(1.0, max(0.0, share))
    return math.hypot(x - a[0] - share * dx, z - a[1] - share * dz) - width / 2


def from_circle(circle: Circle, x: float, z: float) -> float:
    return math.hypot(x - circle.at[0], z - circle.at[1]) - circle.radius


def _rails(deck: Deck) -> Iterator[list[Position]]:
    sin, cos = math.sin(math.radians(deck.facing)), math.cos(math.radians(deck.facing))
    ends = (-deck.size[1] / 2, deck.size[1] / 2)
    for side in (-deck.size[0] / 2, deck.size[0] / 2):
        yield [
            (deck.at[0] + side * cos + end * sin, deck.at[1] - side * sin + end * cos)
            for end in ends
        ]


class Ground:
    def __init__(self, layout: Layout) -> None:
        self._half = layout.radius + 1
        self._size = int(2 * self._half / CELL) + 2
        axis = [i * CELL - self._half for i in range(self._size)]
        self._room = array(
            "f", (min(FAR, layout.radius - math.hypot(x, z)) for z in axis for x in axis)
        )
        # Water first, so that decks can be laid over it before anything solid is.
        for pond in layout.ponds:
            self._block(pond.at, pond.radius, partial(from_circle, pond))
        self._block_line(layout.stream.points, layout.stream.width)
        for deck in layout.decks:
            for index, x, z in self._cells(deck.at, math.hypot(*deck.size) / 2):
                self._room[index] = max(self._room[index], -from_box(deck, x, z))
        for deck in layout.decks:
            if deck.rise > 0:
                for rail in _rails(deck):
                    self._block_line(rail, width=0)
        self._block_line(layout.railway, RAILWAY_WIDTH)
        for peak in layout.peaks:
            self._block(peak.at, peak.radius, partial(from_circle, peak))
        for box in (*layout.sites, *layout.plots, *layout.props):
            self._block(box.at, math.hypot(*box.size) / 2, partial(from_box, box))

    def _cells(self, centre: Position, reach: float) -> Iterator[tuple[int, float, float]]:
        columns, rows = (
            range(
                max(0, int((middle - reach + self._half) / CELL)),
                min(self._size, int((middle + reach + self._half) / CELL) + 2),
            )
            for middle in centre
        )
        for row in rows:
            for column in columns:
                yield row * self._size + column, column * CELL - self._half, row * CELL - self._half

    def _block(
        self, centre: Position, reach: float, distance: Callable[[float, float], float]
    ) -> None:
        for index, x, z in self._cells(centre, reach + FAR):
            self._room[index] = min(self._room[index], distance(x, z))

    def _block_line(self, points: list[Position], width: float) -> None:
        for a, b in pairwise(points):
            middle = ((a[0] + b[0]) / 2, (a[1] + b[1]) / 2)
            self._block(middle, (math.dist(a, b) + width) / 2, partial(from_segment, a, b, width))

    def room(self, x: float, z: float) -> float:
        """Metres to the nearest thing that cannot be walked on, up to `FAR`."""
        u, v = (x + self._half) / CELL, (z + self._half) / CELL
        column, row, size = int(u), int(v), self._size
        if not (0 <= column < size - 1 and 0 <= row < size - 1):
            return -1.0
        u, v, index, room = u - column, v - row, row * size + column, self._room
        near = room[index] + (room[index + 1] - room[index]) * u
        far = room[index + size] + (room[index + size + 1] - room[index + size]) * u
        return near + (far - near) * v

    def is_clear(self, a: Position, b: Position, needed: float) -> bool:
        """Whether the straight line between two points has `needed` room all along."""
        length = math.dist(a, b)
        walked = 0.0
        while walked < length:
            share = walked / length
            spare = self.room(a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share) - needed
            if spare < 0:
                return False
            walked += max(spare, 0.15)
        return True
