"""The residents: at a set piece, at work, oversleeping, in talk or at leisure."""

import math
from collections import defaultdict
from functools import partial
from typing import cast, get_args

from village_server.facts.views import JobView, Table, View
from village_server.stage.backstage import Backstage, Call, character
from village_server.stage.layout import Point, Spot
from village_server.stage.news import CRIER
from village_server.stage.parts.crier import Crier
from village_server.stage.parts.duties import Duty, duty_among, overslept_among
from village_server.stage.parts.huddle import Huddle
from village_server.stage.parts.leisure import Leisure
from village_server.stage.parts.long_walk import WALKER, long_walk
from village_server.stage.steps import Prop, Step, Steps, Wish, just
from village_server.vocabulary import Resident

RESIDENTS: tuple[Resident, ...] = get_args(Resident)
FLIGHT_TICKS = 8


class Residents:
    most, site = len(RESIDENTS), None

    def __init__(self, backstage: Backstage, showcase: tuple[str, ...]) -> None:
        self._backstage = backstage
        self.leisure = Leisure(backstage, showcase)
        self._crier = Crier(backstage)
        self.huddle = Huddle(backstage)
        self._jobs: defaultdict[str | None, dict[str, JobView]] = defaultdict(dict)
        for job in backstage.facts["jobs"].values():
            self._jobs[job.resident][job.id] = job

    def notice(self, table: Table, old: View | None, new: View | None) -> bool:
        self._crier.notice(old, new)
        if table == "storage":
            self._backstage.stir(WALKER)
        if isinstance(old, JobView):
            del self._jobs[old.resident][old.id]
        if isinstance(new, JobView):
            self._jobs[new.resident][new.id] = new
        jobs = (job for job in (old, new) if isinstance(job, JobView))
        self._backstage.stir(*(job.resident for job in jobs if job.resident))
        return False

    def call(self) -> Call:
        return Call({resident: resident for resident in RESIDENTS})

    def wake(self, actor: str) -> bool:
        is_asleep = actor in RESIDENTS and self.wish(actor).key == "sleep"
        if is_asleep:
            self.leisure.wake(cast(Resident, actor))
        return is_asleep

    def busy(self) -> list[Resident]:
        """Those who are not to be drawn into a conversation."""
        showing = self.leisure.showing()
        return [resident for resident in RESIDENTS if resident in showing or self.duty(resident)]

    def wish(self, actor: str) -> Wish:
        resident = cast(Resident, actor)
        return self.duty(resident) or self.huddle.wish(resident) or self.leisure.wish(resident)

    def duty(self, resident: Resident) -> Wish | None:
        duty = duty_among(self._jobs[resident].values(), self._backstage.now.wall)
        if resident == CRIER and (cry := self._crier.wish()):
            return cry._replace(sign=duty.sign, seconds=duty.seconds) if duty else cry
        if duty is not None:
            key = "job", duty.job.site, duty.is_running
            return Wish(key, partial(self._work, resident, duty), duty.sign, duty.seconds)
        walk = long_walk(self._backstage) if resident == WALKER else None
        return walk or self._oversleep(resident)

    def _oversleep(self, resident: Resident) -> Wish | None:
        sign = overslept_among(self._jobs[resident].values())
        if sign is None:
            return None
        bed = self._backstage.spots.doors[character(resident).home]
        return Wish("oversleep", just(Step("sleep", bed, props=(Prop("alarm"),))), sign)

    def _work(self, resident: Resident, duty: Duty) -> Steps:
        spot = self._backstage.spots.for_work(resident, duty.job.site, is_robot=False)
        work = character(resident).work
        perches = (p for p in self._backstage.layout.perches if p.site == duty.job.site)
        perch = next(perches, None)
        if not duty.is_running:
            yield Step("idle", spot)
        elif work == "flap" and perch and spot:
            yield Step("idle", spot, seconds=0)
            up = self._flight(spot, perch.at)
            aloft = spot.model_copy(update={"facing": perch.facing})
            yield Step(work, aloft, gait="flap", ride=up, way_back=up[::-1])
        else:
            yield Step(work, spot)

    def _flight(self, spot: Spot, perch: Point) -> tuple[Point, ...]:
        """Up first and across last, which clears both the heads below and the wall."""
        start, points = self._backstage.point(spot), []
        for tick in range(FLIGHT_TICKS + 1):
            share = tick / FLIGHT_TICKS
            up, across = math.sin(share * 1.9) / math.sin(1.9), share**3
            x, y, z = (b - a for a, b in zip(start, perch, strict=True))
            moved = start[0] + x * across, start[1] + y * up, start[2] + z * across
            points.append((round(moved[0], 2), round(moved[1], 2), round(moved[2], 2)))
        return tuple(points)
