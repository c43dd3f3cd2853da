"""Whose turn it is at a case, and where the case goes when a turn ends."""

from village_server.desk.agents.dossiers import dossier_of, revise
from village_server.desk.cases import Case
from village_server.desk.desk import Desk
from village_server.vocabulary import CaseRole, CaseState

# A case waits with no role set, and has one once it is claimed.
WAITS_IN: dict[CaseRole, CaseState] = {
    "investigator": "triage",
    "executor": "executing",
    "verifier": "verifying",
}
WORKS_IN: dict[CaseRole, CaseState] = WAITS_IN | {"investigator": "investigating"}
WITH_AGENTS = frozenset({*WAITS_IN.values(), *WORKS_IN.values(), "decision", "paused"})
FAILURES_TO_STICK = 2
PAUSE = 900.0


def waits_for(case: Case, role: CaseRole) -> bool:
    return case.role is None and case.state == WAITS_IN[role]


def move(desk: Desk, case: Case, state: CaseState, who: str, what: str, note: str = "") -> Case:
    # A plan on the notice board has its author beside it.
    role: CaseRole | None = "investigator" if state == "decision" else None
    return desk.transition(
        case.number, case.version, state, who=who, role=role, what=what, note=note
    )


def pass_to(desk: Desk, case: Case, role: CaseRole, who: str, what: str, note: str = "") -> Case:
    """With nobody in that role, the case goes to the owner."""
    if desk.has_key(role):
        return move(desk, case, WAITS_IN[role], who, what, note)
    return move(desk, case, "review", who, what, f"{note}\nThere is no {role}.".strip())


def fail(desk: Desk, case: Case, role: CaseRole, note: str) -> Case:
    """Only an investigation is tried again: an executor may have left a step half done."""
    if role == "executor":
        return move(desk, case, "failed", role, "Did not finish the plan", note)
    if role == "verifier":
        return move(desk, case, "review", role, "Reached no verdict", note)
    failures = dossier_of(desk, case.number).failures + 1
    revise(desk, case.number, failures=failures)
    if failures >= FAILURES_TO_STICK:
        return desk.mark_stuck(case.number, case.version, who=role, note=note)
    return move(desk, case, "triage", role, "Found no plan", note)
