"""Which figures the island shows: felt models where it can, code-built toys otherwise."""

import io
import json
import re
from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageStat

from tests.support.browser import file_server, open_island, wait_until
from tools.strips import MORNING
from village_server.cli.demo import write_site
from village_server.clock import ScriptedClock
from village_server.stream.tape import write_tape
from village_server.world.demo import recorded_demo

MANIFEST = json.loads((Path(__file__).parents[2] / "assets/cast/manifest.json").read_text())
CAST_FILE = re.compile(rf"/({'|'.join([*MANIFEST['models'], 'clips', 'tools'])})-[\w-]+\.glb\.bin$")

# three.js announces each scene to its developer tools, which lets a test look inside.
WATCH_SCENES = """
    window.scenes = [];
    window.__THREE_DEVTOOLS__ = new EventTarget();
    __THREE_DEVTOOLS__.addEventListener("observe", ({detail}) => {
        if (detail.isScene) scenes.push(detail);
    });
"""
FIGURES = """() => scenes.flatMap((scene) => scene.getObjectsByProperty("isSkinnedMesh", true))
    .map(({name, parent: {position}}) => ({
        felt: name.startsWith("felt ") ? name.slice(5) : null, x: position.x, z: position.z,
    }))"""


def visit(page, url):
    """Returns the cast files that were asked for, and who is drawn as which felt look."""
    requested = []
    page.add_init_script(WATCH_SCENES)
    page.on("request", lambda request: requested.extend(CAST_FILE.findall(request.url)))
    open_island(page, url)
    page.evaluate("village.step(0)")
    wait_until(page, "(village.draw(), village.ready)")  # Only a frame notices a late arrival.
    figures, drawn = page.evaluate(FIGURES), {}
    for actor in page.evaluate("village.actors()"):
        (figure,) = [
            f for f in figures if abs(f["x"] - actor["x"]) + abs(f["z"] - actor["z"]) < 0.02
        ]
        drawn[actor["id"]] = figure["felt"]
    assert len(drawn) >= 5
    return requested, drawn


def test_the_simple_tier_requests_no_cast_model(page, demo_url):
    requested, drawn = visit(page, f"{demo_url}?debug&quality=simple")
    assert requested == []
    assert not any(drawn.values())


def test_the_default_tier_dresses_everyone_and_fetches_each_file_once(page, demo_url):
    requested, drawn = visit(page, f"{demo_url}?debug")
    assert all(drawn.values())
    assert {"clips", "tools", "nora"} <= set(requested)
    assert len(requested) == len(set(requested))


def test_a_model_that_fails_to_load_leaves_the_code_built_animal(page, demo_url):
    page.route("**/nora-*.glb.bin", lambda route: route.fulfill(status=404))
    page.route("**/kai-*.glb.bin", lambda route: route.fulfill(body=b"glTF, cut short"))
    page.route("**/pip-*.glb.bin", lambda route: route.abort())
    _, drawn = visit(page, f"{demo_url}?debug")
    assert {actor for actor, felt in drawn.items() if not felt} == {"nora", "kai", "pip"}


def test_without_the_clips_everyone_stays_code_built(page, demo_url):
    page.route("**/clips-*.glb.bin", lambda route: route.abort())
    requested, drawn = visit(page, f"{demo_url}?debug")
    assert "clips" in requested
    assert not any(drawn.values())


@pytest.mark.parametrize("metres", [3, 9], ids=["near", "far"])
def test_a_felt_toy_is_really_drawn_on_the_island(new_page, tmp_path, metres):
    """It is there just before its countdown ends, and gone once the dust has settled."""
    write_site(tmp_path)
    write_tape(recorded_demo(1, ScriptedClock(MORNING), "countdown").chunks(1), tmp_path / "tape")
    page, pictures = new_page(viewport={"width": 480, "height": 360}), []
    side = 140 / metres
    middle = {"x": 240 - side / 2, "y": 180 - side / 4, "width": side, "height": side}
    with file_server(tmp_path) as url:
        open_island(page, f"{url}/?debug")
        page.evaluate("document.querySelector('.tags').hidden = true")
        for time in (45, 56):
            page.evaluate("time => village.seek(time)", time)
            page.evaluate("span => village.frame('worker:wind-the-clock', span)", metres)
            wait_until(page, "(village.draw(), village.ready)")
            pictures.append(Image.open(io.BytesIO(page.screenshot(clip=middle))).convert("RGB"))
    assert max(ImageStat.Stat(ImageChops.difference(*pictures)).mean) > 30
