"""The camera's figures. To tune, use other seeds: `python -m tests.benchmarks.camera SEED...`."""

import math
import random
import statistics
import sys
import tempfile
import time
from collections import Counter
from itertools import pairwise
from pathlib import Path

from director.director import DECIDE_EVERY, Director
from director.scene import Event
from tests.benchmarks.page import FRAMES, WITHOUT_DRAWING
from tests.benchmarks.stage import HOUR, simulated
from tests.support import film
from tests.support.browser import chromium, file_server, open_island
from tests.support.busy import busy_script
from tests.support.world import NOON
from village_server.cli.demo import write_site
from village_server.clock import ScriptedClock
from village_server.stream.tape import write_tape
from village_server.world.filming.lookout import Lookout
from village_server.world.filming.scenery import island_space
from village_server.world.recording import Recording
from village_server.world.telling.storyteller import Storyteller
from village_server.world.village import Village

JUDGED_SEEDS = (301, 302, 303, 304, 305)
MINUTES = 60
KNOWN_AHEAD = ("reveal", "secret")
EVENTS = 50


def percentile(values, share):
    return sorted(values)[math.ceil(share * len(values)) - 1]


def decisions(folder):
    """A full stage for ten minutes, with its events made up to fifty."""
    clock = ScriptedClock(NOON)
    recording = Recording(Village(clock, 7), clock, busy_script(7, NOON))
    recording.play_until(300)
    lookout = Lookout(recording.village._show._stage)
    director = Director(island_space(), random.Random(7), clock.stage)
    times = {True: [], False: []}
    while clock.stage < 900:
        recording.play_until(clock.stage + DECIDE_EVERY)
        scene = lookout.scene(clock.stage)
        actors = [id for id, body in scene.bodies.items() if body.is_solid]
        extra = range(EVENTS - len(scene.events))
        more = [Event(f"extra {n}", "pastime", actors[n % len(actors)], 0) for n in extra]
        scene = scene._replace(events=[*scene.events, *more])
        began = time.thread_time()
        shot = director.decide(scene, clock.stage)
        times[shot is not None].append(1000 * (time.thread_time() - began))
    every = [*times[True], *times[False]]
    yield "A decision, median", statistics.median(every), "ms", 2
    yield "A decision, p99", percentile(every, 0.99), "ms", 2
    yield "One that plans a shot, median", statistics.median(times[True]), "ms", 2
    yield "One that plans a shot, p95", percentile(times[True], 0.95), "ms", None


def filmed(folder):
    """What stalker mode costs on a full stage."""
    clock = ScriptedClock(NOON)
    village = Village(clock, 7, teller=Storyteller(7, clock.now()))
    village.count_stalkers(1)
    recording = Recording(village, clock, busy_script(7, NOON))
    write_site(folder)
    write_tape(recording.chunks(6), folder / "tape")
    seconds, size = simulated(recording, HOUR)
    yield "Full stage, filmed", 100 * seconds / (HOUR - 360), "% of a core", 3
    yield "Its stream to a viewer", size / (HOUR - 360) / 1000, "kB/s", 2
    with file_server(folder) as url, chromium() as browser:
        page = browser.new_page(viewport=film.SCREENS["landscape"])
        open_island(page, f"{url}/?debug&camera=stalker&t=300")
        page.evaluate(WITHOUT_DRAWING)
        yield "Script a frame, mean", statistics.mean(page.evaluate(FRAMES, 2400)), "ms", 2


def watch_all(folder, seeds, minutes):
    write_site(folder)
    seen = {screen: [] for screen in film.SCREENS}
    with file_server(folder) as url, chromium() as browser:
        for seed in seeds:
            messages = film.record(folder, seed, minutes)
            for screen, size in film.SCREENS.items():
                page = browser.new_page(viewport=size)
                open_island(page, f"{url}/?debug&camera=stalker")
                page.evaluate("document.getElementById('ui').hidden = true")
                seen[screen].append(film.watch(page, messages, 60 * minutes))
                page.close()
    return seen


def figures(hours, minutes):
    def every(name):
        return [item for hour in hours for item in hour[name]]

    def frames(name):
        return sum(hour["frames"][name] for hour in hours)

    counted = [sum(event["what"] != "secret" for event in hour["events"]) for hour in hours]
    yield "fewest important events an hour", min(counted) * 60 / minutes, "", None
    yield "short of 60 an hour", max(0, 60 - min(counted) * 60 / minutes), "", 0
    groups = {"all": [e for e in every("events") if e["what"] != "secret"]}
    groups["unforeseen"] = [e for e in every("events") if e["what"] not in KNOWN_AHEAD]
    groups |= {what: [e for e in every("events") if e["what"] == what] for what in KNOWN_AHEAD}
    for name, events in groups.items():
        if delays := film.delays(events):
            yield f"{name} ({len(delays)}), median", statistics.median(delays), "s", 1.2
            yield f"{name}, p95", percentile(delays, 0.95), "s", 2.5
            yield f"{name}, never framed", 100 * delays.count(math.inf) / len(delays), "%", 5
    yield "held frames not clear", 100 * (1 - frames("good") / frames("held")), "%", 2
    yield "frames held on a view", 100 * frames("views") / frames("all"), "%", None
    yield "held frames from behind", 100 * frames("behind") / frames("held"), "%", None
    yield "frames above 2.5 m", 100 * frames("high") / frames("all"), "%", None
    yield "frames held above 2.5 m", 100 * frames("heldHigh") / frames("all"), "%", None
    touches = sum(fault["what"] == "touch" for fault in every("faults"))
    yield "frames in or against anything", touches, f"of {frames('all')}", 0
    hold = statistics.median(shot["held"] for hour in hours for shot in hour["shots"][:-1])
    yield "median hold", hold, "s", 8
    yield "median hold, short of 5 s", max(0, 5 - hold), "s", 0
    yield "holds cut short for less", sum(len(film.cut_short(h["shots"])) for h in hours), "", 0
    cuts = 100 * statistics.mean(shot["isCut"] for shot in every("shots"))
    yield f"cuts among {len(every('shots'))} moves", cuts, "%", 33.3
    gaps = [b["time"] - a["time"] for hour in hours for a, b in pairwise(hour["notices"])]
    yield f"least gap among {len(every('notices'))} notices", min(gaps, default=0), "s", None
    yield "notices within 40 s", sum(gap < 40 for gap in gaps), "", 0
    yield "notices at work", sum(notice["isAtWork"] for notice in every("notices")), "", 0


def camera(folder):
    for screen, hours in watch_all(folder, JUDGED_SEEDS, MINUTES).items():
        for what, *rest in figures(hours, MINUTES):
            yield f"{screen}: {what}", *rest


def tune(seeds):
    if set(seeds) & set(JUDGED_SEEDS):
        sys.exit("Those seeds are kept for judging.")
    with tempfile.TemporaryDirectory() as folder:
        for screen, hours in watch_all(Path(folder), seeds, MINUTES).items():
            for what, value, unit, _ in figures(hours, MINUTES):
                print(f"{screen}: {what:<36}{value:8.2f} {unit}")
            for seed, hour in zip(seeds, hours, strict=True):
                faults = Counter((f["what"], f["by"], f["kind"]) for f in hour["faults"])
                print(seed, "faults", faults.most_common(25))
                print(seed, "touches", [f for f in hour["faults"] if f["what"] == "touch"][:15])
                print(seed, "late", [e for e in hour["events"] if film.delays([e])[0] > 2])
                print(seed, "cut short", film.cut_short(hour["shots"]))


if __name__ == "__main__":
    tune([int(seed) for seed in sys.argv[1:]])
