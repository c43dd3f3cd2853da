"""The buildings on the square: town hall, post office and cinema."""

import numpy as np

from blender.island.finishes import BULB, GLAZE, LANTERN, MATTE, METAL, WOOD, Finish, Surface
from blender.island.kit.house import House, build_house, foundation
from blender.island.kit.openings import window
from blender.island.kit.roofs import onion_dome
from blender.island.kit.things import crate, sack, signboard, vane, wheel
from blender.island.kit.walls import Storey, four_walls
from blender.island.mesh import raised, rectangle, ring
from blender.island.palette import shade
from blender.island.toy import FRONT, ORIGIN, UP, Toy

HALL = House(
    (7.2, 3.5),
    [Storey(2.1, "stone", "stone", "aa..aa", "aa"), Storey(1.8, "plaster", "cream", "w...w", "ww")],
    Storey(2.2, "plaster", "cream", "w"),
    roof="slate",
    trim="red",
    gable_to_front=False,
    dormers=2,
    lean=0,
)
# Each storey's width, from the ground up.
TOWER = [
    (2.3, Storey(2.35, "stone", "stone", "d", ".")),
    (2.1, Storey(1.75, "plaster", "cream", "a", ".")),
    (2.0, Storey(0.8, "plaster", "cream", "", "")),
    (2.2, Storey(1.95, "plaster", "white", "c", "")),
]
POST = House(
    (4.2, 3.5),
    [
        Storey(2.15, "plaster", "ochre", "wdw", "ww"),
        Storey(1.7, "timber", "cream", "w.w", ".w.", 0.22),
    ],
    Storey(2.7, "timber", "cream", "w"),
    roof="tile",
    trim="teal",
    lean=-0.02,
)
CINEMA = House(
    (4.6, 3.8),
    [Storey(2.2, "plaster", "rose", ".d.", "ww"), Storey(1.6, "plaster", "rose", "", "ww")],
    Storey(2.0, "plaster", "rose"),
    roof="plum",
    trim="teal",
    eaves=0.3,
    sag=0.15,
    baroque=True,
)
MARQUEE = Finish(Surface.PANE, 0.6, 0.22)


def _dancers(toy: Toy) -> None:
    """The glockenspiel, which turns on a balcony over the door."""
    toy.lathe([(0.1, -0.3), (0.72, -0.05), (0.76, 0.08), (0, 0.08)], "white", GLAZE, 15)
    with toy.moving("spin", UP, 11):
        toy.lathe([(0.66, 0.08), (0.66, 0.14), (0, 0.14)], "gold", METAL, 15)
        for (x, y), colour in zip(ring(4, 0.46), ("red", "blue", "forest", "yellow"), strict=True):
            toy.lathe([(0.16, 0.14), (0.05, 0.5)], colour, GLAZE, 7, (x, y, 0))
            toy.ball((x, y, 0.56), 0.095, "peach", GLAZE)


def _belfry(toy: Toy) -> None:
    """The switchboard, where the wires meet, and Less's bell above it."""
    toy.box((0, 0, 0.28), (1.9, 1.9, 0.5), "navy", GLAZE)
    for quarter in range(4):
        with toy.at(turn=quarter * 90):
            for x in (-0.6, -0.2, 0.2, 0.6):
                toy.ball((x, -0.98, 0.28), 0.1, "gold", METAL, 1 + toy.near)
            toy.box((0.74, 0.74, 1.15), (0.32, 0.32, 1.2), "cream")
    toy.box((0, 0, 0.58), (2.1, 2.1, 0.14), "white", bevel=0.05)
    toy.box((0, 0, 1.8), (2.15, 2.15, 0.22), "white", bevel=0.05)
    bell = [(0, 0.82), (0.48, 0.78), (0.36, 0.98), (0.3, 1.35), (0.16, 1.52), (0.04, 1.72)]
    toy.lathe(bell, "gold", METAL, 14)


def town_hall(toy: Toy) -> None:
    with toy.at((0, 0.4, 0)):
        build_house(toy, HALL)
    with toy.at((0, -1.1, 0)):
        foundation(toy, (2.3, 2.3))
        level = 0.0
        for width, storey in TOWER:
            with toy.at((0, 0, level)):
                four_walls(toy, (width, width), storey, "red", level == 0)
            level += storey.height
            toy.box((0, 0, level), (width + 0.26, width + 0.26, 0.16), "white", bevel=0.05)
        for x in (-0.48, -0.16, 0.16, 0.48):
            toy.panel((x, -1, 4.48), ring(4) * (0.16, 0.28), 0.04, "blue", GLAZE)
        with toy.at((0, -1.1, 2.4)):
            _dancers(toy)
        with toy.at((0, 0, level)):
            _belfry(toy)
        with toy.at((0, 0, level + 1.9), scale=1.06):
            onion_dome(toy)
            vane(toy, (0, 0, 3.1), 0.9)
        toy.lamp((0, -2.6, 7.6), 1.6, 6)


def _post_horn(toy: Toy) -> None:
    coil = [(0.3 * np.cos(a), 0, 0.3 * np.sin(a)) for a in np.linspace(-np.pi / 2, 1.5 * np.pi, 13)]
    path = [
        (-0.6, -0.04, -0.2),
        *coil,
        (0.35, 0.04, -0.26),
        (0.58, 0.04, -0.14),
        (0.7, 0.04, -0.04),
    ]
    toy.tube(path, [0.04] + [0.055] * 13 + [0.08, 0.13, 0.26], "yellow", METAL, 8)


def _sorting_table(toy: Toy) -> None:
    toy.box((0, 0, 0.55), (1.3, 0.55, 0.08), "plank", WOOD)
    for x, y in rectangle(1.1, 0.4):
        toy.beam((x, y, -0.1), (x, y, 0.52), 0.08)
    with toy.moving("slide", (1, 0, 0), 3.2, 0.22):
        crate(toy, (0, 0, 0.59), 0.3, "red")
    for number, x in enumerate((-0.5, 0.5)):
        with toy.at((x, 0, 0.65), turn=number * 20 - 8):
            toy.box(ORIGIN, (0.24, 0.32, 0.12), "white")


def post_office(toy: Toy) -> None:
    with toy.at((0, 0.3, 0)):
        build_house(toy, POST)
    with toy.at((0, -1.95, 2.42), roll=-2, tilt=5):
        signboard(toy, "POST", ORIGIN, (1.75, 0.58), "yellow", "iron")
    toy.lamp((0, -3.2, 3.4), 0.9, 4.5)
    with toy.at((-0.2, -2.15, 5.95)), toy.moving("swing", FRONT, 2.8, 16):
        toy.tube([ORIGIN, (0, 0, -0.2)], 0.025, "iron")
        with toy.at((0, 0, -0.42), scale=0.85):
            _post_horn(toy)
    with toy.at((1.5, -1.95, 0)):
        _sorting_table(toy)
    with toy.at((-1.2, -2, 0)):
        toy.lathe([(0.2, -0.05), (0.08, 0.15), (0.07, 0.55)], "iron")
        toy.box((0, 0, 0.82), (0.5, 0.4, 0.62), "yellow", GLAZE, 0.1)
        toy.box((0, -0.2, 0.96), (0.3, 0.04, 0.06), "iron")
    sack(toy, (-1.85, -1.9, 0))


def _marquee(toy: Toy) -> None:
    angles = np.linspace(np.pi - 1e-4, 1e-4, 17)
    front = np.column_stack([np.cos(angles) * 2.15, -(np.sin(angles) ** 0.6) * 1.05])
    for level, height, grow, colour in (
        (0, 0.09, 1.04, "red"),
        (0.09, 0.26, 1, "white"),
        (0.35, 0.09, 1.05, "red"),
    ):
        section = [
            (0, 0),
            (0.97, 0),
            (1, 0.02),
            (1, height),
            (0.95, height + 0.03),
            (0, height + 0.05),
        ]
        rows = [raised(front * grow * share, level + rise) for share, rise in section]
        toy.sheet(rows, colour, MARQUEE if colour == "white" else GLAZE)
    bulbs = [*raised(front * 1.04, 0.22), *[(x, -0.56, 1.52) for x in np.linspace(-1.4, 1.4, 10)]]
    for number, at in enumerate(bulbs):
        toy.ball(at, 0.075, "yellow", Finish(BULB.surface, 1, number % 3 / 3), 1)
    toy.box((0, -0.42, 1), (3.1, 0.18, 1.14), "gold", METAL, 0.05)
    toy.panel((0, -0.51, 0.98), rectangle(2.8, 0.86), 0.02, shade("teal", 0.65), MATTE)
    toy.text("KINO", (0, -0.56, 0.98), 0.92, "white", LANTERN)
    for x in (-1.1, 1.1):
        toy.lamp((x, -0.8, -0.3), 1.2, 5)
        toy.lamp((x, -1.2, 1.2), 0.5, 3.5)


def _poster(toy: Toy, sky: str, moon: str) -> None:
    toy.panel(ORIGIN, rectangle(0.78, 1.1), 0.08, "gold", METAL)
    toy.panel((0, -0.08, 0), rectangle(0.62, 0.94), 0.02, sky, MATTE)
    toy.panel((0.1, -0.1, 0.24), ring(10, 0.14), 0.02, moon, MATTE)
    toy.panel(
        (0, -0.1, 0), np.array([(-0.3, -0.46), (0.3, -0.46), (-0.06, 0.1)]), 0.02, "white", MATTE
    )


def cinema(toy: Toy) -> None:
    with toy.at((0, 0.2, 0)):
        build_house(toy, CINEMA)
    with toy.at((0, -1.76, 2.25)):
        _marquee(toy)
    for x, sky, moon in ((-1.42, "blue", "yellow"), (1.5, "plum", "cream")):
        with toy.at((x, -1.73, 1.1)):
            _poster(toy, sky, moon)
    for x, level, radius, period in ((-0.62, 4.62, 0.56, 5), (0.6, 4.72, 0.66, 6)):
        with toy.at((x, -1.95, level), tilt=90), toy.moving("spin", UP, period):
            wheel(toy, radius, 0.16, 5, "navy", "gold")
    with toy.at((0.1, -1.8, 5.75), scale=0.55):
        window(toy, "teal", arched=True)
    with toy.at((0, -2.55, 0)):
        toy.slab(rectangle(1.1, 1), 0.06, "red", MATTE)
