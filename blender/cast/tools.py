"""The tools that clips put in a toy's paws. They share one file, and each is held at the origin."""

from dataclasses import replace
from pathlib import Path

from blender import meshes
from blender.cast import assemble, bake
from blender.cast.export import export
from blender.cast.kit import props
from blender.cast.kit.bodies import hem
from blender.cast.kit.heads import MIDLINE
from blender.cast.model import Textured
from blender.cast.sculpt import sculpt
from blender.cast.skeleton import HELD
from blender.cast.spec import BRASS, CREAM, IRON, RED, WOOD, Dye, Layer, Patch, Piece, Seam, placed
from blender.shapes import (
    Shape,
    above,
    ahead,
    below,
    box,
    drum,
    egg,
    hoop,
    oval,
    panel,
    pillow,
    sausage,
    stroke,
    union,
)

ATLAS_SIZE, MAX_BYTES, MAX_TRIANGLES = 768, 130_000, 900
# Larger than life, so that the work can be told from across the square.
ENLARGED = {
    "hammer": 1.3,
    "spanner": 1.3,
    "scanner": 1.3,
    "pencil": 1.3,
    "magnifier": 1.2,
    "stamp": 1.15,
    "letter": 1.2,
    "letters": 1.2,
    "pretzel": 1.1,
}
STEEL = "#aab2be"
FLAT = (-90, 0, 0)  # lays a front-view pattern face up


def felt(shape: Shape, colour: str, triangles: int, *layers: Layer) -> Piece:
    return Piece(shape, colour, HELD, triangles, layers)


def handle(top: float, colour: str = WOOD) -> Piece:
    return felt(sausage((0, -0.06, 0, 0.017), (0, top, 0, 0.014)), colour, 70)


def slab(width: float, height: float, depth: float, colour: str, *layers: Layer) -> Piece:
    edge = hem(panel(0, 0, width, height, 0.015), CREAM, 0.011)
    return felt(box((width, height, depth), min(depth, 0.015)), colour, 120, edge, *layers)


def pretzel() -> list[Piece]:
    loops = hoop(0.04, 0.018).at((0.038, 0.125, 0), (90, 0, 0)).mirror()
    knot = loops.blend(hoop(0.042, 0.019).at((0, 0.075, 0.004), (90, 0, 0)))
    salt = Dye(above(0).stripes(0.03, 0.2).clip(MIDLINE.stripes(0.034, 0.2), 0.001), CREAM)
    return [felt(knot, "#b0682c", 520, salt)]


def rod() -> list[Piece]:
    return placed(props.rod(0.85, HELD), (0, 0, 0), (58, 0, 0))


def snowboard() -> list[Piece]:
    deck = panel(0, 0, 0.36, 0.125, 0.12)
    flashes = Patch(MIDLINE.grow(0.26).mirror().band(0.025), "#f2c14e", "none")
    board = felt(pillow(deck, 0.015, 0.0), "#d0463c", 320, flashes, hem(deck, CREAM))
    return [replace(board, detail=0.7).at((0, 0, 0), (-90, 90, 0))]


def scanner() -> list[Piece]:
    dish = egg((0, 0.1, 0.095), (0.07, 0.07, 0.045)).cut(egg((0, 0.1, 0.135), 0.06), 0.012)
    return [
        handle(0.08, IRON),
        slab(0.036, 0.034, 0.06, "#f2c14e").at((0, 0.1, 0.015)),
        felt(dish, STEEL, 260),
        Piece(egg((0, 0.1, 0.105), 0.028), "#7fe9ff", HELD, 80, finish="glow"),
    ]


def spanner() -> list[Piece]:
    jaw = oval(0, 0.19, 0.052, 0.052).cut(panel(0, 0.225, 0.021, 0.045, 0.004))
    pattern = panel(0, 0.05, 0.021, 0.12, 0.02).blend(jaw, 0.02)
    return [felt(pillow(pattern, 0.014), STEEL, 300, Patch(below(0.09), RED, "none"))]


def clipboard(mark: Shape, ink: str) -> list[Piece]:
    paper = Patch(panel(0, -0.008, 0.075, 0.085, 0.004).clip(ahead(0)), "#fffaf0", "none")
    clip = Piece(
        box((0.035, 0.014, 0.014), 0.008).at((0, 0.1, 0.008)), BRASS, HELD, 60, finish="gloss"
    )
    board = slab(0.1, 0.115, 0.01, WOOD, paper, Dye(mark.clip(ahead(0)), ink))
    return placed([board, clip], (-0.14, 0.005, 0.085), (-90, 180, 0))


def ticked_rows() -> Shape:
    tick = stroke(0.011, (-0.06, 0), (-0.045, -0.014), (-0.022, 0.018))
    row = tick.blend(stroke(0.007, (0, -0.004), (0.058, -0.004)))
    return union(*[row.at((0, y, 0)) for y in (-0.06, -0.01, 0.04)])


def laptop() -> list[Piece]:
    keys = above(0).stripes(0.03, 0.7).clip(MIDLINE.stripes(0.03, 0.7), 0.002)
    keyboard = Dye(keys.clip(panel(0, 0, 0.12, 0.06, 0.002)).clip(ahead(0)), IRON, raised=True)
    heart = Patch(oval(0, 0, 0.03, 0.03).clip(ahead(0)), "#f2c14e")
    screen = Piece(
        box((0.125, 0.062, 0.006), 0.005).at((0, 0, -0.01)), "#9fe4ff", HELD, 40, finish="glow"
    )
    return [
        slab(0.15, 0.085, 0.013, STEEL, keyboard).at((0, -0.02, 0.015), FLAT),
        *placed(
            [slab(0.15, 0.085, 0.011, "#5f7896", heart), screen], (0, 0.055, 0.125), (22, 0, 0)
        ),
    ]


def parcel() -> list[Piece]:
    twine = Dye(union(MIDLINE.band(0.007), ahead(0).band(0.007), softness=0.001), RED, raised=True)
    label = Patch(panel(0.068, -0.02, 0.036, 0.026, 0.004).clip(ahead(0)), CREAM, "running")
    carton = felt(box((0.135, 0.09, 0.095), 0.022).stuffed(), "#cfa068", 260, label, twine)
    return [replace(carton, detail=0.8).at((0, 0.02, 0.015))]


def pencil() -> list[Piece]:
    shaft = sausage((0, -0.06, 0, 0.019), (0, 0.13, 0, 0.019))
    shape = shaft.blend(sausage((0, 0.13, 0, 0.019), (0, 0.2, 0, 0.005)))
    return [felt(shape, "#4f9a48", 140, Dye(above(0.135), "#ecd0a0"), Dye(above(0.175), "#2f6a30"))]


def magnifier() -> list[Piece]:
    rim = hoop(0.07, 0.012).at((0, 0.2, 0), (90, 0, 0))
    return [handle(0.125, "#6b4027"), Piece(rim, BRASS, HELD, 300, finish="gloss")]


def describe() -> dict[str, list[Piece]]:
    letter = props.envelope(0.07, HELD)
    mallet = drum(0.045, 0.07, 0.014).at((0, 0.2, 0), (90, 0, 0))
    faces = Patch(-ahead(0).band(0.045), STEEL)
    grooves = Seam(below(0).band(0.012), "none")
    return {
        "pretzel": pretzel(),
        "rod": rod(),
        "boule": [felt(egg((0, 0, 0), 0.058), STEEL, 200, grooves).at((0, 0.008, 0.05))],
        "snowboard": snowboard(),
        "bell": props.bell(),
        "letter": [letter.at((0, 0.075, 0.01))],
        "letters": [letter.at((-0.01 * n, 0.07, 0.016 * n), (0, 0, 14 * n)) for n in (-1, 0, 1)],
        "scanner": scanner(),
        "spanner": spanner(),
        "stamp": [handle(0, RED), slab(0.04, 0.04, 0.02, "#6b4027").at((0, -0.085, 0), FLAT)],
        "clipboard": clipboard(oval(0, -0.02, 0.03, 0.03).band(0.005), RED),
        "checklist": clipboard(ticked_rows(), "#2f7a38"),
        "laptop": laptop(),
        "parcel": parcel(),
        "hammer": [handle(0.2), felt(mallet, IRON, 200, faces)],
        "pencil": pencil(),
        "magnifier": magnifier(),
    }


def build_tools(target: Path) -> dict[str, int]:
    """Returns each tool's triangle count."""
    meshes.reset()
    dense = {
        name: [sculpt(piece.scaled(ENLARGED.get(name, 1))) for piece in pieces]
        for name, pieces in describe().items()
    }
    rows = []
    for name, surfaces in dense.items():
        wishes = [surface.piece.triangles for surface in surfaces]
        light = assemble.within_budget(surfaces, wishes, MAX_TRIANGLES)
        rows += [(name, *pair) for pair in zip(surfaces, light, strict=True)]
    rows.sort(key=lambda row: row[1].piece.finish != "felt")
    layout, parts = assemble.lay_out([light for _, _, light in rows], 192, 0.004)
    painted = [surface for _, surface, _ in rows if surface.piece.finish == "felt"]
    maps = bake.bake("tools", layout, painted, lambda index: dense[rows[index][0]], ATLAS_SIZE)
    swatches = assemble.swatches_for(parts, maps)
    models = []
    for name in dense:
        own = [part for part, row in zip(parts, rows, strict=True) if row[0] == name]
        models.append(Textured(assemble.join(name, own, swatches, None), maps))
    target.write_bytes(export(models, None, MAX_BYTES)[1])
    return {model.geometry.name: len(model.geometry.faces) for model in models}
