"""Plays body cues as they come over the wire, sharing no code with the planner."""

import math
from itertools import combinations


class Replay:
    def __init__(self, snapshot):
        self.cues = {cue.id: cue for cue in snapshot.cues}

    def take(self, messages):
        for message in messages:
            if message.type == "update":
                self.add(message.cues, message.cuts)

    def add(self, cues, cuts):
        self.cues |= {cue.id: cue for cue in cues}
        for cut in cuts:
            self.cues[cut.cue] = self.cues[cut.cue].model_copy(update={"end": cut.at})

    def all_playing(self, track, time):
        self.cues = {id: c for id, c in self.cues.items() if c.end is None or c.end > time - 5}
        return [
            cue
            for cue in self.cues.values()
            if cue.track == track and cue.start <= time and (cue.end is None or time < cue.end)
        ]

    def playing(self, track, time):
        playing = self.all_playing(track, time)
        by_actor = {cue.actor: cue for cue in playing}
        assert len(by_actor) == len(playing), "one actor has two cues on a track"
        return by_actor


def position(cue, time):
    """Where the feet are on the ground plan, leaving out any hop to a seat."""
    if cue.kind == "stay":
        return cue.at[0], cue.at[2]
    steps = (time - cue.start) / cue.step
    span = min(int(steps), len(cue.points) - 3)
    share = steps - span
    weights = ((1 - share) ** 2 / 2, 0.5 + share - share**2, share**2 / 2)
    points = cue.points[span : span + 3]
    return tuple(sum(w * p[axis] for w, p in zip(weights, points, strict=True)) for axis in (0, 2))


def check_frame(bodies, time, before, ground, seconds):
    """Nobody overlaps, stands in a wall or water, or has jumped. Gives everyone's position."""
    now = {actor: position(cue, time) for actor, cue in bodies.items()}
    for actor, at in now.items():
        assert ground.room(*at) >= bodies[actor].radius, f"{actor} is in a wall at {at}"
        moved = math.dist(at, before.get(actor, at))
        assert moved <= 1.35 * seconds, f"{actor} jumped {moved} m at {time}"
    for a, b in combinations(now, 2):
        apart = math.dist(now[a], now[b])
        assert apart >= bodies[a].radius + bodies[b].radius, f"{a} and {b} overlap at {time}"
    return now
