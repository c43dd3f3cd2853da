"""A full stage for a long time, sampled ten times a second from the cues as they are sent."""

import math
from itertools import combinations

import numpy as np
import pytest

from tests.support.busy import busy_script
from tests.support.world import NOON
from village_server import limits
from village_server.clock import ScriptedClock
from village_server.stage.bodies import Bodies
from village_server.stage.performer import Performer
from village_server.stage.reservations import TICK, Crowd
from village_server.stage.routes import island_routes
from village_server.world.recording import Recording
from village_server.world.telling.storyteller import Storyteller
from village_server.world.village import Village

RATE, WINDOW = 10, 60
WALKING_STEP, RIDING_STEP = 1.35 / RATE, 6.5 / RATE
STUCK = 5.0


def positions(cue, times):
    if cue.kind == "stay":
        return np.tile(cue.at, (len(times), 1))
    steps = (times - cue.start) / cue.step
    span = np.minimum(steps.astype(int), len(cue.points) - 3)
    share, points = (steps - span)[:, None], np.array(cue.points)
    first, last = (1 - share) ** 2 / 2, share**2 / 2
    return first * points[span] + (1 - first - last) * points[span + 1] + last * points[span + 2]


class Watch:
    """Checks the bodies, a window at a time, and times each trip beside the same trip alone."""

    def __init__(self, monkeypatch):
        self.cues, self.sizes, self.trips = {}, [], []
        self.longest_hold_up = 0.0
        plan, follow = Bodies._plan, Performer.follow

        def timed_plan(bodies, body, begun, goal, tick, crowd, rests):
            points = plan(bodies, body, begun, goal, tick, crowd, rests)
            if points is not None and math.dist(begun[1], goal) > 2:
                alone = plan(bodies, body, begun, goal, tick, Crowd([], body.radius, tick), rests)
                self.trips.append(
                    (self.waited + TICK * len(points)) / (TICK * len(alone or points))
                )
            return points

        def timed_follow(performer, actor, wish, now):
            is_held_up = actor.spot is not None and actor.held_up_since is not None
            self.waited = now - actor.held_up_since if is_held_up else 0
            if self.waited > self.longest_hold_up:
                self.longest_hold_up, self.held_up = self.waited, (now, actor.body.id, wish.key)
            return follow(performer, actor, wish, now)

        monkeypatch.setattr(Bodies, "_plan", timed_plan)
        monkeypatch.setattr(Performer, "follow", timed_follow)

    def take(self, message):
        self.cues |= {cue.id: cue for cue in getattr(message, "cues", []) if cue.track == "body"}
        for cut in getattr(message, "cuts", []):
            if cut.cue in self.cues:
                self.cues[cut.cue] = self.cues[cut.cue].model_copy(update={"end": cut.at})

    def check(self, start):
        # One sample more than the window, so that no jump hides between two.
        times = start + 0.013 + np.arange(WINDOW * RATE + 1) / RATE
        self.cues = {id: c for id, c in self.cues.items() if c.end is None or c.end > start}
        paths, radii, is_aloft = {}, {}, {}
        for cue in self.cues.values():
            during = (cue.start <= times) & (times < (math.inf if cue.end is None else cue.end))
            if not during.any():
                continue
            path = paths.setdefault(cue.actor, np.full((len(times), 3), np.nan))
            assert np.isnan(path[during]).all(), f"{cue.actor} has two bodies"
            path[during], radii[cue.actor] = positions(cue, times[during]), cue.radius
            aloft = is_aloft.setdefault(cue.actor, np.zeros(len(times), bool))
            aloft[during] = cue.is_ride if cue.kind == "walk" else cue.at[1] > 4
            if cue.kind == "walk" and not cue.is_ride:
                self.check_walk(cue, path[during])
        for actor, path in paths.items():
            moved = np.linalg.norm(np.diff(path[:, [0, 2]], axis=0), axis=1)
            most = np.where(is_aloft[actor][1:] | is_aloft[actor][:-1], RIDING_STEP, WALKING_STEP)
            assert not (moved > most).any(), f"{actor} jumped after {start}"
        for a, b in combinations(paths, 2):
            apart = np.linalg.norm(paths[a] - paths[b], axis=1)
            assert not (apart < radii[a] + radii[b]).any(), f"{a} and {b} overlap after {start}"
        self.sizes.append(sum(~np.isnan(path[:, 0]) for path in paths.values()))

    def check_walk(self, cue, path):
        room = island_routes().ground.room
        assert min(room(x, z) for x, _, z in path.tolist()) >= cue.radius, f"{cue.actor} in a wall"
        samples = round(STUCK * RATE)
        headway = np.linalg.norm(path[samples:] - path[:-samples], axis=1)
        assert not (headway < 0.05).any(), f"{cue.actor} is stuck after {cue.start}"


@pytest.mark.parametrize("hours", [1, pytest.param(72, marks=pytest.mark.slow)])
def test_nobody_overlaps_trespasses_jumps_or_sticks_and_trips_are_quick(monkeypatch, hours):
    watch, clock = Watch(monkeypatch), ScriptedClock(NOON)
    village = Village(clock, seed=1, teller=Storyteller(1, clock.now()))
    recording = Recording(village, clock, busy_script(1, NOON))
    watch.take(recording.village.snapshot())
    for start in range(0, hours * 3600, WINDOW):
        for message in recording.play_until(start + WINDOW + 1):
            watch.take(message)
        watch.check(start)
    sizes, slowest = np.concatenate(watch.sizes), np.percentile(watch.trips, 95)
    print(f"\nactors: mean {sizes.mean():.1f}, most {sizes.max()}; {len(watch.trips)} trips,")
    print(f"95% under {slowest:.2f}x; longest hold-up {watch.longest_hold_up:.1f} s")
    assert sizes.max() == limits.ACTORS, "tests/support/busy.py must bring every company on at once"
    assert sizes.mean() > 35
    assert watch.longest_hold_up <= STUCK, watch.held_up
    assert slowest < 1.5
