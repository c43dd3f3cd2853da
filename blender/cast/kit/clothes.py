"""Clothes. They wrap the body they are given, so they fit and have thickness."""

import numpy as np

from blender.arrays import Array, Vec
from blender.cast.kit.bodies import hem
from blender.cast.kit.heads import front
from blender.cast.kit.props import envelope
from blender.cast.skeleton import BAG, CHEST, PENDANT, TORSO, Bones
from blender.cast.spec import BRASS, CREAM, Dye, Layer, Patch, Piece, Seam, placed
from blender.shapes import (
    Shape,
    above,
    ahead,
    below,
    box,
    cutout,
    egg,
    folded,
    hoop,
    oval,
    panel,
    pillow,
    plane,
    strap,
    stroke,
    wrap,
)


def spokes(count: int) -> Shape:
    """Ribs that run up and down all the way round."""
    return Shape(lambda p: np.arctan2(p[:, 0], p[:, 2]) * count / (2 * np.pi))


def polka_dots(pitch: float, radius: float, colour: str) -> Dye:
    def distance(p: Array) -> Array:
        row = np.floor(p[:, 1] / pitch)
        across = (p[:, 0] + row * pitch / 2) % pitch - pitch / 2
        return np.asarray(np.hypot(across, p[:, 1] % pitch - pitch / 2) - radius)

    return Dye(Shape(distance), colour)


def star(x: float, y: float, radius: float) -> Shape:
    angles = np.arange(10) * np.pi / 5
    radii = radius * np.tile([1, 0.48], 5)
    return cutout(
        *zip(x + radii * np.sin(angles), y + radii * np.cos(angles), strict=True), rounds=0
    )


def button(
    on: Shape, x: float, y: float, radius: float = 0.015, bones: Bones = TORSO, colour: str = BRASS
) -> Piece:
    centre = on.spot(x, y, 0.002)
    nx, ny, nz = on.normal(centre[None])[0]
    turn = (-np.degrees(np.arcsin(ny)), np.degrees(np.arctan2(nx, nz)), 0)
    disc = egg((0, 0, 0), (radius, radius, 0.009))
    return Piece(disc, colour, bones, 70, finish="gloss").at(centre, turn)


def open_front(length: float, gap: float) -> Shape:
    """The cut of a jacket that hangs open down to y = `length`."""
    opening = folded(
        (gap + 0.01, 0.62), (gap, 0.42), (gap + 0.025, length + 0.045), (0.19, length - 0.055)
    )
    return above(length).cut(front(opening), 0.03)


def v_neck(length: float, depth: float) -> Shape:
    neck = folded((0.13, 0.64), (0.07, 0.48), (0.001, depth), (0.001, depth), rounds=1)
    return above(length).cut(front(neck), 0.01)


def coat(body: Shape, colour: str, thread: str, cut: Shape, *layers: Layer) -> Piece:
    sewn = (Seam(ahead(0)), *layers, hem(cut, thread))
    return Piece(wrap(body, cut, 0.014).stuffed(0.002), colour, TORSO, 950, sewn, detail=1.15)


def pocket(x: float, y: float, half_width: float, colour: str, thread: str) -> Patch:
    return Patch(front(panel(x, y, half_width, 0.032, 0.014)), colour, "running", thread)


def belt(body: Shape, y: float, colour: str = "#5c3a26") -> list[Piece]:
    strip = below(y).band(0.023)
    frame = panel(0, 0, 0.028, 0.024, 0.008).band(0.0065)
    buckle = Piece(pillow(frame, 0.007), BRASS, TORSO, 160, finish="gloss")
    return [
        Piece(strap(body, strip, 0.026), colour, TORSO, 560, (hem(strip, "#d8c79a", 0.01),)),
        buckle.at(body.grow(0.026).spot(0, y, 0.002)),
    ]


def dungarees(body: Shape, colour: str, thread: str) -> list[Piece]:
    straps = stroke(0.04, (0.062, 0.4), (0.085, 0.6)).mirror()
    cut = below(0.31).blend(panel(0, 0.35, 0.092, 0.085, 0.02), 0.03).blend(straps)
    cloth = coat(body, colour, thread, cut, pocket(0, 0.345, 0.048, colour, thread))
    return [cloth, button(cloth.shape, 0.064, 0.41).pair()]


def apron(body: Shape, colour: str, thread: str) -> Piece:
    skirt = front(folded((0.075, 0.47), (0.085, 0.37), (0.17, 0.33), (0.16, 0.16), rounds=2))
    cut = skirt.blend(below(0.33).band(0.014)).blend(
        stroke(0.026, (0.06, 0.44), (0.08, 0.6)).mirror()
    )
    layers = pocket(0, 0.27, 0.075, colour, thread), hem(skirt, thread)
    return Piece(wrap(body, cut, 0.014), colour, TORSO, 1000, layers, detail=1.15)


def scarf(colour: str, stripe: str, radius: float) -> list[Piece]:
    loop = Piece(hoop(radius, 0.034, 1.15).stuffed(0.004), colour, CHEST, 460, ribs=spokes(64))
    stripes = Dye(below(-0.115).band(0.018).band(0.009), stripe)
    knit = Shape(lambda p: p[:, 0] / 0.016)
    end = pillow(panel(0, -0.065, 0.04, 0.105, 0.015), 0.014, -3)
    return [
        loop.at((0, 0.515, 0.01), (7, 0, 0)),
        Piece(end, colour, PENDANT, 200, (stripes,), ribs=knit).at(
            (0.085, 0.475, radius + 0.028), (-20, 24, 4)
        ),
    ]


def neckerchief(body: Shape, colour: str, *layers: Layer) -> list[Piece]:
    point = front(folded((0.17, 0.55), (0.14, 0.47), (0.001, 0.345), (0.001, 0.345), rounds=2))
    cut = point.blend(above(0.485), 0.02).clip(below(0.56))
    knot = egg((0.04, 0, 0), (0.05, 0.026, 0.018)).at((0, 0, 0), (0, 0, -25)).mirror()
    nape = -body.at((0, 0, 0), (0, 180, 0)).spot(0, 0.49, 0.03)[2]
    return [
        Piece(wrap(body, cut, 0.02), colour, TORSO, 520, (*layers, hem(cut, CREAM)), detail=1.2),
        Piece(knot, colour, CHEST, 120).at((0, 0.49, nape)),
    ]


def bow_tie(colour: str, position: Vec) -> Piece:
    loops = cutout(
        (0, 0.01), (0.1, 0.065), (0.1, -0.065), (0, -0.01), (-0.02, 0), rounds=2
    ).mirror()
    shape = pillow(loops, 0.017, -2).blend(egg((0, 0, 0.008), 0.024))
    piece = Piece(shape, colour, CHEST, 300, (hem(loops, CREAM, 0.011),), detail=1.3)
    return piece.at(position, (-8, 0, 0))


def jabot(body: Shape) -> list[Piece]:
    """The frills at a town crier's throat."""
    pieces = []
    for width, y, lift in ((0.05, 0.42, 0.02), (0.068, 0.47, 0.042)):
        frill = oval(0, 0, width * 0.8, 0.05).blend(oval(width * 0.6, -0.012, 0.026, 0.03).mirror())
        piece = Piece(
            pillow(frill, 0.012, -4), "#fffaf0", CHEST, 160, (hem(frill, "#d9c7a4", 0.01),)
        )
        pieces.append(piece.at(body.spot(0, y, lift), (-28, 0, 0)))
    return pieces


def sling(body: Shape, colour: str, lowest: float = 0.25) -> Piece:
    """A strap over the right shoulder and across to the left hip."""
    line = plane((0, 0.405, 0), (0.72, 0.7, 0)).band(0.021)
    band = strap(body, line.cut(below(lowest)), 0.027)
    return Piece(band, colour, TORSO, 640, (hem(line, CREAM, 0.0095),), detail=1.25)


def satchel(body: Shape, colour: str, flap_colour: str) -> list[Piece]:
    bag = box((0.088, 0.068, 0.033), 0.03).blend(egg((0, -0.01, 0), (0.078, 0.058, 0.043)), 0.02)
    lid = folded((0.1, 0.14), (0.1, 0.02), (0.085, -0.02), (0.02, -0.04)).clip(ahead(-0.015))
    flap = wrap(bag, lid, 0.01)
    edge = hem(box((0.088, 0.068, 1), 0.03), CREAM, 0.016)
    pieces = [
        Piece(bag, colour, BAG, 260, (edge,), detail=1.25),
        Piece(flap, flap_colour, BAG, 380, (hem(lid, CREAM, 0.012, ahead(0.02)),), detail=1.25),
        button(flap, 0, -0.004, 0.014, BAG),
        envelope(0.05, BAG).at((0.015, 0.095, -0.008), (0, 0, -14)),
    ]
    return [
        sling(body, flap_colour),
        *placed(pieces, (0.105, 0.235, 0.175), (2, 26, 5)),
    ]
