"""`assets/layout.json` as fields over the ground. Y is north here; the layout's Z is south."""

import json
from functools import cache
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from blender.arrays import Array
from blender.island.mesh import pace, pose
from blender.island.palette import ease, noise
from blender.project import ROOT

Entry = dict[str, Any]

LAYOUT_FILE = ROOT / "assets" / "layout.json"
LAYOUT: Entry = json.loads(LAYOUT_FILE.read_text())
LOTS: list[Entry] = LAYOUT["sites"] + LAYOUT["plots"]
PLACES: dict[str, Entry] = {place["id"]: place for place in LAYOUT["places"]}
WATER_LEVEL: float = LAYOUT["water_level"]
# The turf runs on past where anyone walks, which leaves a verge for hedges and fences.
RIM: float = LAYOUT["radius"] + 1
TURF_UNDERSIDE = -1.1
SOIL_FOOT = -2.8


def flat(positions: ArrayLike) -> Array:
    return np.asarray(np.asarray(positions, float) * (1, -1))


def from_circle(circle: Entry, points: Array) -> Array:
    return np.asarray(np.linalg.norm(points - flat(circle["at"]), axis=-1) - circle["radius"])


def from_line(line: Array, points: Array) -> Array:
    distances = []
    for start, end in pairwise(line):
        run = end - start
        share = np.clip((points - start) @ run / (run @ run), 0, 1)
        distances.append(np.linalg.norm(points - start - share[..., None] * run, axis=-1))
    return np.asarray(np.min(distances, axis=0))


def from_strip(strip: Entry, points: Array) -> Array:
    return np.asarray(from_line(flat(strip["points"]), points) - strip["width"] / 2)


def from_boxes(boxes: list[Entry], points: Array) -> Array:
    distances = []
    for box in boxes:
        local = (points - flat(box["at"])) @ pose(turn=box["facing"])[:2, :2]
        distances.append((np.abs(local) - np.array(box["size"]) / 2).max(-1))
    return np.asarray(np.min(distances, axis=0))


def from_peaks(points: Array) -> Array:
    return np.asarray(np.min([from_circle(peak, points) for peak in LAYOUT["peaks"]], axis=0))


def from_water(points: Array) -> Array:
    """Negative in the water. Each `from_` function is a signed distance in metres."""
    ponds = [from_circle(pond, points) for pond in LAYOUT["ponds"]]
    course = flat(LAYOUT["stream"]["points"])
    # The stream runs on across the verge.
    course = np.vstack([course, course[-1] * 1.1])
    stream = from_line(course, points) - LAYOUT["stream"]["width"] / 2
    return np.asarray(np.min([*ponds, stream], axis=0))


@cache
def _door_paths() -> list[Array]:
    """From inside each building to its door, and on to any lane close by."""
    lanes = np.vstack([pace(flat(lane["points"]), 0.2) for lane in LAYOUT["lanes"]])
    paths = []
    for lot in LOTS:
        door = flat(lot["door"])
        nearest = lanes[np.linalg.norm(lanes - door, axis=1).argmin()]
        onwards = [nearest] if 0.1 < np.linalg.norm(nearest - door) < 3 else []
        paths.append(np.array([flat(lot["at"]), door, *onwards]))
    return paths


def from_paving(points: Array) -> Array:
    places = [from_circle(place, points) for place in LAYOUT["places"] if place["paved"]]
    lanes = [from_strip(lane, points) for lane in LAYOUT["lanes"]]
    doors = [from_line(path, points) - 0.72 for path in _door_paths()]
    return np.asarray(np.min([*places, *lanes, *doors], axis=0))


def from_railway(points: Array) -> Array:
    return from_strip({"points": LAYOUT["railway"], "width": 1.0}, points)


def walking_height(points: Array) -> Array:
    """The server's height rule, without the decks."""
    hills = [
        hill["height"] * ease(hill["skirt"], 0, from_circle(hill, points))
        for hill in LAYOUT["hills"]
    ]
    return np.asarray(np.max(hills, axis=0))


def turf_height(points: Array) -> Array:
    """The same, with a bed cut for the water."""
    sunk = ease(0.32, -0.6, from_water(points))
    bed = WATER_LEVEL - 0.55 + 0.06 * noise(points[..., 0], points[..., 1], 0.9)
    return np.asarray(walking_height(points) * (1 - sunk) ** 2 + bed * sunk**0.75)


def slopes(points: Array) -> Array:
    """Metres of rise for each metre east and north."""
    rises = [turf_height(points + step) - turf_height(points - step) for step in np.eye(2) * 0.2]
    return np.asarray(np.stack(rises, -1) / 0.4)


def props(*kinds: str) -> list[Entry]:
    return [prop for prop in LAYOUT["props"] if prop["kind"] in kinds]


def on_turf(points: ArrayLike, lift: float = 0) -> Array:
    places = np.asarray(points, float)
    return np.concatenate([places, turf_height(places)[..., None] + lift], -1)


def standing(box: Entry) -> Array:
    """The frame of a site, prop or deck. Its front is towards -Y."""
    at = flat(box["at"])
    return pose((*at, walking_height(at)), turn=box["facing"])
