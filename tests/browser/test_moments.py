"""The set pieces in the real page. Their film strips are saved in `shots/moments/`."""

import io
from datetime import UTC, datetime
from itertools import combinations

import pytest
from PIL import Image, ImageChops, ImageStat
from playwright.sync_api import expect

from tests.support.browser import file_server, open_island, wait_until
from tests.support.busy import busy_script
from tests.support.processes import ROOT
from tests.support.server import Server
from tests.support.world import NOON
from tools.strips import HEIGHT, STRIPS, WIDTH, film, save_strip
from village_server.cli.demo import write_site
from village_server.clock import ScriptedClock
from village_server.stream.tape import write_tape
from village_server.world.recording import Recording
from village_server.world.village import Village

SIMPLE = "/?debug&quality=simple"
BUBBLES = """() => [...document.querySelectorAll(".bubble:not(.crowded-out)")]
    .map((bubble) => bubble.getBoundingClientRect().toJSON())"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("moments")
    write_site(folder)
    with file_server(folder) as url:
        yield folder, url


@pytest.mark.parametrize("name", STRIPS)
def test_each_moment_plays_through_with_its_actor_in_the_picture(new_page, site, name):
    page, (folder, url) = new_page(viewport={"width": WIDTH, "height": HEIGHT}), site
    frames, in_picture = [], 0
    for frame in film(page, folder, url + SIMPLE, name):
        frames.append(frame)
        if STRIPS[name].actor in page.evaluate("village.actors().map(({ id }) => id)"):
            at = page.evaluate("id => village.locate(id)", STRIPS[name].actor)
            in_picture += 0 < at["x"] < WIDTH and 0 < at["y"] < HEIGHT
    save_strip(frames, ROOT / "shots/moments" / f"{name}-simple.jpg")
    first, *others = (Image.open(io.BytesIO(picture)).convert("L") for _, picture in frames)
    assert in_picture >= 4
    assert all(ImageStat.Stat(ImageChops.difference(first, other)).mean[0] for other in others)


@pytest.mark.parametrize(("width", "height"), [(1280, 720), (667, 375)])
def test_bubbles_never_cover_each_other_or_leave_the_screen(new_page, tmp_path, width, height):
    clock = ScriptedClock(NOON)
    write_site(tmp_path)
    write_tape(Recording(Village(clock), clock, busy_script(3, NOON)).chunks(1), tmp_path / "tape")
    page, most = new_page(viewport={"width": width, "height": height}), 0
    with file_server(tmp_path) as url:
        open_island(page, url + SIMPLE)
        for time in (1, 3, 5, 20, 40):
            if time == 5:
                page.evaluate("village.look([2.5, 1.7, 7.6], [-1.5, 1, -7], 50)")
            page.evaluate("time => village.seek(time).then(() => village.draw())", time)
            page.evaluate("village.draw()")
            boxes = page.evaluate(BUBBLES)
            most = max(most, len(boxes))
            for box in boxes:
                assert 0 <= box["left"] < box["right"] <= width
                assert 0 <= box["top"] < box["bottom"] <= height
            for a, b in combinations(boxes, 2):
                is_beside = a["right"] <= b["left"] or b["right"] <= a["left"]
                assert is_beside or a["bottom"] <= b["top"] or b["bottom"] <= a["top"]
        assert page.locator(".tally").count() > 0
    assert most == (4 if width > 1000 else 1)


def test_a_tap_on_a_sleepers_zzz_gets_it_up(page, tmp_path):
    sleepers = "village.actors().filter(({ activity }) => activity === 'sleep').length"
    server = Server(tmp_path)
    server.env["TZ"] = night_zone()
    with server:
        open_island(page, f"{server.url}{SIMPLE}#key={server.key}")
        page.evaluate("village.draw()")
        asleep = page.evaluate(sleepers)
        expect(page.locator(".zzz")).to_have_count(asleep)
        page.locator(".zzz").first.dispatch_event("click")
        wait_until(page, f"{sleepers} < {asleep}")


def night_zone():
    """A time zone in which it is now a little after one in the morning."""
    return f"NIGHT{(datetime.now(UTC).hour - 1 + 12) % 24 - 12:+}"
