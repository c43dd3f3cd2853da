"""One range of mountains: a field of heights, chiselled into crags."""

from functools import cache

import numpy as np
from scipy.interpolate import RegularGridInterpolator
from scipy.ndimage import distance_transform_edt, gaussian_filter
from scipy.spatial import cKDTree
from skimage.measure import marching_cubes

from blender.arrays import Array, spline, unit
from blender.island import plan, solids
from blender.island.bake import Surroundings
from blender.island.finishes import ROCK
from blender.island.mesh import TAU, pace, raised
from blender.island.palette import ease, mix, noise
from blender.island.plan import LAYOUT, RIM
from blender.island.toy import Toy

CELL = 0.25
EAST, NORTH, UP = np.arange(-26, 26, CELL), np.arange(12, 30.4, CELL), np.arange(-1, 21, CELL)
GROUND = np.stack(np.meshgrid(EAST, NORTH), -1)
FACETS = 3800
BACKBONE = 25.4  # Metres from the middle of the island.
CRAG = (2.3, 2.3, 3.8)  # Metres across one.
RUN = spline(plan.flat(LAYOUT["snowboard_run"]), 40)
RUN_TOP = 11


def _crest(east: Array) -> Array:
    """The height of the range's backbone, well below the peaks that stand on it."""
    peaks = sorted(LAYOUT["peaks"], key=lambda peak: peak["at"][0])
    tops = np.interp(EAST, [peak["at"][0] for peak in peaks], [peak["height"] for peak in peaks])
    return np.asarray(np.interp(east, EAST, gaussian_filter(tops, 11)) * 0.8)


def _summits() -> Array:
    """Pyramids with sharp spurs, far wider than their feet, on one backbone."""
    x, y = GROUND[..., 0], GROUND[..., 1]
    warped = GROUND + 0.55 * np.stack([noise(x, y, 0.4), noise(y + 30, x, 0.4)], -1)
    height = _crest(x) - 1.7 * np.abs(np.linalg.norm(warped, axis=-1) - BACKBONE)
    for number, peak in enumerate(LAYOUT["peaks"]):
        offset = (warped - plan.flat(peak["at"])) * (0.76, 1)
        away, angle = np.linalg.norm(offset, axis=-1), np.arctan2(offset[..., 1], offset[..., 0])
        spurs = np.abs((angle * 5 / TAU + number * 0.37 + 0.05 * away) % 1 - 0.5) * 2
        spread = peak["height"] * 0.5 * (0.78 + 0.4 * spurs)
        height = np.maximum(height, (peak["height"] + 0.6) * (1 - away / spread))
    return np.asarray(height)


def _heights() -> Array:
    # The rock has to stay off the ground where people walk.
    from_centre = np.linalg.norm(GROUND, axis=-1)
    behind = unit(GROUND) * np.minimum(from_centre, 25)[..., None]
    allowed = np.minimum(plan.from_peaks(GROUND), plan.from_peaks(behind)) < 0.3
    inside = gaussian_filter(distance_transform_edt(allowed | (from_centre > RIM)) * CELL, 1)
    turf = plan.turf_height(GROUND)
    foot = np.minimum(inside * 4.4, (RIM - 0.2 - from_centre) * 6) + turf - 0.9
    return np.asarray(np.minimum(_with_run(np.maximum(_summits(), turf + 1.2)), foot))


def _with_run(height: Array) -> Array:
    """A valley cut at one even slope, which a rider can follow."""
    run = pace(RUN[plan.from_peaks(RUN) < 0.3], 0.05)
    away, nearest = cKDTree(run).query(GROUND)
    floor = np.linspace(RUN_TOP, plan.turf_height(run[-1]), len(run))[nearest]
    beside = np.clip(away - 0.9, 0, None)
    valley = gaussian_filter(floor + beside * (2 + 0.9 * beside), 1)
    return np.asarray(np.where(away < 0.8, valley, np.minimum(height, valley)))


def _cracks(space: Array) -> Array:
    """0 in the middle of a crag, and about 1 in the cracks between them."""
    cells = np.mgrid[-12:13, 4:15, -1:7].reshape(3, -1).T
    seeds = cells + np.random.default_rng(5).uniform(-0.45, 0.45, cells.shape)
    # Measured along the axes, a crag has flat faces and not round ones.
    away, _ = cKDTree(seeds).query(space / CRAG, p=1)
    return np.asarray(away / 1.1)


def _snow_line(x: Array) -> Array:
    return np.asarray(3 + 0.56 * _crest(x))


@cache
def _rock() -> tuple[Array, Array]:
    height = _heights()
    steepness = np.sqrt(1 + sum(np.square(np.gradient(gaussian_filter(height, 2), CELL))))
    depth = (height[..., None] - UP) / np.minimum(steepness, 4)[..., None]
    space = np.stack(np.meshgrid(EAST, NORTH, UP), -1)
    is_skin = np.abs(depth) < 1.2
    skin = space[is_skin]
    roughness = ease(1, 1.9, plan.from_line(RUN, skin[:, :2]))
    roughness *= 1 - 0.55 * ease(0, 4, skin[:, 2] - _snow_line(skin[:, 0]))
    # Near the ground it is only cut away, never built out.
    middle = 0.2 + 0.45 * ease(1.5, 4, skin[:, 2] - plan.walking_height(skin[:, :2]))
    depth[is_skin] += (middle - _cracks(skin)) * roughness * 1.3
    corners, triangles, _, _ = marching_cubes(depth, 0)
    points = corners[:, [1, 0, 2]].astype(float) * CELL + (EAST[0], NORTH[0], UP[0])
    shows = points[:, 2] > plan.turf_height(points[:, :2]) - 0.3
    return solids.decimated(points, triangles[shows[triangles].any(1)], FACETS)


@cache
def _surroundings() -> Surroundings:
    return Surroundings(*_rock())


def meet_rock(origins: Array, direction: tuple[float, float, float], reach: float) -> Array:
    """Where rays meet the rock, or end."""
    rays = np.broadcast_to(direction, origins.shape)
    share, _ = _surroundings().cast(origins, rays, np.array(reach))
    return np.asarray(origins + rays * (share * reach)[:, None])


def on_rock(points: Array, lift: float = 0) -> Array:
    """On the rock or on the turf, whichever is on top."""
    rock = meet_rock(raised(points, 25), (0, 0, -1), 30)[:, 2]
    return raised(points, np.maximum(rock, plan.turf_height(points)) + lift)


def mountains(toy: Toy) -> None:
    points, triangles = _rock()
    x, y, z = points.T
    height = _heights()
    hollows = RegularGridInterpolator((NORTH, EAST), gaussian_filter(height, 4) - height)
    gully = hollows(np.clip(points[:, 1::-1], (NORTH[0], EAST[0]), (NORTH[-1], EAST[-1])))
    snow = (z - _snow_line(x) + 1.8 * gully + 1.1 * noise(x, y, 0.8)) / 6
    snow = np.maximum(snow, (1.2 - plan.from_line(RUN, points[:, :2])) / 1.8)
    above_turf = z - plan.walking_height(points[:, :2])
    rock = mix("crag", "rock", 0.3 + 0.5 * noise(x, z, 0.5))
    colour = mix(mix("rock", "stone", 0.25), rock, ease(0, 5, above_turf))
    toy.add(points, triangles, colour, ROCK, amount=0.5 + snow)
