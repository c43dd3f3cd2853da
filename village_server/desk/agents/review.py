"""The owner's side: what the Review plan panel shows, and what its buttons do."""

from typing import Literal

from pydantic import Field, StrictBool

from village_server.desk.agents import claims, turns
from village_server.desk.agents.actions import Risk
from village_server.desk.agents.dossiers import StepNote, Verdict, dossier_of, revise
from village_server.desk.agents.operations import Number
from village_server.desk.agents.plan import MOST_ITEMS, Line, Plan, Text, approval_hash
from village_server.desk.cases import Case
from village_server.desk.desk import Desk
from village_server.errors import ConflictError, VillageError
from village_server.model import Model

Choice = Literal["approve", "change", "abort", "offer"]


class PlanReview(Model):
    version: int  # Of the case. A choice must name it, and so is about exactly what was shown.
    choices: list[Choice]
    needs_consent: bool
    is_capped: bool
    plan: Plan | None
    risk: Risk | None
    step_risks: list[Risk]
    is_stale: bool  # The facts have changed since the plan was written or approved.
    feedback: str
    answers: tuple[str, ...]
    journal: tuple[StepNote, ...]
    verdict: Verdict | None


class Decision(Model):
    version: Number
    choice: Choice
    answers: tuple[Line, ...] | None = Field(None, max_length=MOST_ITEMS)
    note: Text = ""
    consent: StrictBool = False


def choices_for(desk: Desk, case: Case) -> list[Choice]:
    if case.state == "decision" and dossier_of(desk, case.number).plan:
        return ["approve", "change", "abort"]
    if case.state in turns.WITH_AGENTS:
        return ["abort"]
    may_offer = case.state != "closed" and desk.has_key("investigator")
    return ["offer"] if may_offer and claims.has_tokens(desk, case.personal) else []


def review_of(desk: Desk, number: int) -> PlanReview:
    case, dossier = desk.cases.get(number), dossier_of(desk, number)
    plan, is_open = dossier.plan, case.state != "closed"
    has_agents = desk.has_key("investigator")
    return PlanReview(
        version=case.version,
        choices=choices_for(desk, case),
        needs_consent=case.personal and case.state not in turns.WITH_AGENTS,
        is_capped=is_open and has_agents and not claims.has_tokens(desk, case.personal),
        risk=plan.risk if plan else None,
        step_risks=[step.risk for step in plan.steps] if plan else [],
        is_stale=case.state == "decision" and dossier.planned_for != case.digest,
        **dossier.model_dump(include=set(PlanReview.model_fields)),
    )


def decide(desk: Desk, number: int, decision: Decision) -> None:
    with desk.transaction():
        case = desk.cases.get(number)
        case.check_version(decision.version)
        if decision.choice not in choices_for(desk, case):
            raise ConflictError(f"As the case stands, you cannot {decision.choice}.")
        _CHOICES[decision.choice](desk, case, decision)


def _take_answers(desk: Desk, case: Case, decision: Decision) -> None:
    if decision.answers is None:
        return
    expected = len(dossier_of(desk, case.number).answers)
    if len(decision.answers) != expected or not all(map(str.strip, decision.answers)):
        raise VillageError("Give one answer to each question.")
    revise(desk, case.number, answers=decision.answers)


def _approve(desk: Desk, case: Case, decision: Decision) -> None:
    _take_answers(desk, case, decision)
    dossier = dossier_of(desk, case.number)
    assert dossier.plan is not None
    approval = approval_hash(dossier.plan, dossier.answers, case.digest)
    revise(desk, case.number, approval=approval, planned_for=case.digest)
    # The dossier holds only the latest plan, so the record keeps what each approval was of.
    lines = [f"{n}. {step.command or step.what}" for n, step in enumerate(dossier.plan.steps, 1)]
    asked = zip(dossier.plan.questions, dossier.answers, strict=True)
    lines += [f"{question.text} {answer}" for question, answer in asked]
    turns.pass_to(desk, case, "executor", "owner", "Approved the plan", "\n".join(lines))


def _change(desk: Desk, case: Case, decision: Decision) -> None:
    if not decision.note.strip():
        raise VillageError("Say what should change.")
    _take_answers(desk, case, decision)
    revise(desk, case.number, feedback=decision.note, failures=0)
    turns.pass_to(desk, case, "investigator", "owner", "Asked for a change", decision.note)


def _abort(desk: Desk, case: Case, decision: Decision) -> None:
    turns.move(desk, case, "review", "owner", "Took it back from the agents", decision.note)


def _offer(desk: Desk, case: Case, decision: Decision) -> None:
    if case.personal and not decision.consent:
        raise VillageError("A personal case is shown to agents only with your consent.")
    revise(desk, case.number, consented=case.personal, feedback=decision.note, failures=0)
    what = "Let the agents see it" if case.personal else "Offered it to the agents"
    turns.pass_to(desk, case, "investigator", "owner", what, decision.note)


_CHOICES = {"approve": _approve, "change": _change, "abort": _abort, "offer": _offer}
