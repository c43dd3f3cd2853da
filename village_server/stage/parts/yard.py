"""The Workshop's yard: the foreman, who catches orders, and the porter, who pushes the cart."""

from collections import deque
from functools import partial

from village_server.facts.views import MilestoneView, Table, View
from village_server.stage.backstage import Backstage, Call
from village_server.stage.cues import Activity, Look
from village_server.stage.layout import Spot
from village_server.stage.parts.crew import WORKSHOP, is_shaking
from village_server.stage.steps import Prop, Sign, Step, Steps, Wish, just, remark

FOREMAN, PORTER = "foreman", "porter"
MOST_WAITING = 3  # Of each kind. Any more are told, and not acted out.
DESCENT, CATCH, STAMP = 7.2, 1.6, 3.2
DROP_HEIGHT, DRIFT = 17.0, 5.0


def _sign(milestone: MilestoneView, waiting: int) -> Sign:
    return Sign("milestones", milestone.id, milestone.title or milestone.what, "news", waiting)


class Yard:
    most, site = 2, WORKSHOP

    def __init__(self, backstage: Backstage) -> None:
        self._backstage = backstage
        self._queues: dict[str, deque[MilestoneView]] = {"order": deque(), "merge": deque()}

    def notice(self, table: Table, old: View | None, new: View | None) -> bool:
        if table not in ("crew", "machines", "milestones"):
            return False
        if isinstance(new, MilestoneView) and new.what in self._queues:
            queue = self._queues[new.what]
            if len(queue) < MOST_WAITING:
                queue.append(new)
        self._backstage.stir(FOREMAN, PORTER)
        return old is None or new is None

    def _is_open(self) -> bool:
        """Whether anything reports to the Workshop."""
        facts = self._backstage.facts
        has_machine = any(machine.source != "local" for machine in facts["machines"].values())
        return bool(facts["crew"] or facts["milestones"] or has_machine)

    def call(self) -> Call:
        looks: dict[str, Look] = {FOREMAN: "foreman"} if self._is_open() else {}
        if self._queues["merge"]:
            looks[PORTER] = "gnome_green"
        return Call(looks)

    def wish(self, actor: str) -> Wish:
        queue = self._queues["merge" if actor == PORTER else "order"]
        if queue:
            steps = self._push if actor == PORTER else self._receive
            return Wish(queue[0].id, steps, _sign(queue[0], len(queue) - 1))
        if actor == PORTER:
            return Wish("gone", just(Step(None)))
        if not self._is_open():
            return Wish("home", just(Step(None, self._backstage.spots.doors[WORKSHOP])))
        activity: Activity = "hold_hat" if is_shaking(self._backstage) else "idle"
        return Wish(activity, partial(self._stand, activity))

    def _post(self) -> Spot | None:
        spots = self._backstage.spots
        return spots.near(FOREMAN, [spots.named[FOREMAN]], spots.doors[WORKSHOP])

    def _stand(self, activity: Activity) -> Steps:
        yield Step(activity, self._post())

    def _receive(self) -> Steps:
        backstage = self._backstage
        spot = self._post() or backstage.spots.named[FOREMAN]
        arms, aloft = backstage.point(spot, 0.35, 0.55), backstage.point(spot, DRIFT, DROP_HEIGHT)
        tube = Prop("parachute", DESCENT + CATCH, aloft, arms, (DESCENT,))
        yield Step("wave", spot, DESCENT - 0.8, props=(tube,))
        yield Step("catch", seconds=CATCH + 0.8)
        mark = Prop("received", STAMP, backstage.point(spot, 0.5, 0.9), delay=0.7)
        yield Step("stamp", seconds=STAMP, props=(mark,))
        yield Step("thumbs_up", seconds=2.0, says=remark(FOREMAN, "received"))
        self._queues["order"].popleft()
        backstage.stir(FOREMAN)

    def _push(self) -> Steps:
        spots = self._backstage.spots
        yard = spots.at_site(WORKSHOP)
        start = spots.near(PORTER, yard[::-1], spots.doors[WORKSHOP])
        yield Step("idle", start, 0.8, says=remark(PORTER, "merge"))
        hall = spots.for_work(PORTER, "town_hall", is_robot=True)
        yield Step("idle", hall, 0.8, gait="push", props=(Prop("cart", on_the_way=True),))
        yield Step("cheer", seconds=3.2)
        self._queues["merge"].popleft()
        self._backstage.stir(PORTER)
