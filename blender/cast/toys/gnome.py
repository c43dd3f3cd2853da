"""A gnome of the Workshop crew. His hat is sewn pale, and the page dyes it for his role."""

from blender.cast.kit import bodies, clothes, gnomes, hats
from blender.cast.spec import (
    CREAM,
    Toy,
)
from blender.shapes import above

SMOCK, HAIR = "#5b7aa6", "#faf6ec"
HATS = {
    "gnome_rust": "#c8552c",
    "gnome_teal": "#2a9494",
    "gnome_mustard": "#e8b230",
    "gnome_plum": "#8c4484",
    "gnome_green": "#58a040",
}
SHOULDERS = 0.02


def toy() -> Toy:
    face = gnomes.gnome_face(HAIR)
    hat, hat_bones = hats.gnome_hat("#dedede", "#ffffff", 0.13, 0.56)
    body = bodies.belly(0.19)
    return Toy(
        gnomes.gnome_head(face, HAIR),
        face,
        [
            *hat,
            *gnomes.whiskers(HAIR, 0.21, 0.01),
            bodies.torso(body, "#7a6248"),
            clothes.coat(body, SMOCK, CREAM, above(0.18)),
            *clothes.belt(body, 0.265),
            bodies.arms(gnomes.SKIN, gnomes.SKIN, SHOULDERS),
            bodies.sleeves(SMOCK, CREAM, SHOULDERS),
            bodies.legs("#7a6248", "#54372a", "#c9a070", toes=False),
        ],
        scale=0.95,
        joints=hat_bones,
        shoulders=SHOULDERS,
        hats=HATS,
    )
