"""Where and how those in a conversation stand."""

import math
from collections.abc import Sequence
from functools import partial

from village_server.stage.backstage import Backstage
from village_server.stage.cues import Activity
from village_server.stage.layout import Spot
from village_server.stage.performer import Actor
from village_server.stage.steps import Step, Steps, Wish
from village_server.story.terms import Venue
from village_server.vocabulary import Resident

TALK = "talk"
SAME_BENCH = 1.2


class Huddle:
    def __init__(self, backstage: Backstage) -> None:
        self._backstage = backstage
        self.spots: dict[Resident, Spot] = {}
        self._speaking: str | None = None
        self._has_begun = False

    def gather(self, residents: Sequence[Resident], venue: Venue) -> None:
        spots = self._backstage.spots
        chosen = self._bench(residents) if venue == "bench" else None
        chosen = chosen or self._standing(len(residents), "square" if venue == "bench" else venue)
        self.spots = dict(zip(residents, chosen, strict=False))
        self._speaking, self._has_begun = None, False
        for resident, spot in self.spots.items():
            if spots.is_free(resident, spot):
                spots.claim(resident, spot)
        self._backstage.stir(*self.spots)

    def _standing(self, count: int, place: str) -> list[Spot]:
        """Where there is no room for spots of its own, talk borrows the standing room."""
        spots = self._backstage.spots
        if own := [spot for spot in spots.used_for("talk") if spot.place == place]:
            return own
        room = [spot for spot in spots.used_for("stand") if spot.place == place][:count]
        # One who is alone is talking to the chicks, who are indoors.
        others = [*room[1:2], room[0], room[0]] if count > 1 else [spots.doors[place]]
        return [_turned(spot, other) for spot, other in zip(room, others, strict=False)]

    def _bench(self, residents: Sequence[Resident]) -> list[Spot] | None:
        """The nearest with nobody else on it."""
        spots = self._backstage.spots
        seats = [seat for seat in spots.used_for("seat") if set(spots.on(seat)) <= set(residents)]
        benches = [[a, b] for a in seats for b in seats if 0 < math.dist(a.at, b.at) < SAME_BENCH]
        places = [spots.of(resident) or seats[0] for resident in residents] if benches else []

        def longest_walk(bench: list[Spot]) -> float:
            return max(math.dist(a.at, b.at) for a, b in zip(places, bench, strict=True))

        return min(benches, key=longest_walk) if benches and len(residents) == 2 else None

    def arrival_of(self, actor: Actor) -> float:
        is_sent = isinstance(actor.key, tuple) and actor.key[0] == TALK and actor.waiting is None
        return actor.arrives if is_sent else math.inf

    def give_word(self, speaker: str) -> None:
        self._speaking, self._has_begun = speaker, True
        self._backstage.stir(*self.spots)

    def break_up(self) -> None:
        self._backstage.stir(*self.spots)
        self.spots = {}

    def wish(self, resident: Resident) -> Wish | None:
        spot = self.spots.get(resident)
        if spot is None:
            return None
        activity: Activity = "talk" if resident == self._speaking else "listen"
        activity = "sit" if spot.seat else activity if self._has_begun else "idle"
        return Wish((TALK, spot.id, activity), partial(self._stand, resident, spot, activity))

    def _stand(self, resident: Resident, spot: Spot, activity: Activity) -> Steps:
        nearest = self._backstage.spots.near(resident, [spot], spot)
        yield Step("idle" if spot.seat and nearest != spot else activity, nearest)


def _turned(spot: Spot, other: Spot) -> Spot:
    across, along = other.at[0] - spot.at[0], other.at[1] - spot.at[1]
    return spot.model_copy(update={"facing": round(math.degrees(math.atan2(across, along)))})
