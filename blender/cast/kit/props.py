"""Things that toys carry. Each is held at the origin."""

from blender.cast.kit.bodies import hem
from blender.cast.skeleton import HELD, Bones
from blender.cast.spec import BRASS, CREAM, INK, IRON, RED, WOOD, Dye, Patch, Piece, Seam
from blender.shapes import (
    above,
    ahead,
    below,
    box,
    drum,
    egg,
    folded,
    hoop,
    lathe,
    oval,
    panel,
    pillow,
    plane,
    sausage,
    scallops,
    union,
)

RIGHT_PAW = (-0.272, 0.285, 0.04)


def in_paw(pieces: list[Piece], shoulders: float = 0.0) -> list[Piece]:
    x, y, z = RIGHT_PAW
    return [piece.at((x - shoulders, y, z)) for piece in pieces]


def envelope(width: float, bones: Bones) -> Piece:
    fold = Seam(plane((0, -0.15 * width, 0), (-0.75, 1, 0)).mirror(), "none", only=ahead(0))
    seal = Dye(oval(0, -0.1 * width, 0.23 * width, 0.23 * width), RED, raised=True)
    shape = box((width, 0.7 * width, 0.007), 0.007)
    return Piece(shape, "#fff8ea", bones, 90, (fold, seal), detail=1.5)


def lantern(metal: str = IRON) -> list[Piece]:
    """In simple solids: a one-piece cage crumples when it is reduced."""
    lid = egg((0, -0.1, 0), (0.06, 0.036, 0.06)).cut(below(-0.108), 0.012)
    lid = lid.blend(hoop(0.028, 0.008).at((0, -0.048, 0), (90, 0, 0)))
    bars = sausage((0, -0.1, 0.048, 0.007), (0, -0.2, 0.048, 0.007)).around(4)
    glass = egg((0, -0.15, 0), (0.045, 0.07, 0.045)).clip(below(-0.15).band(0.05))
    return [
        Piece(lid, metal, HELD, 240, (hem(above(-0.108), CREAM),)),
        Piece(bars.at((0, 0, 0), (0, 45, 0)), metal, HELD, 120),
        Piece(drum(0.058, 0.012, 0.01).at((0, -0.2, 0)), metal, HELD, 120),
        Piece(glass, "#ffcf70", HELD, 100, finish="glow"),
    ]


def bell() -> list[Piece]:
    """Mouth down."""
    flare = lathe((0.02, -0.075), (0.048, -0.09), (0.05, -0.15), (0.082, -0.19), (0.07, -0.197))
    return [
        Piece(flare, BRASS, HELD, 380, finish="gloss"),
        Piece(sausage((0, 0.045, 0, 0.019), (0, -0.085, 0, 0.013)), "#6b4027", HELD, 80),
        Piece(egg((0, -0.2, 0), 0.018), IRON, HELD, 50),
    ]


def popcorn() -> list[Piece]:
    tub = lathe((0.04, -0.07), (0.048, -0.07), (0.07, 0.06), (0.06, 0.06), rounds=1)
    stripes = Dye(panel(0, 0, 0.012, 1, 0.001).around(8), RED)
    heap = union(
        egg((0, 0.068, 0.042), 0.026).around(6),
        egg((0, 0.098, 0.02), 0.025).around(3).at((0, 0, 0), (0, 25, 0)),
    )
    pieces = [Piece(tub, CREAM, HELD, 200, (stripes,)), Piece(heap, "#ffe9a8", HELD, 360)]
    return [piece.at((-0.025, -0.005, 0.095)) for piece in pieces]


def fish() -> list[Piece]:
    """Held by the tail."""
    body = egg((0, -0.135, 0), (0.056, 0.105, 0.032))
    fin = pillow(folded((0.075, 0.03), (0.05, -0.03), (0.012, -0.07), rounds=2), 0.013)
    markings = (
        Patch(below(-0.175), "#d5e9ee", thread="#4f8fb5"),
        Dye(oval(0.012, -0.2, 0.011, 0.011), INK, raised=True),
        Seam(scallops(-0.09, 0.036, 0.018), "none"),
        Seam(scallops(-0.125, 0.036, 0.018, 0.5), "none"),
    )
    piece = Piece(body.blend(fin, 0.015), "#62a8cf", HELD, 380, markings, detail=1.2)
    return [piece.at((-0.012, -0.02, 0.035))]


def rod(size: float, bones: Bones) -> list[Piece]:
    """It points up."""
    cane = sausage((0, -0.08, 0, 0.016), (0, size, 0, 0.009))
    bindings = Dye(above(0).stripes(0.13, 0.14), RED, raised=True)
    reel = drum(0.032, 0.014, 0.008).at((0, 0.1, -0.035), (0, 0, 90))
    return [
        Piece(cane, "#dcb56d", bones, 130, (bindings, Patch(below(0.06), "#7a4a2c", "none"))),
        Piece(reel, BRASS, bones, 100, finish="gloss"),
    ]


def fishing_float(drop: float, bones: Bones) -> list[Piece]:
    """It hangs `drop` below the origin."""
    line = sausage((0, 0, 0, 0.0045), (0, -drop, 0, 0.0045))
    return [
        Piece(line, CREAM, bones, 30),
        Piece(
            egg((0, -drop, 0), (0.026, 0.032, 0.026)), CREAM, bones, 100, (Dye(above(-drop), RED),)
        ),
    ]


def signpost(bones: Bones) -> list[Piece]:
    """It points up, with two arms near the top."""
    board = box((0.1, 0.036, 0.012), 0.01).clip(plane((0.1, 0, 0), (1, 1, 0)))
    board = board.clip(plane((0.1, 0, 0), (1, -1, 0)))
    lettering = Seam(below(0), "running", "#523a32", False, panel(-0.015, 0, 0.06, 0.02, 0.001))
    return [
        Piece(sausage((0, -0.15, 0, 0.015), (0, 0.62, 0, 0.015)), WOOD, bones, 70),
        Piece(board, CREAM, bones, 110, (lettering,)).at((0.035, 0.56, 0.018)),
        Piece(board, "#f2c14e", bones, 110, (lettering,)).at((-0.02, 0.47, 0.018), (0, 0, 186)),
    ]
