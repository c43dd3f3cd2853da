"""Windows, doors and clocks."""

import math

import numpy as np

from blender.arrays import Array
from blender.island import finishes
from blender.island.finishes import MATTE, METAL, PANE, WOOD, WORN, Finish, Surface
from blender.island.kit.things import blossom, lantern
from blender.island.mesh import fan, raised, rectangle, ring
from blender.island.palette import Colour, between, chance, mix, shade, vary
from blender.island.toy import ORIGIN, UP, Toy

PANE_WIDTH, PANE_HEIGHT = 0.66, 0.8
DOOR_WIDTH, DOOR_HEIGHT = 1.0, 1.6
DIAL = Finish(Surface.PANE, 0.3, 0.3)


def arch(width: float, height: float) -> Array:
    angles = np.linspace(0, math.pi, 7)
    top = np.stack([np.cos(angles), np.sin(angles)], 1) * width / 2 + (0, height - width / 2)
    return np.vstack([[(-width / 2, 0), (width / 2, 0)], top])


def block(
    toy: Toy,
    at: tuple[float, float],
    size: tuple[float, float],
    colour: Colour,
    proud: float = 0.06,
    finish: Finish = WORN,
) -> None:
    """One stone, brick or board in a wall."""
    cut = min(size) * between(0.12, 0.26)
    # Narrow boards and small bricks do not show their corners.
    outline = rectangle(*size, cut * (toy.near and min(size) > 0.29))
    with toy.at((at[0], 0, at[1]), tilt=90, roll=between(-2, 2) / max(1, size[1])):
        toy.slab(outline, proud * between(0.8, 1.25), vary(colour, 0.09), finish)


def shutter(toy: Toy, width: float, height: float, colour: Array, finish: Finish) -> None:
    toy.panel(ORIGIN, rectangle(width, height), 0.06, colour, finish)
    with toy.fine():
        lozenge = ring(4) * (width * 0.24, 0.17)
        toy.panel((0, -0.06, 0.03), lozenge, 0.012, mix(colour, "white", 0.85), finish)


def closed_shutters(toy: Toy, height: float, trim: Colour, finish: Finish) -> None:
    for side in (-1, 1):
        with toy.at((side * (PANE_WIDTH / 4 + 0.025), -0.12, 0)):
            shutter(toy, PANE_WIDTH / 2 + 0.05, height + 0.06, vary(trim), finish)


def flower_box(toy: Toy, level: float) -> None:
    with toy.at((0, -0.22, level)):
        if toy.near:
            toy.box((0, 0, -0.2), (0.9, 0.22, 0.19), "log", WOOD)
        else:
            front = [
                [(x, y, z) for x in (-0.45, 0.45)]
                for y, z in ((-0.1, -0.3), (-0.1, -0.1), (0.1, 0))
            ]
            toy.sheet(front, mix("log", "leaf", np.array([[0], [0.8], [1]])))
        colour = chance.choice(["red", "red", "pink"])
        for x in (-0.29, 0, 0.29):
            with toy.fine():
                toy.ball((x, -0.02, -0.08), (0.18, 0.14, 0.12), vary("leaf", 0.15), detail=1)
                blossom(toy, (x + between(-0.14, 0.14), -0.18, -0.14), 0.085, colour, 75)
            blossom(toy, (x + between(-0.05, 0.05), -0.14, 0), 0.095, colour, 60)


def window_frame(toy: Toy, arched: bool = False) -> Array:
    """Returns the outline of its glass."""
    height = PANE_HEIGHT + 0.25 * arched
    glass = arch(PANE_WIDTH, height) - (0, height / 2) if arched else rectangle(PANE_WIDTH, height)
    toy.panel(ORIGIN, glass * (1.32, 1.24), 0.1, "white")
    with toy.fine():
        toy.box((0, -0.1, -height / 2 - 0.08), (PANE_WIDTH + 0.3, 0.24, 0.09), "white")
    return glass


def glazing(toy: Toy, glass: Array, finish: Finish = PANE) -> None:
    height = float(np.ptp(glass[:, 1]))
    upper = glass[:, 1] / height + 0.5
    with toy.at((0, -0.12, 0), tilt=90):
        # Sky in the top of the glass by day, and the lamp low in the room by night.
        colour, glow = mix("glass", "azure", upper * 0.8), finish.amount * (1.15 - 0.5 * upper)
        toy.add(raised(glass, 0), fan(len(glass)), colour, finish, np.array(UP, float), glow)
    toy.panel((0, -0.12, 0), rectangle(0.06, height), 0.02, "white")
    toy.panel((0, -0.12, 0.05), rectangle(PANE_WIDTH, 0.06), 0.02, "white")


def window(
    toy: Toy, trim: Colour, shutters: bool = False, flowers: bool = False, arched: bool = False
) -> None:
    """Every window can be shuttered, but only some have room to show their shutters open."""
    glass = window_frame(toy, arched)
    height = float(np.ptp(glass[:, 1]))
    glazing(toy, glass)
    closed_shutters(toy, height - 0.06 * arched, trim, finishes.CLOSED_SHUTTER)
    for side in (-1, 1) if shutters else ():
        with toy.at((side * (PANE_WIDTH / 2 + 0.24), -0.08, 0), turn=-side * between(4, 16)):
            shutter(toy, 0.32, height + 0.08, vary(trim), finishes.OPEN_SHUTTER)
    if flowers:
        flower_box(toy, -height / 2)
    # Aimed out and down, or it would wash out its own wall.
    toy.lamp((0, -0.25, 0), 1.05, 4.2, (0, -1, -0.5))


def porthole(toy: Toy, radius: float, rim: Colour = "white", finish: Finish = PANE) -> None:
    toy.panel(ORIGIN, ring(12, radius * 1.3), 0.1, rim)
    toy.panel((0, -0.1, 0), ring(12, radius), 0.02, "glass", finish)
    toy.panel((0, -0.12, 0), rectangle(0.05, radius * 2), 0.02, rim)
    toy.panel((0, -0.12, 0), rectangle(radius * 2, 0.05), 0.02, rim)


def stone_arch(toy: Toy, width: float, height: float, colour: Colour = "stone") -> None:
    radius = width / 2 + 0.12
    for angle in np.linspace(0, 180, round(width * 4 + 2.6) | 1):
        with toy.at((0, 0, height - width / 2), roll=-angle):
            block(toy, (radius, 0), (0.28, 0.33), colour, 0.17)
    for side in (-1, 1):
        for course, level in enumerate(np.arange(0.18, height - width / 2 - 0.2, 0.36)):
            block(toy, (side * radius, level), (0.3 + 0.09 * (course % 2), 0.35), colour, 0.17)


def plank_door(toy: Toy, width: float, height: float, colour: Colour) -> None:
    toy.panel(ORIGIN, arch(width, height), 0.1, shade(colour, 0.5))
    edges = np.linspace(-width / 2, width / 2, round(width * 4) + 1)
    tops = height - width / 2 + np.sqrt(np.clip(width**2 / 4 - edges**2, 0, None))
    for index in range(len(edges) - 1):
        left, right = edges[index : index + 2]
        board = np.array([(left, 0), (right, 0), (right, tops[index + 1]), (left, tops[index])])
        toy.panel(ORIGIN, board, 0.135, vary(colour), WOOD)


def door(toy: Toy, trim: Colour, public: bool = False) -> None:
    plank_door(toy, DOOR_WIDTH, DOOR_HEIGHT, trim)
    stone_arch(toy, DOOR_WIDTH, DOOR_HEIGHT)
    toy.panel((0, -0.14, 1.17), ring(8, 0.16), 0.02, "glass", PANE)
    toy.box((0, -0.2, -0.14), (1.5, 0.55, 0.5), vary("stone"), bevel=0.06)
    with toy.fine():
        toy.ball((0.3, -0.17, 0.72), 0.055, "gold", METAL, 1)
        toy.tube([(0.84, 0, 1.95), (0.84, -0.25, 2.05), (0.84, -0.36, 1.9)], 0.022, "iron")
    with toy.at((0.84, -0.36, 1.65), scale=0.7):
        lantern(toy, 0.7, 3.8, public)


def clock(toy: Toy) -> None:
    toy.panel(ORIGIN, ring(20, 0.82), 0.1, "gold", METAL)
    toy.panel(ORIGIN, ring(20, 0.7), 0.14, "white", DIAL)
    for hour in range(12):
        with toy.at((0, -0.14, 0), roll=hour * 30):
            toy.panel((0, 0, 0.55), ring(4) * (0.05, 0.1), 0.02, "iron", MATTE)
    for kind, length, proud in (("hour", 0.4, 0.17), ("minute", 0.6, 0.2)):
        hand = np.array([(0, -0.13), (0.085, 0), (0, length), (-0.085, 0)])
        with toy.moving("hour" if kind == "hour" else "minute", (0, 1, 0)):
            toy.panel((0, -proud, 0), hand, 0.02, "iron", MATTE)
