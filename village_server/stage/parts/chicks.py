"""The chicks: one for each sub-agent of a run, beside whoever has the job."""

from functools import partial

from village_server.facts.views import JobView, Table, View
from village_server.stage.backstage import Backstage, Call
from village_server.stage.cues import Look
from village_server.stage.steps import Sign, Step, Steps, Wish, just, remark

MOST = 7


def _brood_of(job: View | None) -> list[str]:
    if not (isinstance(job, JobView) and job.state == "running"):
        return []
    return [f"chick:{number}:{job.id}" for number in range(min(job.subagents or 0, MOST))]


class Chicks:
    most, site = MOST, None  # They hatch where they are wanted. A job's card has the full count.

    def __init__(self, backstage: Backstage) -> None:
        self._backstage = backstage
        jobs = backstage.facts["jobs"].values()
        self._jobs = {chick: job.id for job in jobs for chick in _brood_of(job)}

    def notice(self, table: Table, old: View | None, new: View | None) -> bool:
        before, after = _brood_of(old), _brood_of(new)
        if before == after:
            return False
        for chick in before:
            del self._jobs[chick]
        self._jobs |= {chick: new.id for chick in after if new}
        self._backstage.stir(*before, *after)
        return True

    def call(self) -> Call:
        looks: dict[str, Look] = dict.fromkeys(self._jobs, "chick")
        return Call(looks)

    def wish(self, actor: str) -> Wish:
        if actor not in self._jobs:
            return Wish("done", just(Step("jump_wave", seconds=2.4), Step(None)))
        job = self._backstage.facts["jobs"][self._jobs[actor]]
        return Wish(job.site, partial(self._help, actor, job), Sign("jobs", job.id, "", "working"))

    def _help(self, chick: str, job: JobView) -> Steps:
        spots = self._backstage.spots
        parent = spots.at_site(job.site)[0 if job.resident else -1]
        spot = spots.near(chick, spots.at_site(job.site)[1:] if job.resident else [], parent)
        is_eldest = chick.startswith("chick:0:")
        yield Step("sort", spot, says=remark(chick, "peep") if is_eldest else None)
