"""Props, effects and shadows, judged by the pixels that they put on the screen."""

from contextlib import contextmanager
from typing import get_args

import numpy as np
import pytest

from tests.browser.test_scenery import HEIGHT, WIDTH, changed, picture, snapshot
from tests.support.browser import (
    COUNT_LINKS,
    file_server,
    lose_context,
    open_island,
    restore_context,
)
from village_server.cli.demo import write_site
from village_server.stage.cues import Effect, EffectName, Stay, Strain
from village_server.stream.tape import CHUNK_SECONDS, write_tape

SQUARE = [[-1.2, 2.6, 8.4], [-1, 1.2, 3.4], 45]
WORKSHOP = [[-12, 8, 6], [-23, 6, -1], 45]
ROOF = [[-19, 12, 12], [-23.6, 4.2, 0.4], 14]
TOY = (-1, 0, 3.4)
DRAWN = [name for name in get_args(EffectName) if name != "countdown"]
# One to each minute of the tape.
SCENES = ["robot", "strain", *DRAWN]


def scene(name):
    """An effect is heard of a second after its start, half way through."""
    start = SCENES.index(name) * CHUNK_SECONDS
    empty = snapshot(start)
    span = {"actor": "robot", "issued": start, "start": start, "end": start + 2}
    body = {"look": "investigator", "radius": 0.35, "place": "square", "activity": "idle"}
    stance = {"at": TOY, "heading": 0, "facing": 0, "seat": None, "hop_from": None, "step": 0.4}
    turning = {"faces_viewer": False, "faced_viewer": False}
    cues = [Stay(id=1000, **span, **body, **stance, **turning)]
    late = []
    if name == "strain":
        cues.append(Strain(id=1001, **span, percent=95, shakes=True))
    if name in DRAWN:
        at = (-4.65, 1.2, -5.7) if name == "plan" else (-2, 1, 4)
        effect = Effect(id=1001, **span, name=name, at=at, to=(0, 0.5, 4), beats=[1.5])
        late = [snapshot(start + 1).model_copy(update={"cues": [*empty.cues, *cues, effect]})]
    return [empty.model_copy(update={"cues": empty.cues + cues}), *late]


@contextmanager
def viewer(browser, folder, quality, **options):
    write_site(folder)
    write_tape(map(scene, SCENES), folder / "tape")
    size = {"width": WIDTH, "height": HEIGHT}
    with file_server(folder) as url, browser.new_context(viewport=size, **options) as context:
        page, complaints = context.new_page(), []
        page.on("console", lambda line: line.type == "error" and complaints.append(line.text))
        open_island(page, f"{url}/?debug&quality={quality}")
        yield page
        assert [line for line in complaints if "THREE" in line] == []


@pytest.fixture(scope="module", params=["simple", "low"])
def still_page(browser, tmp_path_factory, request):
    """With motion reduced, the island is the same in every picture."""
    folder = tmp_path_factory.mktemp("props")
    with viewer(browser, folder, request.param, reduced_motion="reduce") as page:
        yield page


def during(page, name, lens=SQUARE, seconds=1.0):
    page.evaluate("time => village.seek(time)", SCENES.index(name) * CHUNK_SECONDS + seconds)
    return picture(page, lens)


def without_and_with(page, name):
    """Either side of the moment at which the effect arrives, so that the robot has not moved."""
    return [during(page, name, seconds=seconds) for seconds in (0.9999, 1)]


def test_every_effect_shows_with_no_new_shader_and_two_more_calls_at_most(still_page):
    during(still_page, "robot")
    calls = still_page.evaluate("village.stats().drawCalls")
    still_page.evaluate(COUNT_LINKS)
    for name in DRAWN:
        assert changed(*without_and_with(still_page, name)).sum() > 100, name
        assert still_page.evaluate("village.stats().drawCalls") <= calls + 2
    assert still_page.evaluate("linked") == 0


def test_the_mist_is_never_grey(still_page):
    clear, misty = without_and_with(still_page, "mist")
    red, _, blue = misty[np.abs(misty - clear).max(axis=-1) > 60].mean(axis=0)
    assert red - blue > 25


def test_props_survive_a_lost_context(still_page):
    before = during(still_page, "received")
    lose_context(still_page)
    restore_context(still_page)
    assert changed(before, picture(still_page, SQUARE)).sum() < 10


def test_under_reduced_motion_the_workshop_smokes_and_nothing_on_it_moves(still_page):
    strained = during(still_page, "strain", WORKSHOP)
    assert changed(strained, during(still_page, "robot", WORKSHOP)).sum() > 1000
    assert not changed(strained, during(still_page, "strain", WORKSHOP, 1.1)).any()


@pytest.mark.parametrize("quality", ["simple", "low"])
def test_the_roof_shakes_only_under_strain(browser, tmp_path, quality):
    with viewer(browser, tmp_path, quality) as page:
        calm, strained = (
            changed(during(page, name, ROOF), during(page, name, ROOF, 1.1)).mean()
            for name in ("robot", "strain")
        )
    assert strained > 0.02 > calm
