"""What agents and the owner have made of a case since it last opened."""

from typing import Any

from village_server.desk.agents.operations import Result, StepOutcome
from village_server.desk.agents.plan import Plan, approval_hash
from village_server.desk.cases import Case
from village_server.desk.desk import Desk
from village_server.model import Model
from village_server.vocabulary import CaseRole


class StepNote(Model):
    step: int
    outcome: StepOutcome
    note: str


class Verdict(Model):
    result: Result
    evidence: str


class Dossier(Model):
    consented: bool = False
    failures: int = 0  # Investigations that led to no plan.
    paused_for: CaseRole | None = None
    feedback: str = ""  # From the owner, for the next investigation.
    plan: Plan | None = None
    planned_for: str = ""  # The digest of the facts when the plan was posted or last approved.
    answers: tuple[str, ...] = ()
    approval: str | None = None
    journal: tuple[StepNote, ...] = ()  # The latest word on each step.
    verdict: Verdict | None = None

    def is_approved(self, case: Case) -> bool:
        if self.plan is None:
            return False
        return self.approval == approval_hash(self.plan, self.answers, case.digest)


def dossier_of(desk: Desk, number: int) -> Dossier:
    query = "SELECT dossier FROM dossiers WHERE number = ?"
    rows = desk.database.execute(query, (number,)).fetchall()
    return Dossier.model_validate_json(rows[0][0]) if rows else Dossier()


def revise(desk: Desk, number: int, **changes: Any) -> Dossier:
    before = dossier_of(desk, number)
    after = before.model_copy(update=changes)
    if after != before:
        row = (number, after.model_dump_json())
        desk.database.execute("INSERT OR REPLACE INTO dossiers VALUES (?, ?)", row)
    return after


def discard(desk: Desk, number: int) -> None:
    desk.database.execute("DELETE FROM dossiers WHERE number = ?", (number,))
