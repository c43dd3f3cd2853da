"""What the exploded view uncovers: roots under the turf, and terraces of soil below them."""

import numpy as np

from blender.arrays import Array, unit
from blender.island import plan
from blender.island.finishes import EARTH
from blender.island.land import finds
from blender.island.mesh import heading, raised, ring
from blender.island.palette import between, chance, ease, mix, noise, shade, vary
from blender.island.plan import RIM, TURF_UNDERSIDE
from blender.island.toy import Toy

DOWN = (0, 0, -1)
STEP = 1.3  # `TERRACES_RISE` in the page's `scene/frame.ts` is three of these.
# From the lowest: its share of the rim, the colour of its top, and the bands down its side.
TERRACES = [
    (0.935, "brick", ("brick", "peach", "barn")),
    (0.865, "sand", ("sand", "ochre", "cream")),
    (0.795, "loam", ("loam", "clay", "soil")),
]
# Finds start this much deeper, so that none pokes through the turf as the soil begins to sink.
SUNK = 2.6
# By the terrace that each lies on, or 0 for the soil below them: degrees from the front.
FINDS = [
    [(-27, finds.crystals), (12, finds.bone), (41, finds.crystals), (-58, finds.bone)],
    [(-13, finds.ammonite), (25, finds.chest), (-44, finds.jar), (62, finds.ammonite)],
    [(-33, finds.worm), (3, finds.crystals), (50, finds.toadstools), (-66, finds.crystals)],
    [(-21, finds.toadstools), (33, finds.crystals), (-50, finds.crystals), (70, finds.worm)],
]
LONGEST_ROOT = 4.2  # Any longer would come out under the plinth.
TREES = ("oak", "blossom", "autumn", "fir")


def _outline(level: int, directions: Array) -> Array:
    """The edge of a terrace, or of the soil for level 0."""
    if level == 0:
        return directions * RIM
    x, y = directions.T * RIM
    wander = 0.45 * noise(x + level * 13, y, 0.22) + 0.15 * noise(x, y + level * 7, 0.8)
    return np.asarray(directions * (TERRACES[level - 1][0] * RIM + wander)[:, None])


def _terrace(toy: Toy, level: int) -> None:
    _, top, bands = TERRACES[level - 1]
    around = ring(120)
    edge = _outline(level, around)
    x, y = edge.T
    upper = raised(edge, TURF_UNDERSIDE - 0.12)
    shares = (0.98, 0.85, 0.6, 0.3, 0.001) if level == len(TERRACES) else (0.98, 0.88)
    rows = np.array([upper, *(raised(edge * share, TURF_UNDERSIDE) for share in shares)])
    tones = 1 + 0.1 * noise(rows[..., 0], rows[..., 1], 0.3)
    tones[0] = 1.15  # A worn edge.
    tones[-1] *= 0.7  # The next terrace's shade.
    toy.sheet(rows, shade(top, tones), EARTH, wrap=True)
    for number, colour in enumerate(bands, 1):
        depth = STEP * (number / len(bands) + 0.1 + 0.1 * noise(x + number * 9, y, 0.5))
        lower = raised(edge + around * 0.09 * number, TURF_UNDERSIDE - depth)
        toy.sheet([lower, upper], shade(colour, np.array([[0.78], [0.95]])), EARTH, wrap=True)
        upper = lower
    for spot in _outline(level, ring(26, phase=level)):
        with toy.at(turn=between(-1.5, 1.5)):
            size = np.array((1.3, 1.3, 0.8)) * between(0.2, 0.42)
            pebble = vary(mix("granite", "stone", between(0, 1)))
            toy.ball((*spot, TURF_UNDERSIDE - between(0.4, 0.9)), size, pebble, EARTH)


def _ledge(level: int, degrees: float) -> Array:
    """The middle of a terrace's open top, at a bearing from the front."""
    direction = np.array([(np.sin(np.radians(degrees)), -np.cos(np.radians(degrees)))])
    outer = _outline(level, direction)[0]
    inner = _outline(level + 1, direction)[0] if level < len(TERRACES) else outer * 0.88
    return np.asarray(outer * 0.55 + inner * 0.45)


def _scatter_finds(toy: Toy, level: int) -> None:
    for half_turn in (0, 180):
        for degrees, find in FINDS[level]:
            spot = _ledge(level, degrees + half_turn)
            with toy.at((*spot, TURF_UNDERSIDE - SUNK), turn=heading(spot) + 90):
                find(toy)
    for degrees in np.linspace(0, 360, 11, endpoint=False) + level * 9 + 18:
        spot = _ledge(level, degrees)
        size = np.array((1.2, 0.9, 0.7)) * between(0.35, 0.7)
        toy.boulder((*spot, TURF_UNDERSIDE - SUNK), size, mix("rock", "stone", between(0, 1)))


def _gravel(toy: Toy) -> None:
    """Over the top terrace, and low enough for the hub to slide over."""
    for number in range(46):
        spot = ring(1, RIM * 0.7 * np.sqrt((number + 4) / 50), number * 2.4)[0]
        size = np.array((1.3, 1, 0.45)) * between(0.2, 0.55)
        toy.ball(
            (*spot, TURF_UNDERSIDE), size, vary(mix("loam", "stone", between(0.2, 0.7))), EARTH
        )


def terraces(toy: Toy) -> None:
    """They lie inside one another, and each sinks less far than the one round it."""
    for level in range(len(TERRACES) + 1):
        if level:
            with toy.moving("lowered", DOWN, reach=round(level * STEP, 2)):
                _terrace(toy, level)
                if level == len(TERRACES):
                    _gravel(toy)
        with toy.moving("lowered", DOWN, reach=round(level * STEP + SUNK, 2)):
            _scatter_finds(toy, level)


def _root(toy: Toy, start: Array, length: float, girth: float, forks: int) -> None:
    shares = np.linspace(0, 1, 6 if length > 2.1 else 4)
    lean, twist = between(-0.35, 0.35), between(0, 6)
    along = unit(np.array((-start[1], start[0], 0)))  # Along the rim, so that none leaves the soil.
    sway = lean * shares + 0.07 * np.sin(shares * 8 + twist) * ease(0, 0.3, shares)
    path = start + (np.outer(sway, along) + np.outer(shares, DOWN)) * length
    colours = mix("plank", "white", shares[:, None] * 0.8 + (girth < 0.2) * 0.2)
    toy.tube(path, girth * (1.03 - shares) ** 1.2, colours, EARTH, 7 if girth > 0.2 else 5)
    for fork in range(forks):
        _root(toy, path[1 + fork % 2], length * between(0.35, 0.55), girth * 0.45, 0)


def roots(toy: Toy) -> None:
    for kind in TREES:
        for tree in plan.props(kind):
            foot = np.array((*plan.flat(tree["at"]), TURF_UNDERSIDE + 0.1))
            _root(toy, foot, LONGEST_ROOT, 0.5, 4)
    for spot in ring(84, RIM - 0.7):
        if plan.from_water(spot) < 1:
            continue
        with toy.at(turn=between(-1.2, 1.2)):
            foot = np.array((*spot * between(0.985, 1), TURF_UNDERSIDE + 0.1))
            luck = chance.random()
            if luck < 0.08:
                with toy.at(foot):
                    finds.carrot(toy)
            elif luck < 0.45:
                _root(toy, foot, between(2.2, 3.4), 0.3, 2)
            else:
                _root(toy, foot, between(1.3, 2.1), 0.17, 0)
