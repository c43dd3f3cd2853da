"""Claims: who holds which case, and what each turn has cost."""

from typing import NamedTuple

from village_server.desk.agents.operations import Ending
from village_server.desk.cases import Case
from village_server.desk.desk import Desk
from village_server.vocabulary import CaseRole

DAY = 86_400.0


class Agent(NamedTuple):
    key_name: str
    role: CaseRole


class Claim(NamedTuple):
    id: int
    number: int
    key_name: str
    role: CaseRole
    claimed_at: float
    held: bool
    ending: Ending | None
    reported_at: float | None

    @property
    def agent(self) -> Agent:
        return Agent(self.key_name, self.role)


def select(desk: Desk, clauses: str, *values: object) -> list[Claim]:
    """`clauses` is SQL of our own."""
    query = f"SELECT {', '.join(Claim._fields)} FROM claims {clauses}"
    return [Claim(*row) for row in desk.database.execute(query, values)]


def held_by(desk: Desk, agent: Agent) -> Claim | None:
    return next((claim for claim in select(desk, "WHERE held") if claim.agent == agent), None)


def last_runs(desk: Desk, role: CaseRole, most: int) -> list[Claim]:
    reported = "WHERE role = ? AND reported_at IS NOT NULL ORDER BY reported_at DESC, id DESC"
    return select(desk, f"{reported} LIMIT ?", role, most)


def add(desk: Desk, agent: Agent, case: Case) -> None:
    desk.database.execute(
        "INSERT INTO claims (number, key_name, role, personal, claimed_at) VALUES (?, ?, ?, ?, ?)",
        (case.number, *agent, case.personal, desk.now()),
    )


def release(desk: Desk, number: int) -> None:
    desk.database.execute("UPDATE claims SET held = 0 WHERE held AND number = ?", (number,))


def settle(desk: Desk, claim: Claim, tokens: int, ending: Ending) -> None:
    desk.database.execute(
        "UPDATE claims SET tokens = ?, ending = ?, reported_at = ? WHERE id = ?",
        (tokens, ending, desk.now(), claim.id),
    )


def tokens_spent(desk: Desk, personal: bool) -> int:
    query = "SELECT total(tokens) FROM claims WHERE personal = ? AND reported_at > ?"
    return int(desk.database.execute(query, (personal, desk.now() - DAY)).fetchone()[0])


def has_tokens(desk: Desk, personal: bool) -> bool:
    settings, spent = desk.settings.agents, tokens_spent(desk, personal)
    return spent < (settings.personal_daily_tokens if personal else settings.daily_tokens)
