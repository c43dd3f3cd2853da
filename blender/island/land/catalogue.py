"""Every model of the land, and where each stands."""

from functools import partial

from blender.island import plan
from blender.island.land import (
    alps,
    furniture,
    meadow,
    paving,
    places,
    planting,
    slopes,
    trees,
    turf,
    underground,
    waterside,
)
from blender.island.land.plinth import plinth
from blender.island.models import Builder, Model, Placement, placed
from blender.island.palette import mix, noise, shade
from blender.island.plan import LAYOUT

CROWNS = {
    "oak": (shade("moss", 0.8), mix("leaf", "lime", 0.45)),
    "blossom": (mix("pink", "plum", 0.35), mix("pink", "white", 0.4)),
    "autumn": (mix("tile", "amber", 0.2), mix("amber", "yellow", 0.7)),
}
BLOOMS = [None, "pink", None, "white"]
FLOWERS = [
    ("white", "white", "yellow"),
    ("yellow", "amber"),
    ("pink", "white"),
    ("violet", "lilac"),
    ("red", "red", "white"),
]
AWNINGS = ["forest", "blue", "red"]


def _standing(kind: str) -> list[Placement]:
    return [placed(plan.standing(prop)) for prop in plan.props(kind)]


def _plants() -> list[Model]:
    models = [Model("fir", trees.fir, planting.firs(), "ground")]
    for kind, (dark, light) in CROWNS.items():
        tree = partial(trees.broadleaf, dark=dark, light=light)
        models.append(Model(kind, tree, planting.from_props(kind, trees.TREE_HEIGHT), "ground"))
    bushes = planting.from_props("bush", trees.BUSH_WIDTH) + planting.hedge()
    for number, bloom in enumerate(BLOOMS):
        some = bushes[number :: len(BLOOMS)]
        models.append(Model(f"bush_{number}", partial(trees.bush, bloom=bloom), some, "ground"))

    # Neighbours share a colour, so that flowers read as drifts and not as confetti.
    beds = sorted(
        planting.patches(150, 1.3, 4), key=lambda bed: float(noise(bed.at[0], bed.at[1], 0.16))
    )
    for number, colours in enumerate(FLOWERS):
        some = beds[len(beds) * number // len(FLOWERS) : len(beds) * (number + 1) // len(FLOWERS)]
        bed = partial(meadow.flowers, colours=colours)
        models.append(Model(f"flowers_{number}", bed, some, "air", casts=False))
    tufts = planting.patches(260, 1.15, 5)
    return [*models, Model("long_grass", meadow.long_grass, tufts, "air", casts=False)]


def _furniture() -> list[Model]:
    models = [
        Model("lamp", furniture.street_lamp, _standing("lamp"), "ground"),
        Model(
            "pole",
            partial(furniture.pole, height=plan.props("pole")[0]["height"]),
            _standing("pole"),
            "ground",
        ),
        Model("bench", furniture.bench, _standing("bench"), "ground"),
        Model(
            "haystack",
            furniture.haystack,
            planting.from_props("haystack", 1.5),
            "ground",
            has_near=False,
        ),
        Model("fountain", furniture.fountain, _standing("fountain")),
        Model("notice_board", furniture.notice_board, _standing("notice_board")),
        Model(
            "maypole",
            partial(furniture.maypole, height=plan.props("maypole")[0]["height"]),
            _standing("maypole"),
        ),
    ]
    for number, placement in enumerate(_standing("stall")):
        stall = partial(furniture.stall, colour=AWNINGS[number % 3], first_crop=number * 2)
        models.append(Model(f"stall_{number}", stall, [placement]))
    for deck in LAYOUT["decks"]:
        build: Builder = partial(waterside.bridge if deck["rise"] else waterside.jetty, deck=deck)
        models.append(Model(deck["id"], build, [placed(plan.standing(deck))]))
    for first, last, colour in planting.FENCES:
        fence = partial(places.rim_fence, first=first, last=last, colour=colour)
        models.append(Model(f"fence_{first}", fence, has_near=False))
    return models


def _underground() -> list[Model]:
    where = [Placement(when="exploded")]
    return [
        Model(build.__name__, build, where, "air", has_near=False, casts=False)
        for build in (underground.roots, underground.terraces)
    ]


def land() -> list[Model]:
    cobbles = [
        Model(f"paving_{number}", partial(paving.lay, stones=stones), casts=False)
        for number, stones in enumerate(paving.districts().values())
    ]
    return [
        *_plants(),
        *_furniture(),
        Model("fences", places.prop_fences, has_near=False),
        Model("bunting", places.flags, casts=False),
        Model("boule_pitch", places.boule_pitch, casts=False),
        Model("yoga_lawn", places.yoga_lawn, casts=False),
        Model("railway", places.railway, casts=False),
        Model("pond_life", waterside.pond_life, casts=False),
        Model("banks", waterside.banks),
        *cobbles,
        Model("snowboard_run", slopes.snowboard_run, has_near=False),
        Model("waterfall", slopes.waterfall),
        Model("alps", alps.mountains, has_near=False),
        Model("water", turf.water, has_near=False, casts=False),
        Model("lip", turf.lip, has_near=False),
        Model("turf", turf.turf, has_near=False, casts=False),
        Model("plinth", plinth, setting="air", has_near=False, casts=False),
        *_underground(),
    ]
