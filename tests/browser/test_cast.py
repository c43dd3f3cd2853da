"""Which figures the island shows: felt models where it can, code-built toys otherwise."""

import json
import re
from pathlib import Path

from tests.support.browser import open_island, wait_until

MANIFEST = json.loads((Path(__file__).parents[2] / "assets/cast/manifest.json").read_text())
CAST_FILE = re.compile(rf"/({'|'.join([*MANIFEST['models'], 'clips', 'tools'])})-[\w-]+\.glb$")

# three.js announces each scene to its developer tools, which lets a test look inside.
WATCH_SCENES = """
    window.scenes = [];
    window.__THREE_DEVTOOLS__ = new EventTarget();
    __THREE_DEVTOOLS__.addEventListener("observe", ({detail}) => {
        if (detail.isScene) scenes.push(detail);
    });
"""
FIGURES = """() => scenes.flatMap((scene) => scene.getObjectsByProperty("isSkinnedMesh", true))
    .filter((mesh) => mesh.visible && mesh.parent.visible)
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
    wait_until(page, "village.ready")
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
    page.route("**/nora-*.glb", lambda route: route.fulfill(status=404))
    page.route("**/kai-*.glb", lambda route: route.fulfill(body=b"glTF, cut short"))
    page.route("**/pip-*.glb", lambda route: route.abort())
    _, drawn = visit(page, f"{demo_url}?debug")
    assert {actor for actor, felt in drawn.items() if not felt} == {"nora", "kai", "pip"}


def test_without_the_clips_everyone_stays_code_built(page, demo_url):
    page.route("**/clips-*.glb", lambda route: route.abort())
    requested, drawn = visit(page, f"{demo_url}?debug")
    assert "clips" in requested
    assert not any(drawn.values())
