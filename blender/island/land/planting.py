"""Where things grow, besides the layout's own trees: wherever nobody walks, or low enough to."""

import random

import numpy as np

from blender.arrays import Array
from blender.island import plan
from blender.island.land import alps
from blender.island.land.meadow import PATCH
from blender.island.land.trees import FIR_HEIGHT, FIR_RADIUS
from blender.island.land.turf import lattice
from blender.island.mesh import ring
from blender.island.models import Placement
from blender.island.palette import noise
from blender.island.plan import LAYOUT, RIM

# Bearings, in degrees anticlockwise from east, that have a fence on the verge and no hedge.
FENCES = [(192, 216, "plank"), (272, 292, "plank"), (300, 322, "plank"), (338, 356, "white")]
OVERHANG = 0.35  # A walker keeps this far from any edge, so a bough may reach that far over one.
STEEPEST = 0.68


def _spread(spots: Array, gap: float, most: int, dice: random.Random) -> Array:
    chosen = np.full((1, 2), np.inf)
    for number in dice.sample(range(len(spots)), len(spots)):
        if len(chosen) <= most and np.linalg.norm(chosen - spots[number], axis=1).min() > gap:
            chosen = np.vstack([chosen, spots[number]])
    return chosen[1:]


def stand(foot: Array, scale: float, dice: random.Random) -> Placement:
    return Placement((foot[0], foot[1], foot[2]), dice.randrange(360), scale)


def from_props(kind: str, usual_size: float) -> list[Placement]:
    """A tree is scaled by its height, and a bush or haystack by its width."""
    placements = []
    for prop in plan.props(kind):
        size = prop["size"][0] if kind in ("bush", "haystack") else prop["height"] * 1.08
        foot = plan.on_turf(plan.flat(prop["at"]))
        placements.append(stand(foot, size / usual_size, random.Random(prop["id"])))
    return placements


def firs() -> list[Placement]:
    """A wood at the foot of the Alps, which runs on round the back of the verge."""
    dice, spots = random.Random(2), np.vstack([lattice(0.4), ring(300, RIM - 0.3)])
    above_turf = alps.on_rock(spots)[:, 2] - plan.turf_height(spots)
    from_walkers = np.maximum(
        -plan.from_peaks(spots), np.linalg.norm(spots, axis=1) - LAYOUT["radius"]
    )
    is_clear = (plan.from_line(alps.RUN, spots) > 2) & (plan.from_water(spots) > 0.9)
    is_clear &= (plan.from_boxes(plan.LOTS, spots) > 1) & (spots[:, 1] > 7)
    is_clear &= (from_walkers > 0.45) & (above_turf < 2.2)
    wood = []
    for spot in _spread(spots[is_clear], 1.35, 80, dice):
        room = from_walkers[(spots == spot).all(1)][0] + OVERHANG
        scale = min(dice.uniform(0.8, 1.5), room / FIR_RADIUS)
        wood.append(stand(alps.on_rock(spot[None], -0.1)[0], scale, dice))
    return from_props("fir", FIR_HEIGHT) + wood


def hedge() -> list[Placement]:
    dice, spots = random.Random(3), ring(150, RIM - 0.45)
    bearings = np.arange(150) * 2.4
    is_clear = (plan.from_water(spots) > 0.6) & (spots[:, 1] < 7)
    is_clear &= (plan.from_boxes(plan.LOTS, spots) > 0.6) & (plan.from_paving(spots) > 0.8)
    is_clear &= noise(spots[:, 0], spots[:, 1], 0.5) > -0.25
    for first, last, _ in FENCES:
        is_clear &= (bearings < first - 1) | (bearings > last + 1)
    return [stand(foot, dice.uniform(0.7, 1), dice) for foot in plan.on_turf(spots[is_clear])]


def _open_meadow() -> Array:
    spots = lattice(0.5)
    games = [plan.from_circle(plan.PLACES[name], spots) for name in ("yoga_lawn", "boule_pitch")]
    fields = [plan.from_paving(spots), plan.from_water(spots) - 0.2, plan.from_peaks(spots)]
    fields += [plan.from_railway(spots), plan.from_boxes(plan.LOTS + LAYOUT["decks"], spots) + 0.2]
    fields += [RIM - np.linalg.norm(spots, axis=1), plan.from_line(alps.RUN, spots) - 1.2]
    slopes, heights = plan.slopes(spots), plan.turf_height(spots)
    is_gentle = np.linalg.norm(slopes, axis=1) < STEEPEST
    for out in ring(6, PATCH):
        is_gentle &= np.abs(heights + slopes @ out - plan.turf_height(spots + out)) < 0.09
    return np.asarray(spots[is_gentle & (np.min(games + fields, axis=0) > PATCH * 0.75)])


def patches(count: int, gap: float, seed: int) -> list[Placement]:
    """In drifts, each sheared to lie on its slope."""
    dice, spots = random.Random(seed), _open_meadow()
    spots = spots[noise(spots[:, 0] + seed * 11, spots[:, 1], 0.3) > -0.45]
    placements = []
    for spot in _spread(spots, gap, count, dice):
        x, y, z = plan.on_turf(spot)
        east, north = plan.slopes(spot)
        placements.append(Placement((x, y, z), dice.randrange(360), slope=(east, north)))
    return placements
