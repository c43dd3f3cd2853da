"""The gate: whether it is worth waking a model. It only reads a few index entries."""

from typing import Literal

from village_server.desk.agents import claims
from village_server.desk.agents.claims import Agent
from village_server.desk.agents.turns import PAUSE, WAITS_IN
from village_server.desk.desk import Desk
from village_server.model import Model
from village_server.vocabulary import CaseRole

Hindrance = Literal["busy", "outage", "capped"]
_OLDEST = """
    SELECT moved_at, number, personal FROM cases INDEXED BY cases_waiting
    WHERE role IS NULL AND state = ? AND personal = ? ORDER BY moved_at LIMIT 1
"""


class GateAnswer(Model):
    role: CaseRole
    case: int | None = None  # The one to claim.
    why_not: Hindrance | Literal["no_work"] | None = None


def hindrance(desk: Desk, agent: Agent, personal: bool) -> Hindrance | None:
    # One case at a time, so that the cap is passed by one run at most.
    if claims.held_by(desk, agent):
        return "busy"
    for run in claims.last_runs(desk, agent.role, most=1):
        if run.ending == "outage" and 0 <= desk.now() - (run.reported_at or 0) < PAUSE:
            return "outage"
    return None if claims.has_tokens(desk, personal) else "capped"


def ask_gate(desk: Desk, agent: Agent) -> GateAnswer:
    waiting = [
        row
        for personal in (False, True)
        for row in desk.database.execute(_OLDEST, (WAITS_IN[agent.role], personal))
    ]
    why_not = None
    for _, number, personal in sorted(waiting):
        why_not = hindrance(desk, agent, personal)
        if why_not is None:
            return GateAnswer(role=agent.role, case=number)
    return GateAnswer(role=agent.role, why_not=why_not or "no_work")
