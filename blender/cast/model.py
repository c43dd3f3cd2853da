"""A finished model as arrays, and the limits that it must keep to."""

from dataclasses import dataclass, field

from blender.arrays import Array

MAX_BYTES = 250_000
MAX_TRIANGLES = {"near": 12_000, "far": 2_500}
COLOUR_SIZE, RELIEF_SIZE, FAR_SIZE = 1536, 896, 256
# The page's felt shader holds the same two numbers.
RELIEF_RANGE = 0.024  # the heights that the relief map spans
SWATCH = 1 / 32  # flat-coloured parts point at a strip of swatches along the top of the atlas


@dataclass(frozen=True)
class Geometry:
    name: str
    points: Array
    normals: Array
    faces: Array
    uv: Array  # (faces, 3, 2)
    weights: Array | None = None  # (points, bones)
    shape_keys: dict[str, Array] = field(default_factory=dict)
    tufts: int = 0  # how many of the last faces are stray fibres


@dataclass(frozen=True)
class Maps:
    """Images from 0 to 1, with row 0 at v = 0."""

    name: str
    colour: Array
    relief: Array


@dataclass(frozen=True)
class Textured:
    geometry: Geometry
    maps: Maps
