"""The gatehouse, and the three little homes that stand for no service."""

import numpy as np

from blender.island.finishes import GLAZE, LAMP, MATTE, METAL, WOOD
from blender.island.kit.house import House, build_house
from blender.island.kit.openings import arch, plank_door, porthole, stone_arch, window
from blender.island.kit.roofs import spire
from blender.island.kit.things import barrel, cutout, flag, lantern
from blender.island.kit.walls import Storey, round_wall
from blender.island.mesh import ring
from blender.island.palette import mix, shade
from blender.island.toy import ORIGIN, UP, Toy

GATEHOUSE = House(
    (3.2, 2.7),
    [Storey(2.4, "stone", "granite", "", "w"), Storey(1.3, "timber", "cream", ".w.", "w", 0.12)],
    Storey(1.5, "timber", "cream", "o"),
    roof="navy",
    trim="red",
    gable_to_front=False,
    eaves=0.3,
    lean=0,
)
KENNEL = House(
    (2.0, 2.0),
    [Storey(1.35, "planks", "cream", "", "")],
    Storey(1.1, "planks", "cream", ""),
    roof="red",
    trim="red",
    eaves=0.35,
    sag=0.12,
    chimney=False,
)
PIPS_HUT = House(
    (2.2, 2.2),
    [Storey(1.9, "planks", "blue", "", "o")],
    Storey(1.25, "planks", "white", ""),
    roof="yellow",
    trim="white",
    sag=0.3,
    lean=0.07,
    chimney=False,
)
SHIELD = np.array([(0, -0.36), (0.26, -0.1), (0.28, 0.26), (-0.28, 0.26), (-0.26, -0.1)])
FISH = np.array([(-0.25, 0), (0.05, -0.2), (0.35, -0.14), (0.55, 0), (0.35, 0.14), (0.05, 0.2)])


def _portcullis(toy: Toy) -> None:
    toy.panel(ORIGIN, arch(1.3, 1.8), 0.09, shade("timber", 0.7), WOOD)
    stone_arch(toy, 1.3, 1.8, "cream")
    with toy.moving("slide", UP, 9, 0.22):
        for x in np.linspace(-0.5, 0.5, 5):
            toy.beam((x, -0.11, 0.3), (x, -0.11, 1.5 - abs(x) * 0.5), 0.07, "steel", METAL)
        for level in (0.5, 0.8, 1.1):
            toy.beam((-0.62, -0.11, level), (0.62, -0.11, level), 0.06, "steel", METAL)
    toy.panel((0, -0.2, 2.25), SHIELD, 0.06, "blue", GLAZE)
    toy.panel((0, -0.26, 2.25), ring(4) * (0.15, 0.22), 0.02, "white", GLAZE)


def gatehouse(toy: Toy) -> None:
    with toy.at((0, 0.15, 0)):
        build_house(toy, GATEHOUSE)
    with toy.at((0, -1.25, 0)):
        _portcullis(toy)
    for side, height in ((-1, 4.3), (1, 3.7)):
        with toy.at((side * 1.45, -1.05, 0)):
            round_wall(toy, 0.62, height, "granite")
            toy.lathe(
                [(0.62, height - 0.4), (0.82, height - 0.15), (0.82, height)], "cream", sides=15
            )
            with toy.at((0, -0.64, height - 1.1), scale=0.55):
                window(toy, "red", arched=True)
            with toy.at((0, -0.82, 1.7), scale=0.7):
                lantern(toy, 1.1, 4.5)
            with toy.at((0, 0, height)):
                spire(toy, 0.98, 1.7, "red")
            if side < 0:
                flag(toy, (0, 0, height + 1.8), 1, ("red", "white"), 2.9)


def _bone(toy: Toy) -> None:
    toy.tube([(-0.3, 0, 0), (0.3, 0, 0)], 0.07, "white", GLAZE, 7)
    for x in (-0.32, 0.32):
        for z in (-0.07, 0.07):
            toy.ball((x, 0, z), 0.1, "white", GLAZE)


def kennel(toy: Toy) -> None:
    with toy.at(scale=0.74):
        build_house(toy, KENNEL)
        toy.panel((0, -1.02, 0), arch(1.25, 1.4), 0.1, "red")
        toy.panel((0, -1.12, 0), arch(1, 1.27), 0.02, shade("timber", 0.55), MATTE)
        with toy.at((0, -1.3, 1.72), scale=0.55):
            lantern(toy, 0.9, 3.2, public=True)
    toy.tube([(0, 0, 1.8), (0, 0, 2.4)], 0.025, "iron")
    with toy.at((0, 0, 2.42)), toy.moving("swing", UP, 6, 50):
        _bone(toy)
    toy.lathe([(0.2, 0), (0.16, 0.13), (0.12, 0.13), (0, 0.05)], "blue", GLAZE, at=(0.68, -0.98, 0))


def pips_hut(toy: Toy) -> None:
    with toy.at(scale=0.82):
        build_house(toy, PIPS_HUT)
        with toy.at((0, -1.14, 0)):
            plank_door(toy, 0.95, 1.5, "red")
            toy.panel((0, -0.14, 1.05), ring(8, 0.17), 0.02, "glass", LAMP)
        with toy.at((0.05, -1.25, 2.25)):
            buoy = [(x, 0, z) for x, z in ring(16, 0.27)[[*range(16), 0]]]
            toy.tube(buoy, 0.085, mix("red", "white", np.arange(17)[:, None] // 2 % 2), GLAZE, 6)
        with toy.at((0.85, -1.35, 1.5), scale=0.7):
            lantern(toy, 1.1, 3.8, public=True)
    barrel(toy, (-0.85, -1.12, 0))
    toy.tube([(0.1, 0.4, 2.5), (0.15, 0.4, 3.3)], 0.025, "iron")
    with toy.at((0.15, 0.4, 3.3)), toy.moving("swing", UP, 5, 45):
        cutout(toy, FISH, "copper")
        cutout(toy, np.array([(-0.2, 0), (-0.52, 0.22), (-0.52, -0.22)]), "copper")


def robot_dock(toy: Toy) -> None:
    for number in range(20):
        with toy.at(turn=number * 18):
            toy.box((1.13, 0, 0.06), (0.26, 0.37, 0.28), ("yellow", "iron")[number % 2], GLAZE)
    angles = np.linspace(0, np.pi / 2, 7)
    shell = [(1.03, 0.1), *zip(np.cos(angles) * 1.03, 0.8 + np.sin(angles) * 0.95, strict=True)]
    toy.lathe(shell, mix("white", "sky", 0.45), METAL, 27)
    toy.lathe([(1.03, 0.62), (1.1, 0.66), (1.1, 0.82), (1.03, 0.86)], "amber", GLAZE, 27)
    for turn in range(30, 360, 60):
        with toy.at(turn=turn):
            toy.tube([(0, -out, level) for out, level in shell[1:]], 0.04, "teal", GLAZE)
            with toy.fine():
                toy.ball((0, -1.1, 0.74), 0.055, "steel", METAL, 1)
    toy.box((0, -0.7, 0.62), (1.1, 0.85, 1.2), "teal", GLAZE, 0.2)
    toy.panel((0, -1.12, 0.08), arch(0.78, 1.02), 0.03, "steel", METAL)
    for side in (-1, 1):
        toy.panel((side * 0.17, -1.15, 0.76), ring(8, 0.08), 0.02, "lamp", LAMP)
        with toy.at(turn=side * 62), toy.at((0, -0.93, 1.15), tilt=-20):
            porthole(toy, 0.15, "gold", LAMP)
    toy.lamp((0, -1.6, 1), 0.9, 3.6, public=True)
    toy.tube([(0, 0, 1.7), (0, 0, 2.35)], 0.035, "steel", METAL)
    toy.ball((0, 0, 2.42), 0.11, "red", GLAZE)
    with toy.at((0, 0, 2.1)), toy.moving("spin", UP, 5):
        for x, y in ring(3, 0.36):
            toy.tube([ORIGIN, (x, y, 0)], 0.02, "steel", METAL)
            toy.ball((x, y, 0), 0.09, "gold", METAL)
