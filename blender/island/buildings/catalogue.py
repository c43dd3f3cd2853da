"""Which model stands on which site and plot."""

from functools import partial

from blender.island import plan
from blender.island.buildings import east, hotel, plots, small, square, west
from blender.island.mesh import pose
from blender.island.models import Builder, Model, placed
from blender.island.plan import LAYOUT

SITES = {site["id"]: site for site in LAYOUT["sites"]}
WITH_SERVICES: dict[str, Builder] = {
    "town_hall": square.town_hall,
    "post_office": square.post_office,
    "cinema": square.cinema,
    "mill": east.mill,
    "pigeon_loft": east.pigeon_loft,
    "bridge_house": east.bridge_house,
    "smart_cottage": east.smart_cottage,
    "observatory": west.observatory,
    "library": west.library,
    "workshop": west.workshop,
    "storehouse": west.storehouse,
    "gatehouse": small.gatehouse,
    "hotel": hotel.lobby,
}
# These have no state to show, so their lamps are the street's and the wind turns their vanes.
HOMES: dict[str, Builder] = {
    "kennel": small.kennel,
    "pips_hut": small.pips_hut,
    "robot_dock": small.robot_dock,
}


def _hotel() -> list[Model]:
    ground = plan.standing(SITES["hotel"])
    levels = [
        ground @ pose((0, 0, hotel.LOBBY + below * hotel.FLOOR))
        for below in range(hotel.MOST_FLOORS + 1)
    ]
    floors = [
        placed(level, lot="hotel", when="floor", floors=below) for below, level in enumerate(levels)
    ]
    roofs = [
        placed(level, lot="hotel", when="roof", floors=below) for below, level in enumerate(levels)
    ]
    return [
        Model("hotel_floor", hotel.floor, floors[:-1], "air"),
        Model("hotel_roof", hotel.roof, roofs[hotel.FEWEST_FLOORS :], "air"),
    ]


def _plots() -> list[Model]:
    models = []
    for number, house in enumerate(plots.COTTAGES):
        some = LAYOUT["plots"][number :: len(plots.COTTAGES)]
        placements = [placed(plan.standing(plot), lot=plot["id"], when="taken") for plot in some]
        models.append(
            Model(f"cottage_{number}", partial(plots.cottage, house=house), placements, "ground")
        )
    for number, garden in enumerate(plots.GARDENS):
        some = LAYOUT["plots"][number :: len(plots.GARDENS)]
        placements = [placed(plan.standing(plot), lot=plot["id"], when="vacant") for plot in some]
        models.append(Model(f"garden_{number}", garden, placements, "ground"))
    return models


def buildings() -> list[Model]:
    models = [
        Model(
            name,
            build,
            [placed(plan.standing(SITES[name]), lot=name if name in WITH_SERVICES else None)],
        )
        for name, build in (WITH_SERVICES | HOMES).items()
    ]
    return [*models, *_hotel(), *_plots()]
