"""Agents: one that waits for a person, and one that is sent at the same case again and again."""

from collections import deque
from collections.abc import Iterable

from village_server.desk.findings import Fact
from village_server.desk.monitors.base import Monitor, Scene, Trouble
from village_server.desk.monitors.history import BURST, BURST_WINDOW
from village_server.facts.views import CaseView, Change, CrewView
from village_server.vocabulary import AT_WORK, CaseRole

WAITED_TOO_LONG = 300.0


class Crew(Monitor):
    name, tables = "crew", ("crew",)

    def look(self, subject: str, now: float) -> Iterable[Trouble]:
        agent: CrewView | None = self.scene.tables["crew"].get(subject)
        if agent is None or agent.state != "waiting":
            return
        tool = agent.tool.replace("_", " ").title()
        yield Trouble(
            subject,
            "waiting",
            f"{tool} is waiting for you",
            {"agent": tool, "since": agent.since},
            opens_at=self.scene.after_absence(agent.since) + WAITED_TOO_LONG,
            happened_at=agent.since,
            for_owner=True,
        )


class CaseRobots(Monitor):
    name, tables = "robot", ("cases",)

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self._at_work: dict[str, CaseRole] = {}
        self._sent_out: dict[str, deque[float]] = {}

    def hear(self, change: Change, at: float) -> Iterable[str]:
        case, before = change.value, self._at_work.pop(change.id, None)
        if not isinstance(case, CaseView):
            return [change.id] if self._sent_out.pop(change.id, None) else []
        if case.role is None or case.state not in AT_WORK:
            return []
        self._at_work[case.id] = case.role
        if case.role != before:
            self._sent_out.setdefault(case.id, deque(maxlen=BURST)).append(at)
        return [case.id]

    def look(self, subject: str, now: float) -> Iterable[Trouble]:
        times = self._sent_out.get(subject)
        if times is None or len(times) < BURST:
            return
        facts: dict[str, Fact] = {"case": f"#{subject}"}
        yield Trouble(
            subject,
            "repeating",
            "An agent is being sent at one case again and again",
            facts,
            ends_at=times[0] + BURST_WINDOW,
            is_ongoing=True,
            for_owner=True,  # It is the agents that are going round in circles.
            personal=self.scene.tables["cases"][subject].personal,
        )
