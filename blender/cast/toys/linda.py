"""Linda, the mole who keeps the signs pointing true."""

from blender.arrays import Vec
from blender.cast.kit import bodies, clothes, hats, heads, props
from blender.cast.kit.heads import MIDLINE, front
from blender.cast.skeleton import ARM, HAT, SLUNG
from blender.cast.spec import (
    BRASS,
    COCOA,
    CREAM,
    LEATHER,
    Dye,
    Face,
    Patch,
    Piece,
    Seam,
    Toy,
    placed,
)
from blender.shapes import ahead, below, drum, egg, oval, sausage, union

VELVET, DUSK, PINK, MUSTARD = "#494252", "#988ca0", "#f0aaa4", "#dca63c"
SHOULDERS = 0.035


def spades() -> list[Piece]:
    """A mole's hands: as broad as her face is long, turned out, and fringed with claws."""
    wrist = (0.272 + SHOULDERS, 0.29, 0.04), (0, -12, 38)
    palm = egg((0, -0.012, 0), (0.09, 0.08, 0.046))
    claws = union(
        *[
            sausage((x, -0.05, 0, 0.023), (1.25 * x, -0.135 + 0.35 * abs(x), 0.012, 0.012))
            for x in (-0.06, -0.02, 0.02, 0.06)
        ],
        softness=0.001,
    )
    pad = Dye(oval(0, -0.018, 0.042, 0.032).clip(ahead(0)), "#dd868c", raised=True)
    hand = [
        Piece(palm, PINK, ARM[2:], 260, (Seam(ahead(0)), pad)),
        Piece(claws, CREAM, ARM[2:], 320),
    ]
    arm = Piece(bodies.LIMB.stuffed(0.002), VELVET, ARM, 320, (Patch(bodies.WRIST, PINK),))
    return [piece.pair() for piece in (arm.at((SHOULDERS, 0, 0)), *placed(hand, *wrist))]


def signpost_in_holster() -> list[Piece]:
    """It lies along her sling, and is stowed with its holster."""
    bands = Seam(below(0).band(0.055), "running", CREAM, groove=False)
    holster = Piece(drum(0.034, 0.08, 0.014), LEATHER, SLUNG, 160, (bands,))
    return placed([holster, *props.signpost(SLUNG)], (0.02, 0.385, -0.205), (-4, 0, 44))


def lamp_cap() -> list[Piece]:
    strap = Patch(below(0.04), LEATHER, "running", CREAM)
    housing = drum(0.048, 0.028, 0.012).at((0, 0.06, 0.15), (80, 0, 0))
    lens = egg((0, 0.064, 0.173), (0.036, 0.036, 0.016))
    return [
        hats.dome(0.165, 0.125, "#3f8a86", Seam(MIDLINE), Seam(ahead(0)), strap),
        Piece(housing, BRASS, HAT, 160, finish="gloss"),
        Piece(lens, "#fff0b8", HAT, 90, finish="glow"),
    ]


def toy() -> Toy:
    face = Face(
        eye=(0.122, 0.775), eye_radius=0.026, mouth_y=0.608, mouth_width=0.042,
        cleft=0, gape=0.8, brow="#cfc4d4", brow_gap=0.052,
    )  # fmt: skip
    # The whole head tapers to the nose, and sits on the shoulders with no neck.
    snout = sausage((0, 0.715, 0.07, 0.14), (0, 0.705, 0.245, 0.072), (0, 0.726, 0.36, 0.034))
    jowl = egg((0, 0.655, 0.02), (0.252, 0.14, 0.212))
    skull = egg((0, 0.735, 0), (0.235, 0.215, 0.22)).blend(jowl, 0.06).blend(snout, 0.05)
    mask = oval(0.115, 0.775, 0.052, 0.055).mirror().blend(oval(0, 0.66, 0.125, 0.1), 0.03)
    markings = (
        Dye(front(mask), DUSK, soft=0.022),
        Dye(ahead(0.27), PINK, soft=0.05),
        heads.blush(0.16, 0.665, "#a8707f"),
    )
    stub: list[Vec] = [(0, 0.2, -0.15, 0.025), (0, 0.19, -0.24, 0.022), (0, 0.24, -0.3, 0.013)]
    tail, tail_bones = bodies.tail(PINK, stub, triangles=100)
    body = bodies.belly(0.215)
    pockets = [clothes.pocket(x, 0.25, 0.036, "#f0cd78", COCOA) for x in (-0.1, 0.1)]
    smock = clothes.coat(body, MUSTARD, COCOA, clothes.v_neck(0.17, 0.42), *pockets)
    return Toy(
        heads.head(skull, VELVET, face, *markings),
        face,
        [
            heads.bead_nose(skull, 0.73, 0.036, "#ee8494"),
            *placed(heads.spectacles(skull, face, 0.056), (0, 0, 0.008)),
            tail,
            bodies.torso(body, VELVET),
            *spades(),
            bodies.legs(VELVET, PINK, PINK, "#d9808a"),
            smock,
            *[clothes.button(smock.shape, 0, y, colour="#3f8a86") for y in (0.23, 0.28, 0.33)],
            *placed(lamp_cap(), (0, 0.895, -0.005), (-8, 0, 0)),
            clothes.sling(body, LEATHER, 0.15),
            *signpost_in_holster(),
        ],
        scale=1.2,
        joints=tail_bones,
        shoulders=SHOULDERS,
    )
