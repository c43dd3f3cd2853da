"""From Docker's list to buildings, through the catalogue and the stack rules."""

import pytest

from tests.support.world import Bench, row
from village_server.catalogue import catalogue
from village_server.signals.kinds import Assignments


def buildings(*rows, chosen=()):
    bench = Bench()
    bench.send(Assignments(buildings=chosen))
    bench.see(*rows)
    return {service.name: service.building for service in bench.village.state().services}


def test_the_catalogue_knows_over_400_images():
    assert len(catalogue().entries) > 400


@pytest.mark.parametrize(
    ("image", "building"),
    [
        ("lscr.io/linuxserver/sonarr:4.0", "cinema"),
        ("registry.example:5000/mirror/jellyfin@sha256:" + "a" * 64, "cinema"),
        ("docker.io/vaultwarden/server:latest", "gatehouse"),
        ("ghcr.io/goauthentik/server", "gatehouse"),
        ("joplin/server", "library"),
        ("binhex/arch-radarr", "cinema"),
        ("jc21/nginx-proxy-manager", "town_hall"),
        ("docker.io/library/nginx:alpine", "hotel"),
        ("postgres:17", "observatory"),
        ("someone/server", "cottage"),
    ],
)
def test_an_image_gives_the_building(image, building):
    assert buildings(row("x", image)) == {"x": building}


@pytest.mark.parametrize(
    ("name", "image", "building"),
    [
        ("jellyfin", "sha256:" + "a" * 64, "cinema"),
        ("photo-backup", "alpine", "storehouse"),
        ("edge-proxy", "nginx", "town_hall"),
        ("my-blog", "caddy", "hotel"),
        ("media-site", "nginx", "hotel"),
        ("ghost-detector", "unheard-of", "cottage"),
    ],
)
def test_a_name_helps_where_the_image_says_little(name, image, building):
    assert buildings(row(name, image)) == {name: building}


def test_a_stacks_database_and_strangers_live_with_it():
    stack = [("app", "ghcr.io/paperless-ngx/paperless-ngx"), ("db", "postgres"), ("odd", "odd")]
    found = buildings(*(row(f"office-{name}-1", image, project="office") for name, image in stack))
    assert set(found.values()) == {"library"}


def test_one_project_for_the_whole_server_is_spread_out():
    images = {"tv": "jellyfin/jellyfin", "git": "gitea/gitea", "git-db": "mysql", "odd": "odd"}
    images |= {"redis": "redis"}
    assert buildings(*(row(name, image, project="all") for name, image in images.items())) == {
        "tv": "cinema",
        "git": "workshop",
        "git-db": "workshop",
        "odd": "cottage",
        "redis": "observatory",
    }


def test_without_compose_a_name_prefix_makes_the_stack():
    bench = Bench()
    bench.see(row("bees"), row("bees_db", "postgres"), row("my-boat"), row("my-kite"))
    sites = {service.name: service.site for service in bench.village.state().services}
    assert sites == {
        "bees": "plot_1",
        "bees_db": "plot_1",
        "my-boat": "plot_2",
        "my-kite": "plot_3",
    }


def test_an_apps_own_web_server_is_no_hotel_room():
    found = buildings(row("nextcloud", "nextcloud"), row("nextcloud-web", "nginx"))
    assert found["nextcloud-web"] == found["nextcloud"] != "hotel"


@pytest.mark.parametrize(
    ("beside", "is_site"), [("nextcloud:fpm", False), ("traefik", True), ("postgres", True)]
)
def test_a_stacks_nameless_web_server_goes_with_its_app_or_is_a_site(beside, is_site):
    bench = Bench()
    bench.see(row("ours-a-1", beside, project="ours"), row("ours-web-1", "nginx", project="ours"))
    web, other = bench.service("ours-web-1"), bench.service("ours-a-1")
    assert (web.building, web.room) == (("hotel", True) if is_site else (other.building, False))


def test_hotel_rooms_are_web_servers_and_marked_sites_and_not_proxied_routes():
    route = {"traefik.http.routers.x.rule": "Host(`x.example`)"}
    bench = Bench()
    bench.see(
        row("club", "nginx", project="club"),
        row("club-db", "mariadb", project="club"),
        row("marked", status="Exited (0) 2 days ago", labels={"village.site": "true"}),
        row("sonarr", "linuxserver/sonarr", labels=route),
        row("routed", labels=route),
    )
    hotel = bench.item("buildings", "hotel")
    assert (hotel.services, hotel.rooms) == (3, [True, False])
    assert [s.name for s in bench.village.state().services if s.room] == ["club", "marked"]


def test_a_label_overrides_the_catalogue_and_the_config_overrides_both():
    rows = [
        row("a", "jellyfin/jellyfin", labels={"village.building": "Town Hall"}),
        row("b", "jellyfin/jellyfin", labels={"village.building": "mill"}),
        row("c", "jellyfin/jellyfin", labels={"village.building": "castle"}),
        row("d", "jellyfin/jellyfin", project="Tools"),
    ]
    found = buildings(*rows, chosen=[("B", "library"), ("tools", "workshop")])
    assert found == {"a": "town_hall", "b": "library", "c": "cinema", "d": "workshop"}
