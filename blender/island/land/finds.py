"""What lies buried in the soil. Each stands at the origin, and is large enough for the overview."""

import numpy as np

from blender.island.finishes import EARTH, GEM
from blender.island.mesh import fan, raised, ring
from blender.island.palette import between, chance, mix, shade, vary
from blender.island.toy import Toy

# None has the red or the amber of trouble.
GEMS = ["azure", "violet", "copper", "pink"]


def _crystal(toy: Toy, length: float, colour: str) -> None:
    """Each face is a mesh of its own, and so has a tone of its own."""
    girth = 0.12 + length * 0.13
    feet, shoulders = raised(ring(5, girth * 0.7), -0.2), raised(ring(5, girth), length * 0.72)
    for side in range(5):
        corners = [feet[side - 1], feet[side], shoulders[side], (0, 0, length), shoulders[side - 1]]
        tones = shade(colour, np.array([0.55, 0.55, 1, 1, 1]) * between(0.75, 1))
        toy.add(np.array(corners), fan(5), mix(tones, "white", np.array([0, 0, 0, 0.7, 0])), GEM)


def crystals(toy: Toy) -> None:
    colour = chance.choice(GEMS)
    _crystal(toy, between(1.9, 2.4), colour)
    for number, (x, y) in enumerate(ring(5, 0.35, -np.pi / 2)):
        with toy.at((x, y, 0), turn=number * 72, tilt=between(25, 45)):
            _crystal(toy, between(0.9, 1.6), colour)


def toadstools(toy: Toy) -> None:
    for x, y, size in ((0, 0.1, 1.25), (0.95, -0.2, 0.8), (-0.8, -0.25, 0.6)):
        with toy.at((x, y, 0), roll=x * 16, scale=size):
            toy.lathe([(0.24, -0.1), (0.15, 0.4), (0.14, 0.85)], "cream", EARTH, 9)
            cap = [(0.1, 0.8), (0.66, 0.74), (0.6, 1), (0.34, 1.22), (0, 1.28)]
            toy.lathe(cap, mix("teal", "mint", np.array([[1], [0.6], [0.2], [0], [0]])), GEM, 15)
            for across, along in ring(6, 0.48, x):
                toy.ball((across, along, 1.09), (0.1, 0.1, 0.07), "white", GEM)


def ammonite(toy: Toy) -> None:
    angles = np.linspace(-4.4 * np.pi, -0.35 * np.pi, 46)
    out = 0.9 * np.exp(0.15 * angles)
    path = np.column_stack([out * np.cos(angles), out * 0, out * np.sin(angles)])
    ribs = np.arange(len(angles)) % 2
    with toy.at((0, 0, 0.85), tilt=-18, scale=1.15):
        colours = mix("clay", "cream", 0.45 + 0.55 * ribs[:, None])
        toy.tube(path, out * (0.4 + 0.06 * ribs), colours, EARTH, 8)
        toy.ball(path[-1], out[-1] * 0.42, "clay", EARTH)


def bone(toy: Toy) -> None:
    with toy.at((0, 0, 0.4), roll=-12, turn=between(-15, 15)):
        toy.tube([(-1, 0, 0), (0, 0, 0), (1, 0, 0)], (0.23, 0.16, 0.23), "white", EARTH, 8)
        for x, z in ((-1.05, -0.19), (-1.05, 0.19), (1.05, -0.19), (1.05, 0.19)):
            toy.ball((x, 0, z), 0.29, "white", EARTH, 3)


def chest(toy: Toy) -> None:
    with toy.at(turn=-14, roll=5):
        toy.box((0, 0, 0.35), (1.9, 1.1, 0.9), "log", EARTH)
        toy.ball((0, 0, 0.78), (0.88, 0.5, 0.34), "yellow", GEM, 3)
        toy.box((0, -0.56, 0.55), (0.26, 0.08, 0.32), "gold", EARTH)
        for x in (-0.62, 0.62):
            toy.box((x, 0, 0.34), (0.18, 1.16, 0.9), "gold", EARTH)
        with toy.at((0, 0.55, 0.8), tilt=-70):
            toy.box((0, -0.55, 0.1), (1.9, 1.1, 0.24), "log", EARTH)
            toy.box((0, -0.55, -0.02), (1.6, 0.85, 0.04), "plum", EARTH)
    for _ in range(7):
        with toy.at((between(-1.7, 1.7), between(-0.85, -0.55), 0.05), tilt=between(0, 35)):
            toy.add(raised(ring(7, 0.17), 0.04), fan(7), vary("yellow"), GEM)


def jar(toy: Toy) -> None:
    outline = [(0, 0), (0.3, 0), (0.62, 0.5), (0.68, 0.8), (0.62, 1.05), (0.26, 1.4), (0.4, 1.7)]
    bands = np.array([[0], [0], [0], [1], [0], [0], [1], [0]])
    with toy.at((0, 0, -0.1), roll=24):
        toy.lathe([*outline, (0, 1.5)], mix("slate", "white", bands), EARTH, 15)
        for side in (-1, 1):
            handle = np.array([(0.55, 0, 1.05), (0.75, 0, 1.35), (0.6, 0, 1.55), (0.3, 0, 1.55)])
            toy.tube(handle * (side, 1, 1), 0.07, "slate", EARTH, 6)


def worm(toy: Toy) -> None:
    """It has come up twice, and looks out."""
    arc = np.linspace(0, np.pi, 8)
    hump = np.column_stack([0.45 * np.cos(arc) - 0.9, arc * 0, 0.65 * np.sin(arc) - 0.1])
    neck = [(0.2, 0, -0.1), (0.2, 0, 0.3), (0.3, 0, 0.65), (0.42, -0.05, 0.95), (0.42, -0.15, 1.2)]
    for path in (hump, np.array(neck)):
        rings = 1 - 0.12 * (np.arange(len(path))[:, None] % 2)
        toy.tube(path, 0.22, shade("pink", rings), EARTH, 8)
    toy.ball(neck[-1], 0.31, "pink", EARTH, 3)
    for x in (0.3, 0.54):
        toy.ball((x, -0.42, 1.27), 0.06, "iron", EARTH)


def carrot(toy: Toy) -> None:
    """It hangs from the origin."""
    with toy.at(roll=between(-10, 10)):
        outline = [(0, -1.9), (0.16, -1.4), (0.3, -0.8), (0.38, -0.3), (0.3, 0)]
        tones = np.array([[1], [0.9], [1], [0.9], [1]])
        toy.lathe(outline, shade(mix("amber", "tile", 0.35), tones), EARTH, 9)
