"""The turf, its dripping edge, and the water that lies in it."""

import numpy as np
from scipy.spatial import Delaunay

from blender.arrays import Array, unit
from blender.island import plan
from blender.island.finishes import EARTH, MATTE, TURF, WATER
from blender.island.mesh import TAU, fan, raised, ring
from blender.island.palette import ease, mix, noise, paint, shade
from blender.island.plan import RIM, TURF_UNDERSIDE, WATER_LEVEL
from blender.island.toy import Toy

STEP = 0.62
EDGE = ring(int(TAU * RIM / 0.45), RIM)


def lattice(step: float) -> Array:
    reach = int(RIM / step / 0.866) + 1
    row, column = np.mgrid[-reach:reach, -reach:reach].reshape(2, -1)
    points = np.column_stack([column + row % 2 / 2, row * 0.866]) * step
    return np.asarray(points[np.linalg.norm(points, axis=1) < RIM - 0.25])


def grass_colour(points: Array) -> Array:
    x, y = points.T
    patches = noise(x, y, 0.24) + 0.5 * noise(x, y, 0.7)
    sunny = mix("grass", "lime", ease(0, 0.6, patches) * 0.7)
    grass = mix(sunny, "moss", ease(-0.05, -0.7, patches) * 0.6)
    lawn = ease(0.3, -0.2, plan.from_circle(plan.PLACES["yoga_lawn"], points))
    grass = mix(grass, mix("grass", "lime", 0.65), lawn)
    grass = mix(grass, "moss", 0.5 * ease(2.5, 0, plan.from_peaks(points)))
    return mix(grass, mix("sand", "soil", 0.3), ease(0.15, -0.1, plan.from_water(points)))


def turf(toy: Toy) -> None:
    coarse, fine = lattice(STEP), lattice(STEP / 2)
    is_bank = [np.abs(plan.from_water(each) + 0.05) < 0.6 for each in (coarse, fine)]
    points = np.vstack([EDGE, coarse[~is_bank[0]], fine[is_bank[1]]])
    triangles = Delaunay(points).simplices
    under_water = plan.from_water(points) < -0.6
    under_rock = plan.from_peaks(points) < -1.8
    triangles = triangles[~(under_water | under_rock)[triangles].all(1)]
    # Trodden earth is painted by the page from this distance, so its edge is crisp at any zoom.
    paving = np.maximum(plan.from_paving(points) + 0.12, 0.1 - plan.from_water(points))
    colours = grass_colour(points)
    toy.add(plan.on_turf(points), triangles, colours, TURF, amount=0.5 + paving / 2)


def edge_row(out: Array | float, height: Array | float, edge: Array = EDGE) -> Array:
    return raised(edge + unit(edge) * np.reshape(out, (-1, 1)), height)


def lip(toy: Toy) -> None:
    """Turf that drips over the topsoil, and the underside that the exploded view shows."""
    x, y = EDGE.T
    top = plan.turf_height(EDGE)
    dry = ease(0, 0.6, plan.from_water(EDGE))
    scallops = np.abs(np.sin(np.arange(len(EDGE)) * np.pi / 4))
    drip = (0.36 + 0.24 * scallops + 0.16 * noise(x, y, 0.9)) * (0.05 + 0.95 * dry)
    rows = [
        edge_row(-0.12, top - drip - 0.05),
        edge_row(0.2 * dry, top - drip),
        edge_row(0.24 * dry, top - 0.16 * dry - 0.02),
        edge_row(0, top),
    ]
    tones = np.array([0.5, 0.8, 0.97, 1])[:, None]
    toy.sheet(rows, shade(grass_colour(EDGE), tones), MATTE, wrap=True)
    sparse = EDGE[::2]
    soil = [edge_row(-0.06, TURF_UNDERSIDE, sparse), edge_row(-0.1, top[::2] - 0.03, sparse)]
    toy.sheet(soil, shade("soil", 1 + 0.1 * noise(x, y, 1.3)[::2]), MATTE, wrap=True)
    toy.add(soil[0][::-1], fan(len(sparse)), "soil", EARTH)


def water(toy: Toy) -> None:
    inner = lattice(0.36)
    points = np.vstack([EDGE, inner])
    shore = plan.from_water(points)
    points, shore = points[shore < 0.8], shore[shore < 0.8]
    triangles = Delaunay(points).simplices
    depth = WATER_LEVEL - plan.turf_height(points)
    longest = np.linalg.norm(points[triangles] - points[np.roll(triangles, 1, 1)], axis=2).max(1)
    triangles = triangles[(depth > -0.05)[triangles].any(1) & (longest < 1)]
    colour = mix(mix("shallows", "water", ease(0, -0.8, shore)), "navy", ease(-1, -3, shore) * 0.35)
    toy.add(raised(points, WATER_LEVEL), triangles, colour, WATER, amount=0.1 - shore / 2)

    # The stream is cut open at the rim, like resin.
    cut = EDGE[plan.from_water(EDGE) < 0.25]
    rows = [
        edge_row(0.1, TURF_UNDERSIDE, cut),
        edge_row(0.1, WATER_LEVEL - 0.05, cut),
        edge_row(0, WATER_LEVEL, cut),
    ]
    toy.sheet(
        rows, np.array([[mix("navy", "water", 0.6)], [paint("water")], [paint("shallows")]]), WATER
    )
