"""Bakes each model among its neighbours, and packs the result into bytes for the page."""

from dataclasses import dataclass, replace

import numpy as np

from blender.arrays import Array
from blender.island import bake
from blender.island.finishes import Surface
from blender.island.mesh import Mesh, merge, raised, rectangle, transform
from blender.island.models import Model, Placement
from blender.island.plan import LOTS
from blender.island.toy import Lamp, Toy

LOT_NUMBERS = {None: 0} | {lot["id"]: number for number, lot in enumerate(LOTS, 1)}
SOMETIMES_THERE = (Surface.CLOSED_SHUTTER, Surface.ROOM_SHUTTER, Surface.WATER)
# The largest value of each channel. Few steps compress well; `painted/shader.ts` undoes them.
PAINT_STEPS, SHADE_STEPS, GLOSS_STEPS, AMOUNT_STEPS, LIGHT_STEPS = 63, 15, 7, 63, 31
BRIGHTEST = 2

Lamps = dict[int, list[Lamp]]  # By the number of the lot that switches them, or 0.


@dataclass
class Baked:
    mesh: Mesh
    paint: Array  # Red, green, blue and openness.
    finish: Array  # As `Mesh.finishes`.
    light: Array  # Street light, a building's light, that building's number, and the motion's.


def _surroundings(meshes: list[Mesh]) -> bake.Surroundings:
    whole = merge(meshes)
    is_solid = ~np.isin(whole.finishes[whole.triangles[:, 0], 0], SOMETIMES_THERE)
    return bake.Surroundings(whole.points, whole.triangles[is_solid])


def _is_usual(placement: Placement) -> bool:
    """Whether it is on every island, and so may shade its neighbours."""
    return placement.when is None or (placement.when == "floor" and placement.floors < 2)


def _add_lamps(lamps: Lamps, toy: Toy, placement: Placement, number: int) -> None:
    matrix = placement.matrix()
    for lamp in toy.lamps:
        aim = None if lamp.aim is None else matrix[:3, :3] @ lamp.aim
        moved = replace(lamp, at=transform(matrix, lamp.at), aim=aim)
        lamps.setdefault(0 if lamp.public else number, []).append(moved)


def _steps(values: Array, steps: int | tuple[int, int]) -> Array:
    return np.asarray(np.round(np.clip(values, 0, 1) * steps))


def _bake(toy: Toy, matrix: Array, around: bake.Surroundings, lamps: Lamps) -> Baked:
    parts = [bake.visible_part(merge(toy.meshes).moved(matrix), around)] if toy.meshes else []
    numbers = [0] * len(parts) + list(range(1, len(toy.motions) + 1))
    parts += [merge(motion.meshes).moved(matrix) for motion in toy.motions]
    mesh = merge(parts)
    motions = np.repeat(numbers, [len(part.points) for part in parts])

    shade = bake.openness(mesh, around)
    lit = np.array(
        [bake.lamplight(mesh, lamps.get(lot, []), around) for lot in LOT_NUMBERS.values()]
    )
    # What turns would carry its light and shade round with it, so it is lit evenly.
    for number, motion in enumerate(toy.motions, 1):
        if motion.kind != "lowered":
            part = motions == number
            shade[part] = 0.6 + 0.4 * shade[part]
            lit[:, part] = lit[:, part].mean(1, keepdims=True)
    houses = lit[1:]
    levels = _steps(np.sqrt(np.column_stack([lit[0], houses.sum(0)]) / BRIGHTEST), LIGHT_STEPS)
    owner = (houses.argmax(0) + 1) * (levels[:, 1] > 0)

    finish = mesh.finishes.copy()
    finish[:, 1:3] = _steps(finish[:, 1:3], (GLOSS_STEPS, AMOUNT_STEPS))
    paint = np.column_stack([_steps(mesh.colours, PAINT_STEPS), _steps(shade, SHADE_STEPS)])
    light = np.column_stack([levels, owner, motions])
    return Baked(mesh.moved(np.linalg.inv(matrix)), paint, finish, light)


def _alone(toy: Toy, on_ground: bool) -> Baked:
    """A repeated model knows only its own lamps. The page adds the street's."""
    ground = Toy(near=False)
    corners = raised(rectangle(60, 60), 0 if on_ground else -99)
    ground.add(corners, np.array([(0, 1, 2), (0, 2, 3)]), "grass")
    lamps: Lamps = {}
    _add_lamps(lamps, toy, Placement(), 1)
    return _bake(toy, np.eye(4), _surroundings(toy.meshes + ground.meshes), lamps)


def bake_all(models: list[Model], toys: dict[str, Toy], wanted: list[Model]) -> dict[str, Baked]:
    lamps: Lamps = {}
    standing = []
    for model in models:
        toy = toys[model.name]
        whole = merge(toy.meshes) if toy.meshes else None
        for placement in model.placements:
            if _is_usual(placement) or placement.when == "taken":
                _add_lamps(lamps, toy, placement, LOT_NUMBERS[placement.lot])
            if whole and _is_usual(placement):
                standing.append(whole.moved(placement.matrix()))
    island = _surroundings(standing)
    return {
        model.name: _bake(toys[model.name], model.placements[0].matrix(), island, lamps)
        if model.setting == "island"
        else _alone(toys[model.name], model.setting == "ground")
        for model in wanted
    }
