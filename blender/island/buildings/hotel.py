"""The Grand Webby Hotel: a lobby, as many floors as its websites need, and a roof."""

from dataclasses import replace

import numpy as np

from blender.island.finishes import GLAZE, LANTERN, METAL, PANE, ROOM, ROOM_SHUTTER
from blender.island.kit.house import foundation
from blender.island.kit.openings import arch, closed_shutters, glazing, porthole, window_frame
from blender.island.kit.roofs import Roof, chimney, pitched_roof, roof_line, spire
from blender.island.kit.things import flag, lantern, signboard, star
from blender.island.kit.walls import Storey, Wall, build_wall, four_walls
from blender.island.mesh import rectangle
from blender.island.palette import mix
from blender.island.toy import ORIGIN, UP, Toy

WIDTH, DEPTH = 6.8, 3.8
LOBBY, FLOOR = 2.2, 1.5
# `painted/hotel.ts` has the same numbers.
ROOMS_A_FLOOR, FEWEST_FLOORS, MOST_FLOORS = 6, 2, 5


def lobby(toy: Toy) -> None:
    foundation(toy, (WIDTH, DEPTH))
    four_walls(toy, (WIDTH, DEPTH), Storey(LOBBY, "stone", "peach", "aa..aa", "aa"), "plum", True)
    with toy.at((0, -DEPTH / 2, 0)):
        toy.panel(ORIGIN, arch(1.7, 1.9), 0.1, "white")
        toy.panel((0, -0.1, 0), arch(1.4, 1.72), 0.02, "glass", PANE)
        with toy.at((0, -0.05, 0)), toy.moving("spin", UP, 7):
            for turn in (0, 90):
                with toy.at(turn=turn):
                    toy.box((0, 0, 0.8), (0.95, 0.05, 1.3), "sky", METAL)
                    for x in (-0.5, 0.5):
                        toy.beam((x, 0, 0.1), (x, 0, 1.5), 0.07, "gold", METAL)
        toy.lathe([(0, 1.5), (0.62, 1.5), (0.62, 1.6), (0, 1.6)], "gold", METAL, 15)
        canopy = [(0, 1.92), (1.15, 1.86), (1.18, 2.04), (0.7, 2.3), (0, 2.42)]
        toy.lathe(canopy, mix("red", "white", np.arange(20) % 2), GLAZE, 20, ribs=0.03)
        with toy.at((0, -0.75, 0)):
            toy.slab(rectangle(1.2, 1.3), 0.06, "red")
        for x in (-1.15, 1.15):
            with toy.at((x, -0.25, 1.45), scale=0.7):
                lantern(toy, 1.3, 5)


def floor(toy: Toy) -> None:
    four_walls(toy, (WIDTH, DEPTH), Storey(FLOOR, "plaster", "blush", "", "ww"), "plum")
    for room, x in enumerate(np.linspace(-2.5, 2.5, ROOMS_A_FLOOR)):
        with toy.at((x, -DEPTH / 2, 0.78), scale=0.92):
            glazing(toy, window_frame(toy, arched=True), replace(ROOM, room=room))
            closed_shutters(toy, 0.98, "violet", replace(ROOM_SHUTTER, room=room))
    for x in (-2, 0, 2):
        toy.lamp((x, -DEPTH / 2 - 1.3, 0.6), 0.4, 3.5)


def roof(toy: Toy) -> None:
    rise = 1.9
    pitched_roof(toy, Roof(WIDTH, DEPTH, rise, "violet", 0.3, 0.1))
    for turn in (90, 270):
        with toy.at(turn=turn), toy.at((0, -WIDTH / 2, 0)):
            gable = Storey(rise, "plaster", "blush")
            build_wall(toy, Wall(DEPTH, gable, "o", "plum", gable=roof_line(DEPTH, rise)))
    for side in (-1, 1):
        with toy.at((side * (WIDTH / 2 - 0.45), 0.4 - DEPTH / 2, 0)):
            toy.lathe([(0.3, -0.5), (0.8, 0), (0.8, 0.7), (0.8, 1.35)], "blush", sides=18)
            toy.lathe([(0.8, 1.15), (0.92, 1.35)], "white", GLAZE, 18)
            with toy.at((0, -0.76, 0.65)):
                porthole(toy, 0.22)
            with toy.at((0, 0, 1.35)):
                spire(toy, 1.05, 1.8, "violet")
            if side > 0:
                flag(toy, (0, 0, 3.2), 1.1, ("white", "blue"), 3.3)
    with toy.at((0, -DEPTH / 2 - 0.3, 0.95)):
        toy.box((0, 0.55, -0.15), (4.3, 1, 1.5), "blush")
        toy.box((0, 0.5, 0.64), (4.5, 1.2, 0.14), "white")
        signboard(toy, "", ORIGIN, (4.1, 0.8), "plum", "white")
        toy.text("GRAND WEBBY", (0, -0.1, 0), 0.54, "white", LANTERN)
        for x, size in ((-0.85, 0.32), (0, 0.46), (0.85, 0.32)):
            toy.panel((x, 0, 0.68 + size * 0.8), star(size), 0.08, "yellow", LANTERN)
        toy.lamp((0, -1.4, 1), 1, 4.5)
    with toy.at((-1.6, 0.7, 1)):
        chimney(toy, 1.5)
