"""The island's layout, as written in `assets/layout.json`.

Metres, Y up, X east and Z south. A position is `(x, z)` and a point `(x, y, z)`. A facing is in
degrees: 0 looks along +Z and 90 along +X. A size is `(width, depth)`, the depth along the facing.
"""

import math
from functools import cache
from typing import Literal

from village_server import files
from village_server.model import Model

Position = tuple[float, float]
Point = tuple[float, float, float]


class Circle(Model):
    at: Position
    radius: float


class Hill(Circle):
    """Flat out to `radius`, then easing down to nothing across `skirt`. The highest hill wins."""

    skirt: float
    height: float


class Peak(Circle):
    height: float


class Place(Circle):
    id: str
    paved: bool


class Strip(Model):
    width: float
    points: list[Position]


class Path(Strip):
    id: str


class Box(Model):
    id: str
    at: Position
    size: tuple[float, float]
    facing: float

    def local(self, x: float, z: float) -> Position:
        """A point in the box's own frame: across it, and along its facing."""
        angle = math.radians(self.facing)
        dx, dz = x - self.at[0], z - self.at[1]
        sin, cos = math.sin(angle), math.cos(angle)
        return dx * cos - dz * sin, dx * sin + dz * cos


class Deck(Box):
    """A bridge or jetty: walkable over water, arching by `rise` along its depth."""

    rise: float


class Site(Box):
    height: float
    door: Position


class Prop(Box):
    kind: Literal[
        "fountain",
        "notice_board",
        "maypole",
        "bench",
        "stall",
        "lamp",
        "pole",
        "oak",
        "fir",
        "blossom",
        "autumn",
        "bush",
        "fence",
        "haystack",
    ]
    height: float


Use = Literal[
    "work",
    "seat",
    "lunch",
    "yoga",
    "boule",
    "fish",
    "view",
    "crew",
    "notice",
    "crier",
    "piste",
    "stand",
    "talk",
]


class Spot(Model):
    """Where one actor can stop."""

    id: str
    place: str
    use: Use
    at: Position
    facing: float
    seat: Point | None = None  # Where the body settles after a hop, as on a bench.


class Perch(Model):
    id: str
    site: str
    at: Point
    facing: float


class Layout(Model):
    version: Literal[1]
    radius: float
    water_level: float
    hills: list[Hill]
    peaks: list[Peak]
    ponds: list[Circle]
    stream: Strip
    decks: list[Deck]
    places: list[Place]
    lanes: list[Path]
    railway: list[Position]
    snowboard_run: list[Position]
    sites: list[Site]
    plots: list[Site]
    props: list[Prop]
    spots: list[Spot]
    perches: list[Perch]

    def height(self, x: float, z: float) -> float:
        """The height of whatever is walked on at a point."""
        height = 0.0
        for hill in self.hills:
            beyond = math.hypot(x - hill.at[0], z - hill.at[1]) - hill.radius
            if beyond < hill.skirt:
                share = min(1.0, 1 - beyond / hill.skirt)
                height = max(height, hill.height * share * share * (3 - 2 * share))
        for deck in self.decks:
            if math.hypot(x - deck.at[0], z - deck.at[1]) < deck.size[1]:
                across, along = deck.local(x, z)
                if abs(across) < deck.size[0] / 2 and abs(along) < deck.size[1] / 2:
                    height += deck.rise * (1 - (2 * along / deck.size[1]) ** 2)
        return height


@cache
def island_layout() -> Layout:
    return Layout.model_validate_json(files.LAYOUT.read_bytes())
