"""Wires, railway, life and weather, judged by the pixels that they put on the screen."""

import io
from base64 import b64decode
from contextlib import contextmanager
from itertools import accumulate, pairwise

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.support.browser import (
    file_server,
    lose_context,
    open_island,
    restore_context,
    wait_until,
)
from tests.support.world import NOON, row
from village_server.cli.demo import write_site
from village_server.clock import ScriptedClock
from village_server.signals.kinds import SourceHealth, StorageReport, Traffic
from village_server.sources.docker.readings import Row
from village_server.sources.docker.tracker import Tracker
from village_server.stage.layout import island_layout
from village_server.stream.tape import CHUNK_SECONDS, write_tape
from village_server.world.village import Village

WIDTH, HEIGHT = 560, 400
CINEMA_WIRE = [[7, 30, -1], [5, 5, -10], 35]
POND = [[11, 9, 12], [12, -0.4, 8.2], 30]


def traffic(rate):
    return Traffic(host="nas", name="films", rate=rate, valid_for=999)


def check(percent, running=True):
    return StorageReport(name="array", running=running, percent=percent)


SCENES = {
    "nothing": {},
    "silent": {"signals": [traffic(0.0)]},
    "quiet": {"signals": [traffic(1e3)]},
    "busy": {"signals": [traffic(1e9)]},
    "20%": {"signals": [check(20.0)]},
    "85%": {"signals": [check(85.0)]},
    "finished": {"signals": [check(85.0, running=False)]},
    "mist": {"mist": 1.0},
    "drizzle": {"drizzle": 1.0},
    "everything": {"signals": [traffic(1e9), check(20.0)], "mist": 1.0, "drizzle": 1.0},
}


def snapshot(stage, seed=1, signals=(), mist=0.0, drizzle=0.0):
    """One media server at noon, with nobody about."""
    clock, tracker = ScriptedClock(NOON - stage), Tracker("nas")
    clock.stage = stage
    tracker.take_list([Row.model_validate(row("films", "jellyfin/jellyfin"))], NOON)
    village = Village(clock, seed=seed)
    village.record([*tracker.news(), SourceHealth(source="docker", name="nas")])
    village.record(signals)
    village.open_show("tape", lambda message: None)
    taken = village.snapshot()
    sky = next(cue for cue in taken.cues if cue.kind == "sky")
    still = sky.keys[0].model_copy(update={"mist": mist, "drizzle": drizzle})
    return taken.model_copy(update={"cues": [sky.model_copy(update={"keys": [still, still]})]})


@contextmanager
def viewer(browser, folder, scenes, **options):
    """A page on a tape that has one scene to each minute."""
    write_site(folder)
    chunks = [[snapshot(minute * CHUNK_SECONDS, **scene)] for minute, scene in enumerate(scenes)]
    write_tape(chunks, folder / "tape")
    size = {"width": WIDTH, "height": HEIGHT}
    with file_server(folder) as url, browser.new_context(viewport=size, **options) as context:
        page, complaints = context.new_page(), []
        page.on("console", lambda line: line.type == "error" and complaints.append(line.text))
        open_island(page, f"{url}/?debug")
        yield page
        assert [line for line in complaints if "THREE" in line] == []


@pytest.fixture(scope="module")
def still_page(browser, tmp_path_factory):
    """With motion reduced, two pictures differ only where their facts do."""
    folder = tmp_path_factory.mktemp("scenes")
    with viewer(browser, folder, SCENES.values(), reduced_motion="reduce") as page:
        yield page


def go_to(page, scene):
    page.evaluate("time => village.seek(time)", list(SCENES).index(scene) * CHUNK_SECONDS)


def picture(page, lens, scene=None):
    if scene:
        go_to(page, scene)
    page.evaluate("lens => (village.look(...lens), village.draw())", lens)
    wait_until(page, "village.ready || village.draw()")
    address = "() => (village.draw(), document.querySelector('#theatre canvas').toDataURL())"
    png = b64decode(page.evaluate(address).split(",")[1])
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGB"), int)


def changed(first, second):
    return np.abs(first - second).max(axis=-1) > 24


def pink(pixels):
    red, green, blue = pixels.transpose(2, 0, 1)
    return (red > 225) & (blue > 195) & (blue - green > 55)


def test_no_traffic_gives_no_pulses_and_more_gives_more_in_the_familys_colour(still_page):
    unmeasured, silent, quiet, busy = (
        picture(still_page, CINEMA_WIRE, scene) for scene in ("nothing", "silent", "quiet", "busy")
    )
    assert not changed(unmeasured, silent).any()
    assert changed(unmeasured, busy).sum() > changed(unmeasured, quiet).sum()
    # Two equal pictures could both have pulses, so look for their colour too.
    assert not pink(unmeasured).any()
    assert pink(busy).any()


def test_the_legend_says_when_nothing_is_measured(still_page):
    legend = still_page.locator(".legend")
    go_to(still_page, "nothing")
    expect(legend.locator("summary")).to_have_text("No traffic data")
    go_to(still_page, "busy")
    expect(legend.locator("summary")).to_have_text("Traffic")
    expect(legend.get_by_text("Media")).to_be_hidden()
    legend.locator("summary").click()
    expect(legend.get_by_text("Media")).to_be_visible()


def above_the_track(percent):
    """A lens that has the load of a cart at this percentage in the middle of its picture."""
    points = np.array(island_layout().railway)
    metres = [0, *accumulate(np.linalg.norm(b - a) for a, b in pairwise(points))]
    along = np.interp(percent, [0, 100], [0.7, metres[-1] - 0.7])  # Half a cart from each end.
    x, z = (float(np.interp(along, metres, points[:, axis])) for axis in (0, 1))
    return [[x - 1, 14, z + 2], [x, 1.3, z], 24]


def glowing(pixels):
    red, green, blue = pixels.transpose(2, 0, 1)
    return (blue > 170) & (green > 170) & (blue - red > 45)


@pytest.mark.parametrize("percent", [20, 85])
def test_the_cart_stands_at_the_true_percentage(still_page, percent):
    lens = above_the_track(percent)
    load = glowing(picture(still_page, lens, f"{percent}%"))
    load &= ~glowing(picture(still_page, lens, "nothing"))
    assert load.sum() > 1000
    # One percent of the track is 12 pixels.
    assert np.linalg.norm(np.argwhere(load).mean(axis=0) - (HEIGHT / 2, WIDTH / 2)) < 12


def test_a_finished_check_leaves_the_line_clear_and_dark(still_page):
    lens = above_the_track(75)
    empty = picture(still_page, lens, "nothing")
    assert not changed(empty, picture(still_page, lens, "finished")).any()
    assert changed(empty, picture(still_page, lens, "85%")).any()


def test_mist_veils_the_pond_and_drizzle_rings_it(still_page):
    clear, mist, drizzle = (picture(still_page, POND, s) for s in ("nothing", "mist", "drizzle"))
    middle = np.s_[120:280, 220:380, 0]  # The red in blue water.
    assert (mist - clear)[middle].mean() > 15
    brighter = (drizzle - clear)[middle]
    assert (brighter > np.median(brighter) + 40).sum() > 100


def test_wires_sign_and_weather_survive_a_lost_context(still_page):
    lens = [[-26, 12, 36], [-8, 2, 6], 45]
    before = picture(still_page, lens, "everything")
    lose_context(still_page)
    restore_context(still_page)
    assert changed(before, picture(still_page, lens)).sum() < 10


def test_two_viewers_see_the_same_life_and_another_seed_gives_other_life(browser, tmp_path):
    lens = [[4, 7, 20], [2, 1, 8], 40]

    def seen(name, seed, steps):
        with viewer(browser, tmp_path / name, [{"seed": seed}]) as page:
            page.evaluate("time => village.seek(time)", 30 - steps)
            for _ in range(steps):
                page.evaluate("village.step(1).then(() => village.draw())")
            return picture(page, lens)

    first = seen("first", seed=1, steps=0)
    assert not changed(first, seen("early", seed=1, steps=2)).any()
    assert changed(first, seen("elsewhere", seed=2, steps=0)).sum() > 40
