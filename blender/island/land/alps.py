"""One range of mountains, with the snowboard run and the stream's waterfall."""

from functools import cache

import numpy as np
from scipy.interpolate import RegularGridInterpolator
from scipy.ndimage import distance_transform_edt, gaussian_filter

from blender.arrays import Array, spline, unit
from blender.island import plan, solids
from blender.island.finishes import FALL, GLAZE, MATTE, ROCK
from blender.island.mesh import TAU, grid, pace, raised
from blender.island.palette import between, ease, mix, noise, vary
from blender.island.plan import LAYOUT, RIM, WATER_LEVEL
from blender.island.toy import Toy

CELL = 0.2
EAST, NORTH = np.arange(-27, 27, CELL), np.arange(11, 30.4, CELL)
GROUND = np.stack(np.meshgrid(EAST, NORTH), -1)
FACETS = 4000
BACKBONE = 25.6  # Metres from the middle of the island.
RUN = spline(plan.flat(LAYOUT["snowboard_run"]), 40)


def _crest(east: Array) -> Array:
    """The height of the range's backbone, well below the peaks that stand on it."""
    peaks = sorted(LAYOUT["peaks"], key=lambda peak: peak["at"][0])
    tops = np.interp(EAST, [peak["at"][0] for peak in peaks], [peak["height"] for peak in peaks])
    return np.asarray(np.interp(east, EAST, gaussian_filter(tops, 14)) * 0.8)


def _summits() -> Array:
    """Pyramids with sharp spurs, far wider than their feet, on one backbone."""
    x, y = GROUND[..., 0], GROUND[..., 1]
    warped = GROUND + 0.55 * np.stack([noise(x, y, 0.4), noise(y + 30, x, 0.4)], -1)
    height = _crest(x) - 1.7 * np.abs(np.linalg.norm(warped, axis=-1) - BACKBONE)
    for number, peak in enumerate(LAYOUT["peaks"]):
        offset = (warped - plan.flat(peak["at"])) * (0.8, 1)
        away, angle = np.linalg.norm(offset, axis=-1), np.arctan2(offset[..., 1], offset[..., 0])
        spurs = np.abs((angle * 5 / TAU + number * 0.37 + 0.05 * away) % 1 - 0.5) * 2
        spread = peak["height"] * 0.5 * (0.78 + 0.4 * spurs)
        height = np.maximum(height, peak["height"] * (1 - np.hypot(away, 0.1) / spread))
    return height


@cache
def heights() -> Array:
    x, y = GROUND[..., 0], GROUND[..., 1]
    # The rock has to stay off the ground where people walk.
    from_centre = np.linalg.norm(GROUND, axis=-1)
    on_rock = plan.from_peaks(GROUND) < 0.3
    behind = plan.from_peaks(unit(GROUND) * np.minimum(from_centre, 25)[..., None]) < 0.3
    inside = gaussian_filter(
        distance_transform_edt(on_rock | behind | (from_centre > RIM)) * CELL, 1
    )
    turf = plan.turf_height(GROUND)
    foot = np.minimum(inside * 4.4, (RIM - 0.15 - from_centre) * 6) + turf - 0.7
    crags = 1.3 * (0.35 - np.abs(noise(x, y, 0.5))) + 0.5 * (0.35 - np.abs(noise(x + 9, y, 1.2)))
    height = np.minimum(np.maximum(_summits(), turf + 1.2), foot)
    height += crags * ease(0, 1.5, height - turf)
    groomed = ease(1.2, 0.5, plan.from_line(RUN, GROUND))
    return np.asarray(height + (gaussian_filter(height, 4) - height) * groomed * ease(0, 1, inside))


def _sampled(field: Array, points: Array) -> Array:
    sampler = RegularGridInterpolator((NORTH, EAST), field, bounds_error=False, fill_value=-9)
    return np.asarray(sampler(points[..., 1::-1]))


def on_rock(points: Array, lift: float = 0) -> Array:
    return raised(points, np.maximum(_sampled(heights(), points), plan.turf_height(points)) + lift)


def _range(toy: Toy) -> None:
    height = heights()
    triangles = grid(*height.shape)
    shows = (height > plan.turf_height(GROUND) - 0.55).ravel()
    within = (np.linalg.norm(GROUND, axis=-1) < RIM - 0.1).ravel()
    triangles = triangles[shows[triangles].any(1) & within[triangles].all(1)]
    points, triangles = solids.decimated(
        raised(GROUND.reshape(-1, 2), height.ravel()), triangles, FACETS
    )
    x, y, z = points.T
    gully = _sampled(gaussian_filter(height, 5) - height, points)
    snow_line = 3.4 + 0.58 * _crest(x)
    snow = (z - snow_line + 2.4 * gully + 1.2 * noise(x, y, 0.8)) / 6
    snow = np.maximum(snow, (0.8 - plan.from_line(RUN, points[:, :2])) / 1.5)
    above_turf = z - plan.walking_height(points[:, :2])
    rock = mix("crag", "rock", 0.35 + 0.5 * noise(x, z, 0.5))
    colour = mix("moss", rock, ease(0.3, 2.2, above_turf + noise(x, y, 0.9)))
    toy.add(points, triangles, colour, ROCK, amount=0.5 + snow)


def _run(toy: Toy) -> None:
    """Slalom flags down the piste, and the drift that it ends in."""
    slope = pace(on_rock(RUN), 1.9)
    for number, spot in enumerate(slope[1:]):
        side = (-1, 1)[number % 2]
        foot = spot[:2] + (side * 0.8, 0)
        if plan.from_peaks(foot) > 0:
            continue
        with toy.at(on_rock(foot[None])[0]):
            toy.tube([(0, 0, -0.5), (0, 0, 1.35)], 0.04, "iron")
            pennant = [
                [(0, 0, 0.75), (side * 0.7, -0.1, 1.03)],
                [(0, 0, 1.35), (side * 0.7, -0.1, 1.07)],
            ]
            toy.cloth(pennant, ("red", "blue")[number % 2], GLAZE)
    apron = pace(RUN[plan.from_peaks(RUN) > -0.7], 0.35)
    across = np.linspace(-1, 1, 7)
    widths = 1.5 * np.sqrt(np.linspace(1, 0.02, len(apron)))
    rows = [
        plan.on_turf(spot + np.outer(across, (width, 0)))
        + np.outer(0.1 - 0.13 * across**4, (0, 0, 1))
        for spot, width in zip(apron, widths, strict=True)
    ]
    toy.sheet(rows[::-1], "snow", MATTE)


def _waterfall(toy: Toy) -> None:
    spring = plan.flat(LAYOUT["stream"]["points"][0])
    course = on_rock(spring + np.outer(np.linspace(-0.1, 1.5, 12), (-0.1, 1)), 0.35)
    course[:, 2] = np.maximum.accumulate(np.maximum(course[:, 2], WATER_LEVEL))
    course[0, 2] = WATER_LEVEL - 0.1
    across = np.linspace(-1, 1, 5)
    section = np.column_stack([across * 0.62, across**2 * 0.35 - 0.35, -(across**2) * 0.15])
    taper = np.linspace(1.1, 0.6, len(course))[:, None, None]
    toy.sheet(course[:, None] + section * taper, "shallows", FALL)
    for _ in range(10):
        foam = (*(spring + (between(-0.6, 0.6), between(-0.9, -0.2))), WATER_LEVEL)
        toy.ball(foam, between(0.2, 0.4), vary("white", 0.02))


def alps(toy: Toy) -> None:
    _range(toy)
    _run(toy)
    _waterfall(toy)
