"""Cobbles on the squares and streets, and stepping stones on the lanes."""

import math
import random
from functools import cache
from typing import NamedTuple

import numpy as np

from blender.arrays import Array, unit
from blender.island import plan
from blender.island.finishes import Finish
from blender.island.mesh import TAU, heading, pace, rectangle, ring
from blender.island.palette import between, chance, mix, vary
from blender.island.plan import LAYOUT
from blender.island.toy import Toy

COBBLE = Finish(gloss=0.45, amount=0.4)
STREETS = ("high_street", "bridge_lane", "mill_lane", "west_lane", "market_lane")
COURSE, LENGTH = 0.42, 0.54
DISTRICT = 11  # Metres. Each district is a model, so that only those close by are drawn in detail.
# From afar, the two corners at each end of a stone are one.
FEWER_CORNERS = np.eye(8)[[0, 2, 3, 4, 6, 7]] / 2 + np.eye(8)[[1, 2, 3, 5, 6, 7]] / 2


class Stone(NamedTuple):
    at: Array
    size: tuple[float, float]
    turn: float
    colour: str = "cobble"


def _round_place(place: plan.Entry, dice: random.Random) -> list[Stone]:
    centre = plan.flat(place["at"])
    stones = [Stone(centre, (0.46, 0.46), 0)]
    radii = np.arange(COURSE + 0.03, place["radius"] - 0.1, COURSE)
    for row, radius in enumerate(radii):
        count = round(TAU * radius / LENGTH)
        is_band = row == len(radii) - 1 or (place["id"] == "square" and row in (4, 9))
        for offset in ring(count, radius, dice.random()):
            size = (COURSE, TAU * radius / count)
            stones.append(
                Stone(centre + offset, size, heading(offset), "clay" if is_band else "cobble")
            )
    return stones


def _along(line: Array, width: float, is_street: bool, dice: random.Random) -> list[Stone]:
    stones = []
    middle = pace(line, COURSE + 0.04 if is_street else 0.78)
    ahead = unit(np.gradient(middle, axis=0))
    for row, (spot, (dx, dy)) in enumerate(zip(middle, ahead, strict=True)):
        count = round((width - 0.5) / LENGTH) + row % 2 if is_street else 1
        for place in np.arange(count) - (count - 1) / 2:
            across = place * LENGTH + (0 if is_street else (row % 2 - 0.5) * 0.4)
            if abs(across) > width / 2 - 0.5 and dice.random() < 0.3:
                continue
            size = (COURSE, LENGTH - 0.02) if is_street else (0.52, dice.uniform(0.55, 0.8))
            stones.append(
                Stone(spot + np.array((-dy, dx)) * across, size, heading(np.array((dx, dy))))
            )
    return stones


@cache
def districts() -> dict[tuple[int, int], list[Stone]]:
    dice = random.Random(1)
    runs = [_round_place(place, dice) for place in LAYOUT["places"] if place["paved"]]
    for lane in sorted(LAYOUT["lanes"], key=lambda lane: lane["id"] not in STREETS):
        runs.append(_along(plan.flat(lane["points"]), lane["width"], lane["id"] in STREETS, dice))
    laid = np.full((1, 2), math.inf)
    found: dict[tuple[int, int], list[Stone]] = {}
    for run in runs:
        spots = np.array([stone.at for stone in run])
        is_free = np.linalg.norm(spots[:, None] - laid, axis=2).min(1) > 0.45
        is_free &= plan.from_water(spots) > 0.4
        is_free &= plan.from_boxes(LAYOUT["decks"] + LAYOUT["sites"], spots) > 0
        laid = np.vstack([laid, spots[is_free]])
        for number in np.flatnonzero(is_free):
            column, row = np.round(spots[number] / DISTRICT).astype(int)
            found.setdefault((column, row), []).append(run[number])
    return dict(sorted(found.items()))


def lay(toy: Toy, stones: list[Stone]) -> None:
    spots = np.array([stone.at for stone in stones])
    leans = np.degrees(np.arctan(plan.slopes(spots)))
    for stone, foot, (east, north) in zip(stones, plan.on_turf(spots), leans, strict=True):
        outline = rectangle(*stone.size, min(stone.size) * 0.25)
        outline += [(between(-0.02, 0.02), between(-0.02, 0.02)) for _ in outline]
        if not toy.near:
            outline = FEWER_CORNERS @ outline * 1.04
        tint = mix(
            mix("cobble", stone.colour, 0.6),
            chance.choice(["rock", "clay", "cream"]),
            between(0, 0.4),
        )
        with (
            toy.at(foot, tilt=north + between(-2, 2), roll=-east),
            toy.at(turn=stone.turn + between(-6, 6)),
        ):
            toy.slab(outline, between(0.04, 0.055), vary(tint), COBBLE, 0.05)
