"""A tape with a full stage: forty actors of every look, busy with tools, on the square."""

import math
import random
from typing import get_args

from tests.support.world import NOON, row
from village_server import limits
from village_server.catalogue import catalogue
from village_server.cli.demo import write_site
from village_server.clock import ScriptedClock
from village_server.signals.kinds import SourceHealth, StorageReport, Traffic
from village_server.sources.docker.readings import Row
from village_server.sources.docker.tracker import Tracker
from village_server.stage.bodies import Bodies, Body
from village_server.stage.book import Book
from village_server.stage.cues import Look
from village_server.stage.routes import island_routes
from village_server.stream.tape import write_tape
from village_server.world.village import Village

WITH_TOOLS = ["sort", "hammer", "tick", "fish", "stamp", "type"]
STATUSES = ["Up 2 days"] * 40 + ["Up 1 hour (unhealthy)", "Exited (1) 1 hour ago"]


def server_of(containers, rng):
    """Two batches for a server whose containers are three quarters known images."""
    images = [name for name in catalogue().entries if "*" not in name] + ["nginx"] * 90
    rows = [
        row(f"box{number}", rng.choice(images) if number % 4 else "odd", rng.choice(STATUSES))
        for number in range(containers)
    ]
    tracker = Tracker("nas")
    tracker.take_list(map(Row.model_validate, rows), NOON)
    traffic = [
        Traffic(host="nas", name=f"box{n}", rate=1e5, valid_for=999) for n in range(containers)
    ]
    parity = [StorageReport(name="array", running=True, percent=63.0)] if containers else []
    return [*tracker.news(), SourceHealth(source="docker", name="nas"), *parity], traffic


def crowd_cues(rng):
    routes, book, looks = island_routes(), Book(), get_args(Look)
    bodies = Bodies(routes, book)
    spots = sorted(routes.layout.spots, key=lambda spot: math.hypot(*spot.at))
    for number, spot in enumerate(spots[: limits.ACTORS]):
        body = Body(f"extra {number}", looks[number % len(looks)], 0.35, 1)
        bodies.place(body, spot, rng.choice(WITH_TOOLS), 0)
        if number % 4 == 3:
            bodies.send(body, spots[limits.ACTORS + number // 4], "idle", 0)
    return [cue.model_copy(update={"id": cue.id + 1000}) for cue in book.unfinished(0)]


def write_crowded_site(folder, containers, start=NOON, crowd=True):
    """The calendar races, so that nearly every step redraws the shadows too."""
    rng, village = random.Random(containers), Village(ScriptedClock(start, 96), seed=1)
    for batch in server_of(containers, rng):
        village.record(batch)
    village.open_show("tape", lambda message: None)
    snapshot = village.snapshot()
    if crowd:
        sky = [cue for cue in snapshot.cues if cue.kind == "sky"]
        snapshot = snapshot.model_copy(update={"cues": sky + crowd_cues(rng)})
    write_site(folder)
    write_tape([[snapshot]], folder / "tape")
