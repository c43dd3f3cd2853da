"""What the page costs: draw calls, triangles and bytes, and how it copes with a weak GPU."""

import gzip
import io

import pytest
from PIL import Image, ImageChops, ImageStat

from tests.support.browser import (
    COUNT_LINKS,
    file_server,
    lose_context,
    open_island,
    restore_context,
    wait_until,
)
from tests.support.crowd import write_crowded_site
from village_server.files import PAGE

BUDGETS = {"medium": (100, 600_000), "simple": (50, 150_000)}
# The overview, the thick of the crowd, and the whole island from its rim at eye level.
LENSES = [None, [[0.9, 1.7, 6.6], [-1.5, 1, -7], 70], [[0, 6, 34], [0, 2, 0], 70]]
# Draws until the sun's new shadows and the picture are both done, and gives each frame's figures.
FRAMES = """async (lens) => {
    if (lens) village.look(...lens);
    await village.step(9);
    return [0, 1].map(() => (village.draw(), village.stats()));
}"""
FETCHED = """() => ["navigation", "resource"].flatMap((type) => performance.getEntriesByType(type))
    .map(({ name, startTime, transferSize }) => ({ name, startTime, transferSize }))"""


@pytest.mark.parametrize(
    ("quality", "containers"),
    [
        ("medium", 0),
        ("medium", 5),
        ("medium", 60),
        ("medium", 1000),
        ("simple", 60),
        ("simple", 1000),
    ],
)
def test_a_full_stage_keeps_its_budget_in_every_frame(page, tmp_path, quality, containers):
    write_crowded_site(tmp_path, containers)
    with file_server(tmp_path) as url:
        open_island(page, f"{url}/?debug&quality={quality}")
        page.evaluate("village.seek(0)")
        assert len(page.evaluate("village.actors()")) == 40
        frames = [frame for lens in LENSES for frame in page.evaluate(FRAMES, lens)]
    most = [max(frame[name] for frame in frames) for name in ("drawCalls", "triangles")]
    print(quality, containers, most)
    calls, triangles = BUDGETS[quality]
    assert 10 < most[0] <= calls
    assert triangles / 2 < most[1] <= triangles


def test_downloads_keep_their_budget_and_a_return_visit_needs_almost_none(page, server):
    server.send({"kind": "run_started", "name": "frobnicate"})
    open_island(page, f"{server.url}/?debug#key={server.key}")
    first_picture = page.evaluate("performance.getEntriesByName('first picture')[0].startTime")
    files = page.evaluate(FETCHED)
    early = [file for file in files if file["startTime"] < first_picture]
    sizes = [sum(file["transferSize"] for file in some) for some in (early, files)]
    assert any(".glb" in file["name"] for file in early)

    page.goto("about:blank")
    open_island(page, f"{server.url}/?debug")
    sizes.append(sum(file["transferSize"] for file in page.evaluate(FETCHED)))
    print("first picture, first visit and return visit:", sizes)
    assert 200_000 < sizes[0] <= 1_200_000
    assert sizes[1] <= 8_000_000
    assert sizes[2] < 20_000


def test_every_file_that_the_page_could_ever_fetch_fits_the_budget_together():
    sizes = [len(gzip.compress(path.read_bytes(), 6)) for path in PAGE.rglob("*.*")]
    print("everything:", sum(sizes))
    assert 1_000_000 < sum(sizes) <= 8_000_000


def picture(page):
    page.evaluate("village.draw(), village.draw()")
    return Image.open(io.BytesIO(page.screenshot())).convert("RGB")


def difference(a, b):
    return max(ImageStat.Stat(ImageChops.difference(a, b)).mean)


@pytest.mark.parametrize("quality", ["medium", "simple"])
def test_the_same_picture_comes_back_after_a_lost_context(page, demo_url, quality):
    open_island(page, f"{demo_url}?debug&quality={quality}")
    page.evaluate("village.seek(5)")
    page.evaluate("document.querySelector('.tags').hidden = true")  # Bubbles fade in by themselves.
    page.evaluate("document.getElementById('ui').hidden = true")  # The tuning figures change.
    page.evaluate("village.look([-1, 3, 9], [-1.5, 1, -7], 50)")
    wait_until(page, "(village.draw(), village.ready)")
    before = picture(page)
    lose_context(page)
    assert difference(before, picture(page)) > 10
    restore_context(page)
    assert difference(before, picture(page)) < 1


def test_nothing_that_appears_later_needs_a_new_shader(page, demo_url):
    """Robots, tools, trouble, night, weather and the buried cables all come and go in a day."""
    open_island(page, f"{demo_url}?debug")
    page.evaluate("village.seek(0).then(() => village.draw())")
    wait_until(page, "village.ready")
    page.evaluate(COUNT_LINKS)
    page.get_by_role("button", name="Show the buried cables").click()
    page.evaluate("village.draw()")
    page.evaluate("village.look([-1, 3, 9], [-1.5, 1, -7], 50)")
    for _ in range(12):
        page.evaluate("village.step(70).then(() => village.draw())")
    assert page.evaluate("linked") == 0
