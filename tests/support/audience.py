"""A village on a scripted clock, seen only through its cues."""

from tests.support.motion import Replay
from tests.support.world import NOON
from village_server.clock import ScriptedClock
from village_server.stage.cast import the_cast
from village_server.world.recording import Recording
from village_server.world.village import Village

WORK = {character.work for character in the_cast().cast.values()}


class Audience:
    def __init__(self, *before, start=NOON):
        self.clock = ScriptedClock(start)
        self.village = Village(self.clock, seed=1)
        self.village.record(before)
        self.recording = Recording(self.village, self.clock, iter(()))
        self.replay = Replay(self.village.snapshot())

    def send(self, *signals):
        self.village.record(signals)
        self.wait(0)

    def wait(self, seconds):
        self.replay.take(self.recording.play_until(round(self.clock.stage + seconds, 3)))

    def on(self, track):
        return self.replay.playing(track, self.clock.stage)

    def activity(self, actor):
        return self.on("body")[actor].activity

    def badges(self):
        return {actor: cue for actor, cue in self.on("prop").items() if cue.kind == "badge"}

    def effects(self):
        return {cue.name for cue in self.replay.all_playing("effect", self.clock.stage)}

    def follow(self, actor, seconds):
        """Each thing that an actor does in that time, with the effects that are then playing."""
        seen = []
        for _ in range(round(seconds / 0.2)):
            self.wait(0.2)
            body = self.on("body").get(actor)
            doing = body and body.activity, *sorted(self.effects() - {"float", "boule"})
            if seen[-1:] != [doing]:
                seen.append(doing)
        return seen
