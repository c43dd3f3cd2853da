"""The film unit of one show. It exists only while somebody is in stalker mode."""

import math
import random

import numpy as np

from director import shots
from director.director import DECIDE_EVERY, Director
from director.scene import Scene
from village_server.clock import Now
from village_server.stage.stage import Stage
from village_server.stream.shots import Candidate, Notice, Shot
from village_server.world.filming.lookout import Lookout
from village_server.world.filming.scenery import island_space
from village_server.world.filming.starring import starring
from village_server.world.setting import Setting
from village_server.world.telling.talker import Talker

TIME_TO_PLAN = 0.03
FIRST_BENCH_AFTER, ASKS_EVERY = 2.0, 15.0
BENCH_RESTS, SHOWCASED_BENCH_RESTS = 120.0, 5.0
# Decimal places of each column of a key. A thousandth of a radian is about a pixel.
PLACES = 10.0 ** np.array([3, 3, 3, 3, 4, 4, 2, 3, 3, 2, 1, 2])


class FilmUnit:
    def __init__(self, stage: Stage, chatter: Talker | None, setting: Setting, now: Now) -> None:
        self.next_wake = now.stage
        self.shots: list[Shot] = []  # The latest, and the one that plays until it starts.
        self._stage, self._chatter = stage, chatter
        self._lookout, self._star = Lookout(stage), setting.star
        self._director = Director(
            island_space(), random.Random(f"{setting.seed} camera"), now.stage
        )
        self._bench_at = now.stage + FIRST_BENCH_AFTER
        self._bench_rests = SHOWCASED_BENCH_RESTS if "bench" in setting.showcase else BENCH_RESTS
        stage.film(self._is_on_the_talk)

    def close(self) -> None:
        self._stage.film(None)

    def advance(self, now: Now, has_news: bool) -> list[Shot]:
        """News does not wait for the next beat, but only for the walks that it sets off."""
        if has_news:
            self.next_wake = min(self.next_wake, round(now.stage + TIME_TO_PLAN, 3))
        if now.stage < self.next_wake:
            return []
        self.next_wake = round(now.stage + DECIDE_EVERY, 3)
        scene = self._lookout.scene(now.stage)
        self._see_to_bench(scene, now.stage)
        shot = self._director.decide(starring(scene, self._star), now.stage)
        if shot is None:
            return []
        sent = _on_the_wire(shot, self._thought(shot, now))
        playing = [each for each in self.shots if each.keys[0][0] <= now.stage]
        self.shots = [*playing[-1:], sent]
        return [sent]

    def _see_to_bench(self, scene: Scene, now: float) -> None:
        """Keep asking until two friends are free, and then leave the story alone for a while."""
        talk = self._stage.talk
        set_pieces = (event for event in scene.events if event.kind in ("order", "release"))
        taken_until = max((event.end for event in set_pieces), default=now)
        if talk.is_on and talk.step:
            if now < talk.gathered_at() < taken_until:
                talk.call_off()  # They would only sit and wait for the camera.
            self._bench_at = now + (self._bench_rests if talk.line else ASKS_EVERY)
        elif self._chatter is not None and now >= max(self._bench_at, taken_until):
            self._bench_at = now + ASKS_EVERY
            self._chatter.ask_for_bench()

    def _is_on_the_talk(self, now: float) -> bool:
        shot = self._director.shot
        return shot is not None and shot.kind in ("bench", "reveal") and now >= shot.settles

    def _thought(self, shot: shots.Shot, now: Now) -> str:
        if self._chatter is None or shot.subject is None:
            return ""
        return self._chatter.thought_of(shot.subject, shot.kind == "sleep", now)


def _on_the_wire(shot: shots.Shot, thought: str) -> Shot:
    notice = shot.notice and Notice(at=math.ceil(shot.notice.at * 100) / 100, hops=shot.notice.hops)
    return Shot(
        id=shot.id,
        kind=shot.kind,
        subject=shot.subject,
        move=shot.move,
        settles=round(shot.settles, 3),
        keys=(np.round(shot.keys * PLACES) / PLACES).tolist(),
        thought=thought,
        notice=notice,
        candidates=[
            Candidate(kind=kind, subject=subject, score=round(score, 1))
            for kind, subject, score in shot.candidates
        ],
    )
