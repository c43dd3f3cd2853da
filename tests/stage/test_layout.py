import math
from itertools import combinations
from typing import get_args

import pytest

from village_server import limits
from village_server.facts.casting import casting
from village_server.facts.fold import PLOTS
from village_server.stage.bodies import Bodies, Body
from village_server.stage.book import Book
from village_server.stage.cast import the_cast
from village_server.stage.ground import from_box
from village_server.stage.layout import island_layout
from village_server.stage.parts.residents import Residents
from village_server.stage.reservations import MARGIN
from village_server.stage.routes import island_routes, resample
from village_server.stage.spots import doors_of
from village_server.stage.stage import OTHER_COMPANIES
from village_server.story.terms import Venue

LAYOUT = island_layout()
STOPS = [*LAYOUT.spots, *doors_of(LAYOUT).values()]
TALK = [spot for spot in STOPS if spot.use == "talk"]


def outline(box):
    sin, cos = math.sin(math.radians(box.facing)), math.cos(math.radians(box.facing))
    signs = [(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)]
    local = [(a * box.size[0] / 2, b * box.size[1] / 2) for a, b in signs]
    corners = [(box.at[0] + x * cos + z * sin, box.at[1] - x * sin + z * cos) for x, z in local]
    return resample(corners, 0.2)


def test_every_name_that_the_rules_use_is_in_the_layout():
    sites = {site.id for site in LAYOUT.sites}
    assert tuple(plot.id for plot in LAYOUT.plots) == PLOTS
    workplaces = {part.site for part in casting().part} | set(casting().workplaces.values())
    assert workplaces <= {spot.place for spot in LAYOUT.spots if spot.use == "work"}
    assert {character.home for character in the_cast().cast.values()} <= sites
    assert {pastime.use for pastime in the_cast().pastimes.values()} <= {s.use for s in STOPS}


def test_buildings_stand_on_the_island_and_clear_of_everything_else():
    buildings = [*LAYOUT.sites, *LAYOUT.plots]
    for building in buildings:
        assert all(math.hypot(*at) < LAYOUT.radius for at in outline(building)), building.id
        for other in (*buildings, *LAYOUT.props):
            if other is not building:
                assert min(from_box(building, *at) for at in outline(other)) > 0, other.id


def test_any_two_spots_can_be_used_at_once():
    for a, b in combinations(STOPS, 2):
        assert math.dist(a.at, b.at) >= 2 * 0.35 + MARGIN, (a.id, b.id)


def test_lanes_are_not_blocked():
    ground = island_routes().ground
    for lane in LAYOUT.lanes:
        assert min(ground.room(*at) for at in resample(lane.points, 0.25)) > 0.6, lane.id


def stranded(spots, taken):
    hub = next(spot for spot in STOPS if spot.id == "view_1")
    walker = Body("walker", "nora", 0.35, 1.2)
    for spot in spots:
        bodies = Bodies(island_routes(), Book())
        for other in taken:
            if other not in (spot, hub):
                bodies.place(Body(other.id, "kai", 0.35, 1), other, "idle", 0)
        bodies.place(walker, hub, "idle", 0)
        if not (bodies.send(walker, spot, "idle", 0) and bodies.send(walker, hub, "idle", 500)):
            yield spot.id


def test_every_spot_can_be_reached_and_left_with_all_the_others_taken():
    lasting = [spot for spot in STOPS if spot not in TALK]
    assert list(stranded(lasting, lasting)) == []


@pytest.mark.parametrize("venue", [venue for venue in get_args(Venue) if venue != "bench"])
def test_three_can_talk_at_each_venue_without_shutting_anyone_in(venue):
    stands = [spot for spot in STOPS if spot.use == "stand" and spot.place == venue]
    huddle = [spot for spot in TALK if spot.place == venue] or stands
    assert math.dist(huddle[0].at, huddle[1].at) < 1.3
    near = [
        spot for spot in STOPS if spot not in TALK + huddle and math.dist(spot.at, huddle[0].at) < 3
    ]
    at_work = [spot for spot in STOPS if spot.use == "work"]
    assert (len(huddle), list(stranded(huddle + near, huddle + at_work))) == (3, [])


def test_the_companies_together_fill_the_stage_and_no_more():
    places = sum(company.most for company in (Residents, *OTHER_COMPANIES))
    assert places == limits.ACTORS, "a newcomer's place comes out of another company's `most`"


def test_leisure_never_looks_like_work():
    work = {character.work for character in the_cast().cast.values()}
    assert not work & {pastime.activity for pastime in the_cast().pastimes.values()}
