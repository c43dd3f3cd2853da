"""The player on tapes: cuts, delay, seeking and joining."""

import json
import math
import random
from itertools import combinations, pairwise

import jsonschema
import pytest

from tests.support.browser import file_server, open_island, wait_until
from tests.support.export import unpacked
from tests.support.motion import Replay, position
from tests.support.processes import ROOT
from tests.support.world import NOON
from village_server.cli.demo import write_site
from village_server.clock import ScriptedClock
from village_server.signals.kinds import Assignments, JobRemoved, RunStarted
from village_server.stage.ground import from_box
from village_server.stage.layout import island_layout
from village_server.stage.parts.residents import RESIDENTS
from village_server.stream.tape import write_tape
from village_server.world.recording import Recording
from village_server.world.village import Village

SIMPLE = "?debug&quality=simple"
BRIDGE = next(deck for deck in island_layout().decks if deck.id == "bridge")
FILM = """async ([frames, seconds]) => {
    const film = [];
    for (let frame = 0; frame < frames; frame++) {
        await village.step(seconds);
        film.push(village.actors());
    }
    return film;
}"""


def places(actors):
    return {actor["id"]: (actor["x"], actor["z"]) for actor in actors}


def assert_same(actors, others):
    a, b = places(actors), places(others)
    assert a.keys() == b.keys()
    assert max(math.dist(a[id], b[id]) for id in a) < 0.01


def record_bridge_scene():
    """Robots queue over the bridge, Linda comes the other way, and is called back midway."""
    clock = ScriptedClock(NOON)
    village = Village(clock, seed=1)
    village.record([Assignments(residents=[("errand", "linda")]), RunStarted(name="errand")])
    recording = Recording(village, clock, iter(()))
    messages = [village.snapshot()]
    replay = Replay(messages[0])

    def play(seconds):
        played = recording.play_until(round(clock.stage + seconds, 3))
        messages.extend(played)
        replay.take(played)

    def from_bridge(actor):
        cue = replay.playing("body", clock.stage).get(actor)
        return from_box(BRIDGE, *position(cue, clock.stage)) if cue else math.inf

    village.record([RunStarted(name=f"lights {number}") for number in range(3)])
    while from_bridge("worker:lights 0") > 3.5:
        play(0.1)
    village.record([JobRemoved(name="errand")])
    while from_bridge("linda") > -0.6:
        play(0.037)
        assert clock.stage < 55
    interrupted = clock.stage
    company = min(from_bridge(f"worker:lights {number}") for number in range(3))
    village.record([RunStarted(name="errand")])
    play(59.9 - clock.stage)
    assert company < 0, "the scene needs someone else on the bridge"
    return messages, interrupted


def film_with_delay(page, folder, delay):
    messages, interrupted = record_bridge_scene()
    late = [
        message.model_copy(
            update={"now": message.now.model_copy(update={"stage": message.now.stage + delay})}
        )
        for message in messages[1:]
    ]
    write_site(folder)
    write_tape([[messages[0], *late]], folder / "tape")
    with file_server(folder) as url:
        open_island(page, f"{url}/{SIMPLE}")
        page.evaluate("time => village.seek(time)", interrupted - 2)
        return page.evaluate(FILM, [600, 1 / 60])


def steps_of(film):
    """Each actor's movement from frame to frame."""
    tracks = {id: [places(frame)[id] for frame in film] for id in places(film[0])}
    return {id: [(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(at)] for id, at in tracks.items()}


def test_a_walker_interrupted_on_the_bridge_neither_jumps_nor_overlaps_with_delay(page, tmp_path):
    film = film_with_delay(page, tmp_path, delay=0.2)
    linda = steps_of(film)["linda"]
    assert linda[110][0] < 0 < max(step[0] for step in linda[120:]), (
        "she goes west, then turns back"
    )
    assert max(math.hypot(*step) for step in linda) * 60 < 1.1
    assert max(math.dist(a, b) for a, b in pairwise(linda)) * 60**2 < 4  # Nor does her speed jump.
    for frame in film:
        for a, b in combinations(frame, 2):
            assert math.dist((a["x"], a["z"]), (b["x"], b["z"])) >= a["radius"] + b["radius"]


def test_the_same_measure_does_see_a_cut_that_comes_too_late(page, tmp_path):
    linda = steps_of(film_with_delay(page, tmp_path, delay=1.5))["linda"]
    assert max(math.hypot(*step) for step in linda) * 60 > 5


def test_playing_through_seeking_and_joining_midway_agree(new_page, demo_url):
    page = new_page()
    open_island(page, demo_url + SIMPLE)
    page.evaluate("village.seek(0)")
    film = dict(enumerate(page.evaluate(FILM, [1200, 0.25]), start=1))
    assert sum(actor["activity"] == "walk" for frame in film.values() for actor in frame) > 1000

    for frame in [240, 241, 480, *random.Random(1).sample(sorted(film), 40)]:
        page.evaluate("time => village.seek(time)", frame / 4)
        assert_same(page.evaluate("village.actors()"), film[frame])

    joiner = new_page()
    open_island(joiner, f"{demo_url}{SIMPLE}&t=200")
    joiner.evaluate("village.step(0)")
    joiner.evaluate("village.step(290 - village.time())")
    assert_same(joiner.evaluate("village.actors()"), film[290 * 4])


def test_a_tape_plays_by_itself_and_goes_round(page, demo_url):
    open_island(page, f"{demo_url}{SIMPLE}&t=897")
    wait_until(page, "village.time() > 1 && village.time() < 100")
    assert len(page.evaluate("village.actors()")) >= len(RESIDENTS)


def test_two_live_viewers_who_join_at_different_times_see_the_same(new_page, server):
    early, late = new_page(), new_page()
    open_island(early, f"{server.url}/{SIMPLE}#key={server.key}")
    server.send(*({"kind": "run_started", "name": name} for name in ("backup", "dns", "lights")))
    wait_until(early, f"village.actors().length === {len(RESIDENTS) + 1}")
    open_island(late, f"{server.url}/{SIMPLE}#key={server.key}")
    moment = late.evaluate("village.time()") + 0.1
    wait_until(early, f"village.time() > {moment}")
    seen = [page.evaluate("time => village.actors(time)", moment) for page in (early, late)]
    assert "walk" in {actor["activity"] for actor in seen[0]}
    assert_same(*seen)


@pytest.mark.parametrize("chunk", [0, 7])
def test_a_chunk_opens_with_a_snapshot_and_fits_the_published_schema(demo_folder, chunk):
    messages = unpacked(demo_folder / f"sub/path/tape/{chunk}.bin")
    jsonschema.validate(messages, json.loads((ROOT / "docs/schemas/tape-chunk.json").read_text()))
    now = messages[0]["now"]
    assert (messages[0]["type"], now["stage"]) == ("snapshot", 60 * chunk)
    assert now["calendar"] - now["wall"] == 95 * now["stage"]
