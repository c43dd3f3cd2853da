"""Robots: each rises from the dock for one job or case, and ends in a countdown."""

import math
from functools import partial

from village_server.facts.views import CaseView, JobView, Table, View
from village_server.stage.backstage import Backstage, Call, character
from village_server.stage.cues import Look
from village_server.stage.parts.duties import Duty, actor_for, duty_among, shown_until
from village_server.stage.steps import Item, Prop, Sign, Step, Steps, Wish, just
from village_server.vocabulary import AT_WORK, LANE_SITES

DOCK = "robot_dock"
COUNTDOWN, BLAST = 10.0, 3.2
PARCEL_SITES = ("post_office", "storehouse", "library", "workshop")
ANTENNA = Prop("antenna", 3.0, on_the_way=True)


def _self_destruct(backstage: Backstage, robot: str) -> Steps:
    warning = Item(robot, "", "This robot will self-destruct.", "self_destruct", "chat")
    yield Step("wave", seconds=3.2, says=warning, faces_viewer=True)
    yield Step("idle", seconds=COUNTDOWN, props=(Prop("countdown", COUNTDOWN),), faces_viewer=True)
    spot = backstage.spots.of(robot)
    at = backstage.point(spot or backstage.spots.doors[DOCK], up=0.55)
    yield Step(None, props=(Prop("blast", BLAST, at, on_the_way=True, outlasts=True),))


def _leaving(backstage: Backstage, robot: str, has_finished: bool) -> Wish:
    if has_finished:
        return Wish("self-destruct", partial(_self_destruct, backstage, robot))
    return Wish("home", just(Step(None, backstage.spots.doors[DOCK])))


class Workers:
    """One for each job that no resident has."""

    most, site = 10, DOCK

    def __init__(self, backstage: Backstage) -> None:
        self._backstage = backstage
        self._until: dict[str, float] = {}  # Each wanted robot's end, in order of asking.
        for job in backstage.facts["jobs"].values():
            self._hear(job)

    def _hear(self, job: JobView) -> None:
        if job.resident is None:
            self._until[actor_for(job)] = shown_until(job)

    def notice(self, table: Table, old: View | None, new: View | None) -> bool:
        jobs = [job for job in (old, new) if isinstance(job, JobView) and job.resident is None]
        for job in jobs:
            self._backstage.stir(actor_for(job))
            self._until[actor_for(job)] = shown_until(job) if job is new else 0
        return bool(jobs)

    def call(self) -> Call:
        wall = self._backstage.now.wall
        self._until = {robot: until for robot, until in self._until.items() if wall < until}
        # The next free place goes to a run that is going on.
        robots = sorted(self._until, key=lambda robot: self._until[robot] != math.inf)
        looks: dict[str, Look] = dict.fromkeys(robots, "worker")
        return Call(looks, min(self._until.values(), default=math.inf) - wall)

    def wish(self, actor: str) -> Wish:
        job = self._backstage.facts["jobs"].get(actor.partition(":")[2])
        if job is None or job.resident is not None or job.state == "unknown":
            return _leaving(self._backstage, actor, has_finished=False)
        duty = duty_among([job], self._backstage.now.wall)
        if duty is None:
            return _leaving(self._backstage, actor, has_finished=True)
        key = duty.job.site, duty.is_running
        return Wish(key, partial(self._work, actor, duty), duty.sign, duty.seconds)

    def _work(self, robot: str, duty: Duty) -> Steps:
        spots, site = self._backstage.spots, duty.job.site
        spot = spots.for_work(robot, site, is_robot=True)
        antenna = () if spots.of(robot) else (ANTENNA,)
        if not duty.is_running:
            yield Step("idle", spots.of(robot) or spot, props=antenna)
            return
        yield Step("type", spot, 20.0 if site in PARCEL_SITES else math.inf, props=antenna)
        while True:
            here = spots.of(robot)
            others = (s for s in spots.around(spots.doors[site]) if here is None or s.at != here.at)
            yield Step("carry", spots.first_free(robot, others), 1.2, gait="carry")
            yield Step("type", spots.for_work(robot, site, is_robot=True), 20.0, gait="carry")


def robot_for(case: View | None) -> str | None:
    """A robot stands for an agent, so a case that no agent has taken has none."""
    if isinstance(case, CaseView) and case.role and case.state in (*AT_WORK, "decision"):
        return f"{case.role}:{case.id}"
    return None


class CaseRobots:
    most, site = 4, DOCK

    def __init__(self, backstage: Backstage) -> None:
        self._backstage = backstage
        cases = backstage.facts["cases"].values()
        self._cases = {robot: case for case in cases if (robot := robot_for(case))}

    def notice(self, table: Table, old: View | None, new: View | None) -> bool:
        before, after = robot_for(old), robot_for(new)
        if before and before != after:
            del self._cases[before]
        if after:
            self._cases[after] = new
        self._backstage.stir(*filter(None, (before, after)))
        return before != after

    def call(self) -> Call:
        return Call({robot: case.role for robot, case in self._cases.items()})

    def wish(self, actor: str) -> Wish:
        case = self._cases.get(actor)
        if case is None:
            return _leaving(self._backstage, actor, has_finished=True)
        sign = Sign("cases", case.id, f"#{case.number} {case.role}", "working")
        if case.state == "decision":
            return Wish("plan", partial(self._post, actor), sign._replace(mark="waiting"))
        return Wish(case.lane, partial(self._work, actor, case.role, LANE_SITES[case.lane]), sign)

    def _work(self, robot: str, look: Look, site: str) -> Steps:
        spots = self._backstage.spots
        antenna = () if spots.of(robot) else (ANTENNA,)
        yield Step(character(look).work, spots.for_work(robot, site, is_robot=True), props=antenna)

    def _post(self, robot: str) -> Steps:
        backstage, spots = self._backstage, self._backstage.spots
        (notice, *_) = spots.used_for("notice")
        spot = spots.near(robot, [notice], notice)
        board = next(prop for prop in backstage.layout.props if prop.kind == "notice_board")
        plan = Prop(
            "plan",
            at=backstage.point(notice.model_copy(update={"at": board.at}), -0.2, 1.2),
            on_the_way=True,
        )
        posted = Item(robot, "", "A plan is waiting for you.", "plan_posted", "work")
        yield Step("wave", spot, 1.2, is_prelude=True)
        # It steps aside, so that the plan can be seen.
        aside = spots.near(robot, [], notice)
        yield Step("idle", aside, props=(plan,), says=posted, faces_viewer=True)
