import random
from types import SimpleNamespace

import pytest

from tests.support.motion import Replay, check_frame
from village_server import limits
from village_server.stage.bodies import LEAD, Bodies, Body
from village_server.stage.book import Book
from village_server.stage.routes import island_routes


@pytest.mark.parametrize("seed", [1, 2])
def test_a_full_stage_that_keeps_changing_its_mind_never_overlaps_or_jumps(seed):
    routes, book, rng = island_routes(), Book(), random.Random(seed)
    bodies, replay = Bodies(routes, book), Replay(SimpleNamespace(cues=[]))
    cast = [Body(str(n), "nora", 0.35, rng.uniform(0.8, 1.3)) for n in range(limits.ACTORS)]
    # Only one conversation is held at a time, so its spots are never crowded like this.
    spots = [spot for spot in routes.layout.spots if spot.use != "talk"]
    claims = dict(zip(cast, rng.sample(spots, len(cast)), strict=True))
    for body, spot in claims.items():
        bodies.place(body, spot, "idle", 0)
    replay.add(*book.take_news())

    positions, planned, refused = {}, 0, 0
    for frame in range(2400):
        now = frame / 10
        if frame % 7 == 0:  # Often enough that most walks are interrupted.
            body = rng.choice(cast)
            spot = rng.choice([s for s in spots if s not in claims.values()])
            if bodies.send(body, spot, "idle", now):
                claims[body], planned = spot, planned + 1
            else:
                refused += 1
            cues, cuts = book.take_news()
            assert all(cue.start >= now + LEAD - 1e-9 for cue in cues)
            assert all(cut.at >= now + LEAD - 1e-9 for cut in cuts)
            replay.add(cues, cuts)
        playing = replay.playing("body", now)
        assert len(playing) == len(cast)
        positions = check_frame(playing, now, positions, routes.ground, 0.1)
    assert refused < planned / 10
