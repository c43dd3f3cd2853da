"""The buildings along the stream: mill, pigeon loft, bridge house and smart cottage."""

import numpy as np

from blender.island.finishes import FALL, GLAZE, LANTERN, MATTE, METAL, PANE, WOOD
from blender.island.kit.house import House, build_house
from blender.island.kit.openings import arch, door, porthole
from blender.island.kit.roofs import roof_line, spire
from blender.island.kit.things import barrel, cutout, sack
from blender.island.kit.walls import Storey, four_walls, round_wall
from blender.island.mesh import rectangle, ring
from blender.island.palette import between, mix, vary
from blender.island.toy import FRONT, ORIGIN, UP, Toy

MILL = House(
    (3.8, 3.6),
    [Storey(2.1, "logs", "log", "wdw", "w."), Storey(0.9, "logs", "log", "", "")],
    Storey(2.2, "planks", "plank", "w"),
    roof="shingle",
    trim="red",
    eaves=0.55,
    lean=0.025,
    sag=0.35,
)
BRIDGE_HOUSE = House(
    (2.7, 2.5),
    [Storey(2.0, "stone", "stone", "d", "w"), Storey(1.3, "timber", "sky", "ww", "w", 0.22)],
    Storey(1.7, "timber", "sky", "o"),
    roof="teal",
    trim="yellow",
    lean=-0.03,
    chimney=False,  # Its smoke would hide the mill wheel.
)
SMART_COTTAGE = House(
    (3.9, 3.3),
    [Storey(2.25, "plaster", "white", "wdw", "ww")],
    Storey(1.9, "planks", "plank", "w"),
    roof="copper",
    trim="blue",
    gable_to_front=False,
    sag=0.06,
    lean=0,
)
POINTER = np.array([(0.95, 0), (0.72, 0.16), (0, 0.16), (0, -0.16), (0.72, -0.16)])
WING = np.array([(0.12, 0), (-0.04, 0.42), (-0.2, 0.5), (-0.16, 0)])


def _water_wheel(toy: Toy) -> None:
    toy.lathe([(0.2, -1.3), (0.2, 0.35), (0.32, 0.36), (0.32, 0.5), (0, 0.55)], "timber", WOOD)
    for paddle in range(14):
        with toy.at(turn=paddle * 360 / 14):
            toy.box((1.45, 0, 0), (0.55, 0.08, 0.8), vary("plank"), WOOD)
            for side in (-0.35, 0.35):
                toy.box((1.38, 0, side), (0.25, 0.69, 0.11 + paddle % 2 * 0.02), vary("sand"), WOOD)
                if paddle % 2:
                    toy.beam((0.1, 0, side), (1.3, 0, side), 0.14, "plank")


def mill(toy: Toy) -> None:
    with toy.at((0, 0.1, 0)):
        build_house(toy, MILL)
    with toy.at((3.1, -0.1, 1.1), roll=90, scale=1.08), toy.moving("spin", UP, 10):
        _water_wheel(toy)
    for y in (-0.9, -0.5, 0.8):
        toy.ball((3.15 + between(-0.2, 0.2), y, -0.42), (0.42, 0.3, 0.16), "white", FALL)
    toy.lamp((4.6, -1, 2.4), 2.4, 5.5)
    barrel(toy, (1.25, -2.1, 0))
    barrel(toy, (1.82, -2.1, 0))
    sack(toy, (-1.3, -2.1, 0))
    sack(toy, (-1.75, -2.05, 0))


def _pigeon(toy: Toy, colour: str, is_flying: bool) -> None:
    toy.ball(ORIGIN, (0.25, 0.13, 0.13), colour, GLAZE)
    toy.ball((0.2, 0, 0.13), 0.095, colour, GLAZE, 1 + toy.near)
    toy.tube([(-0.15, 0, 0), (-0.42, 0, 0.05)], (0.09, 0.04), mix(colour, "steel", 0.5))
    with toy.fine():
        toy.ball((0.31, 0, 0.12), (0.05, 0.03, 0.03), "amber", detail=1)
    for tilt in (-62, 62) if is_flying else ():
        with toy.at(tilt=tilt):
            cutout(toy, WING, colour)


def _pigeon_holes(toy: Toy) -> None:
    for level, places in ((0.55, (-0.72, 0, 0.72)), (1.35, (-0.38, 0.38))):
        toy.box((0, -0.14, level - 0.05), (2.1 if len(places) > 2 else 1.4, 0.28, 0.07), "white")
        for x in places:
            toy.panel((x, -0.06, level), arch(0.46, 0.56), 0.04, "white")
            toy.panel((x, -0.1, level), arch(0.32, 0.47), 0.02, "iron", PANE)
    toy.lamp((0, -0.6, 1), 0.5, 3)


def pigeon_loft(toy: Toy) -> None:
    round_wall(toy, 1.12, 3.9, "stone")
    with toy.at((0, -1.08, 0)):
        door(toy, "blue")
    with toy.at((0, -1.14, 2.8)):
        porthole(toy, 0.26)
    with toy.at((0, 0, 3.9)):
        toy.box(ORIGIN, (2.7, 2.7, 0.18), "timber", WOOD)
        four_walls(toy, (2.4, 2.4), Storey(2.1, "planks", "blue", "", ""), "white")
        for quarter in range(4):
            with toy.at(turn=quarter * 90):
                toy.beam((0.76, 0.76, -0.9), (1.2, 1.2, 0), 0.15)
                toy.beam((1.2, 1.2, 0), (1.2, 1.2, 2.1), 0.18, "white")
                with toy.at((0, -1.2, 0)):
                    _pigeon_holes(toy)
    # Hermes's perch, where the layout has it.
    toy.beam((0, -1.1, 4.7), (0, -1.78, 4.7), 0.12)
    toy.beam((-0.45, -1.7, 4.72), (0.45, -1.7, 4.72), 0.13, "plank")
    with toy.at((0, 0, 5.95)):
        spire(toy, 2, 2.4, "tile")
    with toy.at((0, 0, 8.5)), toy.moving("spin", UP, 7):
        for number, colour in enumerate(("white", "sky", "white")):
            with toy.at(turn=number * 120):
                toy.tube([ORIGIN, (0, -0.95, 0.1)], 0.025, "gold", METAL)
                with toy.at((0, -1, 0.2)):
                    _pigeon(toy, colour, True)
    for x, turn in ((-0.85, -70), (0.8, -130)):
        with toy.at((x, -1.4, 4.55), turn=turn, scale=0.8):
            _pigeon(toy, "white", False)


def bridge_house(toy: Toy) -> None:
    with toy.at((0.15, 0.1, 0)):
        build_house(toy, BRIDGE_HOUSE)
    with toy.at((-2.45, -1.75, 0)):
        toy.beam((0, 0, -0.6), (0, 0, 3.3), 0.15, "white")
        toy.ball((0, 0, 3.42), 0.14, "gold", METAL)
        for first, reach, period in ((0, 32, 5), (1, -40, 7)):
            with toy.moving("swing", UP, period, reach):
                for number in (first, first + 2):
                    with toy.at((0, 0, 3.05 - number * 0.4), turn=(190, -45, 215, -20)[number]):
                        cutout(toy, POINTER, ("red", "yellow", "blue", "forest")[number])


def _solar_panels(toy: Toy) -> None:
    line = roof_line(SMART_COTTAGE.size[1], SMART_COTTAGE.gable.height)
    with toy.at((0, -0.98, 2.25 + float(line(np.array(0.9))) + 0.48), tilt=47):
        toy.box(ORIGIN, (3.5, 1.6, 0.08), "white")
        for x, y in np.mgrid[-1.42:1.42:6j, -0.5:0.5:3j].reshape(2, -1).T:
            with toy.at((x, y, 0.04)):
                toy.slab(rectangle(0.53, 0.46), 0.03, vary("navy"), MATTE, 0.02)


def smart_cottage(toy: Toy) -> None:
    build_house(toy, SMART_COTTAGE)
    _solar_panels(toy)
    with toy.at((-2.1, 1.3, 0)):
        toy.lathe([(0.14, -0.4), (0.07, 5.9)], "white", GLAZE)
        with toy.at((0, 0, 5.9), turn=40):
            toy.ball(ORIGIN, (0.17, 0.4, 0.17), "white", GLAZE)
            with toy.at((0, -0.38, 0)), toy.moving("spin", FRONT, 3.4):
                toy.ball(ORIGIN, 0.16, "red", GLAZE)
                for blade in range(3):
                    with toy.at(roll=blade * 120):
                        cutout(
                            toy,
                            np.array(
                                [(0, 0), (0.2, 0.35), (0.04, 1.35), (-0.08, 1.3), (-0.08, 0.2)]
                            ),
                            "white",
                        )
    # Its signal, fanned out over the door.
    for radius in (0.1, 0.24, 0.38):
        curve = [(x, -1.82, 1.98 + z) for x, z in ring(16, radius)[2:7]]
        toy.tube(curve, 0.035, "blue", LANTERN)
