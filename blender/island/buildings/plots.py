"""What stands on a plot: a cottage while it has a project, and a garden while it is free."""

import numpy as np

from blender.island.finishes import GLAZE, LEAF, MATTE, WOOD
from blender.island.kit.house import House, build_house
from blender.island.kit.things import cutout
from blender.island.kit.walls import Storey
from blender.island.land.furniture import fence
from blender.island.land.meadow import flowers
from blender.island.mesh import pace, raised, ring
from blender.island.palette import between, mix, shade, vary
from blender.island.toy import FRONT, ORIGIN, Toy

SIZE = (2.8, 2.5)
COTTAGES = [
    House(
        SIZE,
        [Storey(2.25, "plaster", "peach", "wd", "w")],
        Storey(2, "timber", "cream", "w"),
        "red",
        "forest",
    ),
    House(
        SIZE,
        [Storey(2.25, "plaster", "lilac", "dw", "w")],
        Storey(1.8, "planks", "white", "o"),
        "slate",
        "yellow",
        False,
        dormers=1,
    ),
    House(
        SIZE,
        [Storey(2.1, "logs", "log", "wd", "w")],
        Storey(1.8, "planks", "plank", "w"),
        "forest",
        "red",
        lean=-0.03,
    ),
    House(
        SIZE,
        [Storey(2.1, "stone", "stone", "dw", "w")],
        Storey(2.1, "timber", "ochre", "w"),
        "tile",
        "blue",
        lean=0.035,
    ),
]
SAIL = np.array([(0, 0), (0.3, 0.22), (0, 0.52)])
TULIP_LEAF = np.array(
    [
        [(0.01, -0.02, 0), (0.01, 0.02, 0)],
        [(0.08, -0.055, 0.2), (0.08, 0.055, 0.2)],
        [(0.2, -0.004, 0.4), (0.2, 0.004, 0.4)],
    ]
)
BED = 0.22  # How far a garden is raised, which keeps it level on a slope.


def cottage(toy: Toy, house: House) -> None:
    build_house(toy, house)
    ridge = house.storeys[0].height + house.gable.height
    with toy.at((0, -1.45, ridge) if house.gable_to_front else (-1.4, 0, ridge)):
        toy.tube([ORIGIN, (0, 0, 1)], 0.035, "white")
        with toy.at((0, -0.09, 1)), toy.moving("spin", FRONT, 2.6):
            for number, colour in enumerate((house.trim, "white") * 2):
                with toy.at(roll=number * 90):
                    cutout(toy, SAIL, colour)


def _bed(toy: Toy, ground: str) -> None:
    toy.box((0, 0, BED - 0.62), (3.1, 2.9, 1.2), "log", WOOD)
    toy.box((0, 0, BED - 0.05), (2.86, 2.66, 0.14), ground, MATTE)
    back = np.array([(-1.5, -0.4), (-1.5, 1.4), (1.5, 1.4), (1.5, -0.4)])
    posts = np.vstack([pace(back[side : side + 2], 0.95)[:-1] for side in range(3)] + [back[3:]])
    fence(toy, raised(posts, BED - 0.1), "white")


def vegetables(toy: Toy) -> None:
    _bed(toy, "soil")
    for row, y in enumerate((-0.95, -0.3, 0.35, 0.95)):
        for x in np.linspace(-1.05, 1.05, 4):
            size = between(0.2, 0.28)
            shape = np.array([(0.2, 0), (1, 0.35), (1.05, 0.9), (0.6, 1.4), (0.02, 1.3)]) * size
            colour = vary("amber" if row % 2 == 0 else "leaf")
            toy.lathe(
                shape.tolist(),
                colour,
                GLAZE,
                12 if toy.near else 8,
                (x + between(-0.08, 0.08), y, BED),
                0.14,
            )
            with toy.fine():
                toy.tube([(x, y, BED + size), (x + 0.03, y, BED + size * 1.7)], 0.03, "moss")


def sunflowers(toy: Toy) -> None:
    _bed(toy, "moss")
    for x in np.linspace(-1.1, 1.1, 5):
        top = np.array((x, between(0.5, 1), BED + between(1.2, 1.7)))
        toy.tube([(x, top[1] + 0.1, BED), top + (0, 0.06, 0)], 0.035, "leaf", LEAF)
        toy.ball(top - (0.14, 0, 0.6), (0.2, 0.06, 0.1), "leaf", LEAF, 1)
        with toy.at(top, tilt=between(55, 75), turn=between(-20, 20)):
            petals = ring(20, 0.33) * np.tile((0.7, 1), 10)[:, None]
            toy.cloth(
                [raised(petals[[*range(20), 0]] * share, 0) for share in (1, 0.3)], "yellow", LEAF
            )
            toy.ball(ORIGIN, (0.16, 0.16, 0.06), "timber", LEAF)
    for x in (-0.8, 0.75):
        skep = [(0.36, 0), (0.4, 0.14), (0.36, 0.3), (0.3, 0.46), (0.16, 0.6), (0, 0.64)]
        toy.lathe(
            skep,
            mix("shingle", "yellow", np.arange(6)[:, None] % 2 * 0.5),
            MATTE,
            12,
            (x, -0.25, BED),
        )
    with toy.at((0, -0.65, BED)):
        flowers(toy, ("violet", "white"))


def _tulip(toy: Toy, colour: str) -> None:
    tall, petal = between(0.36, 0.5), vary(colour)
    if not toy.near:
        toy.lathe([(0.02, tall - 0.04), (0.12, tall + 0.04), (0, tall + 0.22)], petal, LEAF, 5)
        return
    toy.tube([ORIGIN, (0, 0, tall + 0.01)], 0.014, "leaf", LEAF, 3)
    # Three petals make a cup, and each comes to a point above its rim.
    points = np.tile((0, 1), 3)
    cup = [(0.012, 0), (0.085, 0.045), (0.1, 0.13)]
    rows = [raised(ring(6, radius), tall + up) for radius, up in cup]
    rows.append(raised(ring(6, 0.075) * (1 - 0.25 * points[:, None]), tall + 0.18 + 0.07 * points))
    rows.append(raised(ring(6, 0.004), tall + 0.1))
    colours = mix(petal, "cream", np.array([[0.6], [0], [0], [0.25], [0]]))
    toy.sheet(rows, shade(colours, np.array([[1], [0.9], [1], [1], [0.5]])), LEAF, wrap=True)
    for turn in (0, 170):
        with toy.at(turn=turn):
            toy.cloth(TULIP_LEAF, mix("leaf", "copper", 0.25), LEAF)


def tulips(toy: Toy) -> None:
    _bed(toy, "soil")
    for y, colour in zip((-1, -0.35, 0.3, 0.95), ("red", "yellow", "pink", "violet"), strict=True):
        # From afar a green ridge stands for the leaves. Close to, it is the earthed-up row.
        ridge = [(-1.35, y, BED), (-1.2, y, BED), (1.2, y, BED), (1.35, y, BED)]
        girth = 0.12 if toy.near else 0.24
        ground = mix("soil", "clay", 0.3) if toy.near else "leaf"
        toy.tube(ridge, (0.02, girth, girth, 0.02), ground, sides=7)
        for number, x in enumerate(np.linspace(-1.15, 1.15, 10)):
            at = (x, y + (-0.1, 0.1)[number % 2], BED)
            with toy.at(at, turn=between(0, 360), tilt=between(0, 9)):
                _tulip(toy, colour)


GARDENS = [tulips, vegetables, sunflowers]
