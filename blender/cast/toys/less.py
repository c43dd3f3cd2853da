"""Less, the hedgehog who cries the news."""

import numpy as np

from blender.arrays import Vec, unit
from blender.cast.kit import bodies, clothes, hats, heads, props
from blender.cast.kit.heads import front
from blender.cast.skeleton import HEAD, TORSO
from blender.cast.spec import (
    COCOA,
    CREAM,
    Dye,
    Face,
    Patch,
    Piece,
    Toy,
    placed,
)
from blender.shapes import (
    egg,
    oval,
    sausage,
)

FACE, SPINE, TIP, SCARLET, GOLD = "#f3dcb8", "#6b4a36", "#d8b890", "#b8352e", "#ecc25e"
SHOULDERS = 0.012


def ring(centre: Vec, radius: float, back: float, angles: range) -> list[tuple[Vec, Vec]]:
    """Spines round a ball, `back` degrees behind its crown, on the left side only."""
    roots: list[tuple[Vec, Vec]] = []
    for angle in np.radians(angles):
        tilt = np.radians(back)
        out = np.array([np.sin(angle) * np.cos(tilt), np.cos(angle) * np.cos(tilt), -np.sin(tilt)])
        swept = unit(out - (0, 0, 0.3))
        roots.append((tuple(centre + radius * out), tuple(swept)))
    return roots


def prickles(
    centre: Vec, radius: float, rows: list[tuple[int, range]], bones: tuple[str, ...]
) -> list[Piece]:
    tips = Dye(-egg(centre, radius + 0.12), TIP, soft=0.02)
    return [
        Piece(
            bodies.spines(ring(centre, radius, back, angles), 0.058, 0.165),
            SPINE,
            bones,
            56 * len(angles),
            (tips,),
            detail=0.55,
        ).pair()
        for back, angles in rows
    ]


def toy() -> Toy:
    face = Face(eye=(0.112, 0.745), eye_radius=0.037, lashes=True, mouth_y=0.628, mouth_width=0.044)
    snout = sausage((0, 0.668, 0.12, 0.1), (0, 0.678, 0.24, 0.05), (0, 0.695, 0.295, 0.028))
    skull = heads.skull(0.255, 0.25).blend(snout, 0.05)
    heart = oval(0.085, 0.755, 0.135, 0.135).mirror().blend(oval(0, 0.63, 0.245, 0.14), 0.03)
    ear = heads.ears(oval(0, 0.012, 0.052, 0.054), FACE, "#eaa898", border=0.017)
    ears, ear_bones = heads.on_head(ear, (0.2, 0.85, 0.085), (0, 14, -46), 0.07)
    body = bodies.belly(0.185)
    cut = clothes.open_front(0.2, 0.04)
    coat = clothes.coat(body, SCARLET, SCARLET, cut, Patch(-cut.grow(-0.022), GOLD, "none"))
    crown = [
        (0, range(40, 120, 19)),
        (26, range(12, 135, 24)),
        (50, range(17, 160, 34)),
        (74, range(45, 180, 90)),
    ]
    back = [(52, range(60, 140, 38)), (76, range(50, 180, 85))]
    return Toy(
        heads.head(
            skull, SPINE, face, Patch(front(heart), FACE, thread=TIP), heads.blush(0.17, 0.665)
        ),
        face,
        [
            heads.bead_nose(skull, 0.7, 0.027, "#2b2022"),
            ears,
            *prickles((0, 0.75, -0.01), 0.215, crown, HEAD),
            *prickles((0, 0.33, 0), 0.135, back, TORSO),
            bodies.torso(body, FACE),
            bodies.arms(FACE, FACE, SHOULDERS),
            bodies.sleeves(SCARLET, GOLD, SHOULDERS),
            bodies.legs(FACE, "#3a3038", COCOA, toes=False),
            coat,
            *clothes.jabot(body),
            *placed(hats.tricorn("#33303e", GOLD, CREAM), (0, 0.965, 0.05), (10, 0, -5)),
            *props.in_paw(props.bell(), SHOULDERS),
        ],
        scale=1.24,
        joints=ear_bones,
        shoulders=SHOULDERS,
        tufts=140,  # her spines leave few bytes to spare
    )
