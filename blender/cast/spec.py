"""What the description of a toy is made of."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from blender.arrays import Array, Vec
from blender.cast.skeleton import Bones, Skeleton
from blender.shapes import Shape

Stitch = Literal["running", "blanket", "whip", "none"]
Finish = Literal["felt", "thread", "gloss", "glow"]

CREAM, COCOA, INK, BLUSH, BRASS = "#fbf2e2", "#523a32", "#21171a", "#f09488", "#d9a441"
RED, LEATHER, WOOD, IRON = "#c2402f", "#8d5632", "#c39256", "#4d515b"


@dataclass(frozen=True)
class Patch:
    """An appliqué panel over the region, stitched round its edge."""

    region: Shape
    colour: str
    stitch: Stitch = "blanket"
    thread: str | None = None


@dataclass(frozen=True)
class Seam:
    """A line of stitches along the region's edge, kept inside `only`."""

    region: Shape
    stitch: Stitch = "whip"
    thread: str | None = None
    groove: bool = True
    only: Shape | None = None


@dataclass(frozen=True)
class Dye:
    """Colour with no cut edge: a print, a dab of powder, or embroidery if it is `raised`."""

    region: Shape
    colour: str
    soft: float = 0.0008
    strength: float = 1.0
    raised: bool = False


Layer = Patch | Seam | Dye


@dataclass(frozen=True)
class Piece:
    """One separately sewn part. Later layers cover earlier ones."""

    shape: Shape
    colour: str
    bones: Bones
    triangles: int
    layers: Sequence[Layer] = ()
    finish: Finish = "felt"
    detail: float = 1.0  # relative texture density
    ribs: Shape | None = None  # knit or satin stitch: one rib per unit of this field
    paired: bool = False  # a mirror image goes on the right, sharing its texels
    hinge: Vec | None = None  # a jaw: it swings down about this point to talk

    def moved(self, move: Callable[[Shape], Shape]) -> Piece:
        layers: list[Layer] = []
        for layer in self.layers:
            if isinstance(layer, Seam) and layer.only:
                layers.append(replace(layer, region=move(layer.region), only=move(layer.only)))
            else:
                layers.append(replace(layer, region=move(layer.region)))
        ribs = move(self.ribs) if self.ribs else None
        return replace(self, shape=move(self.shape), layers=layers, ribs=ribs)

    def at(self, position: Vec | Array, turn: Vec = (0, 0, 0)) -> Piece:
        return self.moved(lambda shape: shape.at(position, turn))

    def scaled(self, by: float) -> Piece:
        return self.moved(lambda shape: shape.scaled(by))

    def pair(self) -> Piece:
        return replace(self, paired=True)


def placed(pieces: Sequence[Piece], position: Vec | Array, turn: Vec = (0, 0, 0)) -> list[Piece]:
    return [piece.at(position, turn) for piece in pieces]


@dataclass(frozen=True)
class Face:
    """Positions are seen from the front, for the toy's left side."""

    eye: tuple[float, float]
    eye_radius: float = 0.04
    iris: str = "#5a2c14"
    pupil: float = 0.76
    lid: str = INK
    lashes: bool = False
    mouth_y: float = 0.64  # where the halves of the smile meet
    mouth_width: float = 0.052
    cleft: float = 0.045  # length of the stitch from mouth to nose; 0 makes a plain smile
    gape: float = 1.0  # how far the mouth opens: further, if teeth hang in front of it
    beaked: bool = False  # the beak takes the place of stitched lips
    pants: bool = False  # the tongue hangs out whenever it is happy
    brow: str = COCOA
    brow_weight: float = 0.0045
    brow_slant: float = 0.0  # positive is stern
    brow_gap: float = 0.036
    screen: str | None = None  # a robot: every feature is thread that glows in this colour
    tearful: bool = False  # tears well up whenever it is sad


@dataclass(frozen=True)
class Toy:
    head: Piece
    face: Face
    pieces: Sequence[Piece]
    scale: float = 1.34  # metres to a toy unit
    joints: Skeleton = field(default_factory=dict)
    shoulders: float = 0.0  # how much further out the arms hang
    tufts: int = 480  # of stray fibres; each takes about 30 bytes from the textures
    hats: Mapping[str, str] = field(default_factory=dict)  # one look for each colour of hat
