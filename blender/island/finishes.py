"""How the page's shader treats a surface. `painted/surfaces.ts` has the same numbers."""

from dataclasses import dataclass
from enum import IntEnum


class Surface(IntEnum):
    """The comments say what `Finish.amount` means on each."""

    PAINT = 0  # Edge wear.
    WOOD = 1  # Edge wear.
    OPEN_SHUTTER = 2
    CLOSED_SHUTTER = 3
    LEAF = 4  # How far the wind moves it.
    TURF = 5  # Distance to the paving, 0.5 at its edge.
    ROCK = 6  # Snow, which lies above 0.5.
    WATER = 7  # Depth.
    FALL = 8  # Foam.
    PLINTH = 9
    PANE = 10  # Glow, while its building is lit.
    BULB = 11  # Its place in a chase of lights.
    ROOM = 12  # Glow, while the website in this hotel room runs.
    LAMP = 13  # Glow, at night.
    ROOM_SHUTTER = 14
    EARTH = 15  # Under the turf, where it is lit from the lens.
    GEM = 16  # Shines in its own colour.


@dataclass(frozen=True)
class Finish:
    surface: Surface = Surface.PAINT
    gloss: float = 0.25
    amount: float = 0
    room: int = 0  # Counted along one floor of the hotel.


MATTE = Finish(gloss=0.1)
WORN = Finish(amount=0.8)
GLAZE = Finish(gloss=0.65, amount=0.7)
METAL = Finish(gloss=1)
WOOD = Finish(Surface.WOOD, 0.3, 0.9)
OPEN_SHUTTER = Finish(Surface.OPEN_SHUTTER, 0.5, 0.8)
CLOSED_SHUTTER = Finish(Surface.CLOSED_SHUTTER, 0.5, 0.8)
LEAF = Finish(Surface.LEAF, 0.3, 0.5)
TURF = Finish(Surface.TURF, 0.03, 1)
ROCK = Finish(Surface.ROCK, 0.15)
WATER = Finish(Surface.WATER, 1, 1)
FALL = Finish(Surface.FALL, 0.6, 0.5)
PLINTH = Finish(Surface.PLINTH, 1)
PANE = Finish(Surface.PANE, 1, 0.6)
LANTERN = Finish(Surface.PANE, 0.5, 1)
BULB = Finish(Surface.BULB, 1)
ROOM = Finish(Surface.ROOM, 1, 0.65)
LAMP = Finish(Surface.LAMP, 0.5, 1)
ROOM_SHUTTER = Finish(Surface.ROOM_SHUTTER, 0.5, 0.8)
EARTH = Finish(Surface.EARTH, 0.15)
GEM = Finish(Surface.GEM, 1)
