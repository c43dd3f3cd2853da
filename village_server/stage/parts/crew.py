"""The Workshop's crew: a gnome for each coding agent, in the hat of its role."""

from functools import partial
from typing import NamedTuple

from village_server.facts.views import CrewView, MilestoneView, Table, View
from village_server.stage.backstage import Backstage, Call, character
from village_server.stage.cues import Activity, Look
from village_server.stage.layout import Spot
from village_server.stage.steps import Item, Sign, Step, Steps, Wish, just, remark
from village_server.vocabulary import CrewRole, CrewState

WORKSHOP = "workshop"
SHAKES_ABOVE = 70
HATS: dict[CrewRole, Look] = {
    "code": "gnome_rust",
    "verify": "gnome_teal",
    "build": "gnome_mustard",
    "test": "gnome_plum",
    "deploy": "gnome_green",
}
TOOLS = {"claude_code": "Claude Code", "codex": "Codex"}
# What a gnome does on hearing that the tests passed, or failed.
VERDICTS: dict[tuple[CrewRole, bool], Activity] = {
    ("verify", True): "thumbs_up",
    ("verify", False): "head_shake",
    ("test", True): "jump_wave",
    ("test", False): "head_shake",
}
VERDICT_SECONDS = 4.0
KEEPS_HAT = 15.0  # An agent may change its role with every tool.
PRECEDENCE: tuple[CrewState, ...] = ("waiting", "working", "idle")


class Load(NamedTuple):
    percent: float
    shakes: bool


def load_of(backstage: Backstage) -> Load | None:
    """The busiest machine that reports, or with none, the Village's own."""
    machines = list(backstage.facts["machines"].values())
    machines = [machine for machine in machines if machine.source != "local"] or machines
    percent = max((machine.load for machine in machines if machine.load is not None), default=None)
    return None if percent is None else Load(round(percent), percent > SHAKES_ABOVE)


def is_shaking(backstage: Backstage) -> bool:
    load = load_of(backstage)
    return load is not None and load.shakes


def gnome_for(agent_id: str) -> str:
    return f"gnome:{agent_id}"


class Crew:
    most, site = 6, WORKSHOP

    def __init__(self, backstage: Backstage) -> None:
        self._backstage = backstage
        self._agents: dict[str, CrewView] = backstage.facts["crew"]
        self._hats: dict[str, tuple[CrewRole, float]] = {}  # Each one's role, and since when.
        self._out: list[str] = []
        self._verdict, self._verdict_until = True, 0.0

    def notice(self, table: Table, old: View | None, new: View | None) -> bool:
        backstage = self._backstage
        if isinstance(new, MilestoneView) and new.what == "tests":
            self._verdict, self._verdict_until = new.ok, backstage.now.stage + VERDICT_SECONDS
        if table in ("machines", "milestones"):
            backstage.stir(*self._out)
        if table != "crew":
            return False
        before = old.state if isinstance(old, CrewView) else None
        if isinstance(new, CrewView):
            backstage.stir(gnome_for(new.id))
            backstage.tell(_news(new) if new.state != before else None)
            return new.state != before
        if old is not None:
            self._hats.pop(old.id, None)
            backstage.stir(gnome_for(old.id))
        return True

    def call(self) -> Call:
        """An idle agent has a gnome only while there is room, and is not counted otherwise."""
        ranked = sorted(self._agents.values(), key=lambda agent: PRECEDENCE.index(agent.state))
        busy = sum(agent.state != "idle" for agent in ranked)
        looks = {gnome_for(a.id): HATS[a.role] for a in ranked[: max(busy, self.most)]}
        before, self._out = self._out, list(looks)[: self.most]
        self._backstage.stir(*(gnome for gnome in before if gnome not in self._out))
        return Call(looks)

    def wish(self, actor: str) -> Wish:
        backstage, now = self._backstage, self._backstage.now.stage
        agent = self._agents.get(actor.partition(":")[2])
        if agent is None or (agent.state == "idle" and actor not in self._out):
            return Wish("home", just(Step(None, backstage.spots.doors[WORKSHOP])))
        role, since = self._hats.get(agent.id, (agent.role, now))
        if role != agent.role and now >= since + KEEPS_HAT:
            role, since = agent.role, now
        self._hats[agent.id] = role, since
        seconds = [since + KEEPS_HAT - now] if role != agent.role else []

        activity: Activity = character(HATS[role]).work if agent.state == "working" else "idle"
        if now < self._verdict_until and (role, self._verdict) in VERDICTS:
            activity = VERDICTS[role, self._verdict]
            seconds.append(self._verdict_until - now)
        elif is_shaking(backstage):
            activity = "hold_hat"
        sign = None
        if agent.state != "idle":
            sign = Sign("crew", agent.id, TOOLS[agent.tool], agent.state)
        steps = partial(self._stand, actor, activity, agent.state == "working")
        wish = Wish((role, activity, agent.state), steps, sign, look=HATS[role])
        return wish._replace(seconds=min(seconds)) if seconds else wish

    def _stand(self, gnome: str, activity: Activity, talks: bool) -> Steps:
        backstage = self._backstage
        rng = backstage.chance(gnome, backstage.now.stage)
        yield Step(activity, self._bench(gnome), rng.randint(10, 120))
        while talks:
            line = remark(gnome, "high_load" if activity == "hold_hat" else "shop_talk")
            yield Step(activity, seconds=rng.randint(90, 240), says=line)

    def _bench(self, gnome: str) -> Spot | None:
        spots = self._backstage.spots
        benches = [spot for spot in spots.used_for("crew") if spot.id != "foreman"]
        return spots.near(gnome, benches, spots.doors[WORKSHOP])


def _news(agent: CrewView) -> Item | None:
    gnome, tool = gnome_for(agent.id), TOOLS[agent.tool]
    if agent.state == "waiting":
        return Item(gnome, tool, "{} is waiting for you.", "crew_waiting", "trouble")
    if agent.state == "working":
        fact = "{} has a sub-agent at work." if agent.parent else "{} is at work."
        return Item(gnome, tool, fact, "crew_started", "work")
    return None
