"""Less on the square: the cry for a release, and the bell for whatever needs the owner."""

from collections import deque
from functools import partial
from typing import get_args

from village_server.facts.views import CaseView, MilestoneView, View
from village_server.stage.backstage import Backstage
from village_server.stage.layout import Spot
from village_server.stage.news import CRIER
from village_server.stage.steps import Item, Prop, Step, Steps, Wish
from village_server.vocabulary import Resident

MOST_WAITING = 2  # A burst of releases is cried twice, and not for the rest of the evening.
JUST_NOW, DRAWS_BREATH = 3.0, 1.5
MIST_SECONDS, CHEER_SECONDS, BELL_SECONDS = 12.0, 8.0, 10.0
ENCORE = 4.4  # A camera has gone up for the mist, and comes back for the bell.
# An arc behind her, filled from the middle.
RINGSIDE = (
    "town_hall_stand_1",
    "cinema_talk_1",
    "cinema_talk_2",
    "town_hall_stand_2",
    "cinema_talk_3",
    "square_stand_2",
    "cinema_stand_1",
)


class Crier:
    def __init__(self, backstage: Backstage) -> None:
        self._backstage = backstage
        # A stage that opens straight after a release, as a reel's does, finds her about to cry it.
        self._opens_with = [
            milestone
            for milestone in backstage.facts["milestones"].values()
            if milestone.what == "release" and 0 < backstage.now.wall - milestone.at < JUST_NOW
        ][-1:]
        self._releases: deque[MilestoneView] = deque(self._opens_with)
        self._ringing_for: str | None = None

    def notice(self, old: View | None, new: View | None) -> None:
        if isinstance(new, MilestoneView) and new.what == "release":
            if len(self._releases) < MOST_WAITING:
                self._releases.append(new)
        elif _needs_you(new) and not _needs_you(old):
            self._ringing_for = new.id if new else None
        elif not (isinstance(old, CaseView) and old.id == self._ringing_for):
            return
        elif not _needs_you(new):
            self._ringing_for = None
        self._backstage.stir(CRIER)

    def wish(self) -> Wish | None:
        if self._releases:
            return Wish(("release", self._releases[0].id), partial(self._cry, self._releases[0]))
        if self._ringing_for:
            return Wish(("bell", self._ringing_for), self._ring)
        return None

    def _square(self) -> Spot | None:
        spots = self._backstage.spots
        return spots.near(CRIER, spots.used_for("crier"), spots.named["crier"])

    def _ringside(self) -> list[Spot]:
        """From above, cheering is seen wherever it is. A camera on the square needs it there."""
        named = self._backstage.spots.named
        return [named[id].model_copy(update={"facing": named["crier"].facing}) for id in RINGSIDE]

    def _cry(self, release: MilestoneView) -> Steps:
        backstage = self._backstage
        fact = "Hear ye! {} is released." if release.title else "Hear ye! A release is out."
        cry = Item(CRIER, release.title or "", fact, "release", "good")
        if release in self._opens_with:
            yield Step("idle", self._square(), DRAWS_BREATH, faces_viewer=True)
        if backstage.is_filmed:
            backstage.ringside = self._ringside()
            backstage.stir(*get_args(Resident))
        yield Step("ring", self._square(), 4.0, gait="run", says=cry, faces_viewer=True)
        encore = ENCORE if backstage.is_filmed else 0
        backstage.cheering_until = backstage.now.stage + CHEER_SECONDS + encore
        backstage.stir(*get_args(Resident))
        mist = Prop("mist", MIST_SECONDS, outlasts=True)
        yield Step("ring", seconds=CHEER_SECONDS / 2 + encore, props=(mist,), faces_viewer=True)
        yield Step("cheer", seconds=CHEER_SECONDS / 2, faces_viewer=True)
        self._releases.popleft()
        backstage.stir(*get_args(Resident))
        backstage.ringside = []

    def _ring(self) -> Steps:
        yield Step("ring", self._square(), BELL_SECONDS, gait="run", faces_viewer=True)
        self._ringing_for = None
        self._backstage.stir(CRIER)


def _needs_you(case: View | None) -> bool:
    return isinstance(case, CaseView) and case.needs_you
