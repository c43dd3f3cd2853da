"""Time off: whose turn it is to do what. How each pastime goes is in `pastimes.py`."""

import math
from collections.abc import Sequence
from functools import partial

from village_server.stage.backstage import Backstage, character
from village_server.stage.cast import Turn, the_cast, turn_of
from village_server.stage.layout import Spot
from village_server.stage.parts.pastimes import spend
from village_server.stage.steps import Step, Steps, Wish, just, remark
from village_server.vocabulary import Resident

AWAKE_SECONDS = 180.0
SHOWCASE_SECONDS = 120.0
CHEER = Step("cheer", faces_viewer=True)
COMES_FROM = 24.0  # Metres, for a release.


class Leisure:
    def __init__(self, backstage: Backstage, showcase: tuple[str, ...]) -> None:
        self._backstage, self._showcase = backstage, showcase
        self._opened = backstage.now.stage
        self._awake_until: dict[str, float] = {}
        self._invited: dict[Resident, tuple[Turn, float]] = {}  # To what, and until when.

    def wake(self, resident: Resident) -> None:
        self._awake_until[resident] = self._backstage.now.stage + AWAKE_SECONDS
        self._backstage.tell(remark(resident, "woken"))

    def invite(self, resident: Resident, pastime: str, seconds: float) -> None:
        now = self._backstage.now.stage
        turn = Turn(pastime, self._backstage.chance(resident, now).random(), seconds)
        self._invited[resident] = turn, now + seconds
        self._backstage.stir(resident)

    def wish(self, resident: Resident) -> Wish:
        backstage, now = self._backstage, self._backstage.now
        turn = self._turn(resident)
        if turn.pastime is None:
            bed = Step("sleep", backstage.spots.doors[character(resident).home])
            return Wish("sleep", just(bed), seconds=turn.seconds_left)
        place = self._at_ringside(resident)
        if now.stage < backstage.cheering_until:
            cheer = CHEER._replace(spot=place, gait="run") if place else CHEER
            return Wish("cheer", just(cheer), seconds=backstage.cheering_until - now.stage)
        if place:
            return Wish("ringside", partial(self._gather, resident), seconds=turn.seconds_left)
        steps = partial(spend, backstage, resident, turn)
        return Wish((turn.pastime, turn.choice), steps, seconds=turn.seconds_left)

    def _at_ringside(self, resident: Resident) -> Spot | None:
        """Its place in the crowd, if it is near enough to get there in time."""
        spots, places = self._backstage.spots, self._backstage.ringside
        own = spots.of(resident)
        if not places or own is None or math.dist(own.at, places[0].at) > COMES_FROM:
            return None
        return spots.first_free(resident, sorted(places, key=lambda place: place.id != own.id))

    def _gather(self, resident: Resident) -> Steps:
        yield Step("listen", self._at_ringside(resident), gait="run")

    def showing(self) -> Sequence[str]:
        """Those whose turn it is in the demo's showcase, and those who have been invited."""
        now = self._backstage.now.stage
        in_turn = the_cast().pastimes[self._on_show()[0]].shown_by if self._showcase else ()
        return [*in_turn, *(who for who, (_, until) in self._invited.items() if now < until)]

    def _on_show(self) -> tuple[str, float, float]:
        """The pastime, the number of its turn, and the seconds left."""
        number, elapsed = divmod(self._backstage.now.stage - self._opened, SHOWCASE_SECONDS)
        return self._showcase[int(number) % len(self._showcase)], number, SHOWCASE_SECONDS - elapsed

    def _turn(self, resident: Resident) -> Turn:
        now = self._backstage.now
        if resident in self._invited:
            turn, until = self._invited[resident]
            if now.stage < until:
                return turn._replace(seconds_left=until - now.stage)
        awake_for = self._awake_until.get(resident, 0) - now.stage
        turn = turn_of(resident, self._backstage.seed, now, is_kept_up=awake_for > 0)
        if awake_for > 0:
            turn = turn._replace(seconds_left=min(turn.seconds_left, awake_for))
        if not self._showcase:
            return turn
        name, number, left = self._on_show()
        # A pastime that is asked for alone is played at any hour.
        may_play = turn.pastime is not None or len(self._showcase) == 1
        if may_play and resident in the_cast().pastimes[name].shown_by:
            return Turn(name, number % 8 / 8, left)
        return turn._replace(seconds_left=min(turn.seconds_left, left))
