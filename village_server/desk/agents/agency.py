"""What each operation does. The caller's role comes from its key, and never from what it sends."""

from village_server.desk.agents import alarms, claims, recall, turns
from village_server.desk.agents import operations as ops
from village_server.desk.agents.briefing import Briefing, Receipt, briefing_for, receipt_for
from village_server.desk.agents.checks import faults_of
from village_server.desk.agents.claims import Agent
from village_server.desk.agents.dossiers import StepNote, Verdict, dossier_of, revise
from village_server.desk.agents.gate import ask_gate, hindrance
from village_server.desk.cases import Case
from village_server.desk.desk import Desk
from village_server.errors import ConflictError, NotFoundError, VillageError
from village_server.model import Model

HINDRANCES = {
    "busy": "Finish the case that you hold first.",
    "outage": "This role is resting after an outage of its model.",
    "capped": "The day's tokens are spent.",
}


class ForbiddenError(VillageError):
    """The role, or the approved plan, does not allow it."""


class ReturnedError(VillageError):
    """A plan has faults."""


class Allowed(Model):
    allowed: bool = True


def require_role(agent: Agent, operation: type[ops.Operation]) -> None:
    if agent.role not in operation.roles:
        raise ForbiddenError(f"Only the {' or '.join(operation.roles)} may do this.")


def perform(desk: Desk, agent: Agent, operation: ops.Operation) -> Model:
    require_role(agent, type(operation))
    match operation:
        case ops.AskGate():
            return ask_gate(desk, agent)
        case ops.Recall():
            return recall.search(desk, agent.role, operation.query)
        case ops.ReadCase():
            return briefing_for(desk, _held(desk, agent, operation.case))
        # These two leave a record of a refusal, which one transaction round them would take back.
        case ops.CheckCommand():
            return _check(desk, agent, operation)
        case ops.PostPlan():
            return _post_plan(desk, agent, operation)
    with desk.transaction():
        return _update(desk, agent, operation)


def _update(desk: Desk, agent: Agent, operation: ops.Operation) -> Model:
    match operation:
        case ops.ClaimCase():
            return _claim(desk, agent, operation.case)
        case ops.JournalStep():
            return receipt_for(_journal(desk, agent, operation))
        case ops.GiveVerdict():
            return receipt_for(_judge(desk, agent, operation))
        case ops.GiveUp():
            case = _held(desk, agent, operation.case, operation.version)
            return receipt_for(turns.fail(desk, case, agent.role, operation.reason))
        case ops.EndRun():
            _end_run(desk, agent, operation)
            return Model()
    raise NotImplementedError(operation.name)


def _visible(desk: Desk, agent: Agent, number: int) -> Case:
    """A personal case exists only for the role whose turn it is."""
    case = desk.cases.get(number)
    if case.personal and not (case.role == agent.role or turns.waits_for(case, agent.role)):
        raise NotFoundError("There is no such case.")
    return case


def _held(desk: Desk, agent: Agent, number: int, version: int | None = None) -> Case:
    case, claim = _visible(desk, agent, number), claims.held_by(desk, agent)
    if claim is None or claim.number != number:
        raise ConflictError("You do not hold this case, or no longer. Do nothing more about it.")
    if version is not None:
        case.check_version(version)
    return case


def _claim(desk: Desk, agent: Agent, number: int) -> Briefing:
    case, role = _visible(desk, agent, number), agent.role
    if not turns.waits_for(case, role):
        raise ConflictError(f"This case is not waiting for the {role}.")
    if why_not := hindrance(desk, agent, case.personal):
        raise ConflictError(HINDRANCES[why_not])
    case = desk.transition(number, case.version, turns.WORKS_IN[role], who=role, role=role)
    claims.add(desk, agent, case)
    return briefing_for(desk, case)


def _post_plan(desk: Desk, agent: Agent, posted: ops.PostPlan) -> Receipt:
    case, plan = _held(desk, agent, posted.case, posted.version), posted.plan
    if faults := faults_of(plan, case.facts, lambda number: recall.can_recall(desk, number)):
        desk.append(case.number, who="desk", what="Returned a plan", note="\n".join(faults))
        raise ReturnedError(f"The plan is returned. {' '.join(faults)}")
    answers = tuple(question.suggested for question in plan.questions)
    with desk.transaction():
        revise(desk, case.number, plan=plan, planned_for=case.digest, answers=answers)
        revise(desk, case.number, feedback="", journal=(), verdict=None)
        posted_it = f"Posted a plan of {plan.risk} risk"
        return receipt_for(turns.move(desk, case, "decision", agent.role, posted_it, plan.summary))


def _check(desk: Desk, agent: Agent, asked: ops.CheckCommand) -> Allowed:
    if reason := _why_refuse(desk, agent, asked):
        alarms.report_refusal(desk, agent, asked.case, asked.command, reason)
        raise ForbiddenError(f"{reason} Do not run it. The owner has been told.")
    desk.append(asked.case, who="desk", what="Allowed a command", note=asked.command)
    return Allowed()


def _why_refuse(desk: Desk, agent: Agent, asked: ops.CheckCommand) -> str | None:
    try:
        case = _held(desk, agent, asked.case)
    except (NotFoundError, ConflictError):
        return "This executor does not hold that case."
    dossier = dossier_of(desk, case.number)
    if dossier.plan is None or not dossier.is_approved(case):
        return "The plan has no current approval."
    return None if dossier.plan.holds(asked.command) else "The command is not in the approved plan."


def _journal(desk: Desk, agent: Agent, said: ops.JournalStep) -> Case:
    case, role = _held(desk, agent, said.case, said.version), agent.role
    dossier = dossier_of(desk, case.number)
    steps = len(dossier.plan.steps) if dossier.plan else 0
    if said.step > steps:
        raise VillageError(f"The plan's last step is {steps}.")
    journal = {note.step: note for note in dossier.journal}
    journal[said.step] = StepNote(step=said.step, outcome=said.outcome, note=said.note)
    revise(desk, case.number, journal=tuple(journal[step] for step in sorted(journal)))

    what, outcomes = f"Step {said.step}: {said.outcome}", [n.outcome for n in journal.values()]
    if said.outcome == "failed":
        return turns.move(desk, case, "failed", role, what, said.note)
    if len(journal) < steps or "undone" in outcomes:
        return desk.amend(case.number, case.version, role, what, said.note)
    if "skipped" in outcomes:
        return turns.move(desk, case, "review", role, what, said.note)
    return turns.pass_to(desk, case, "verifier", role, what, said.note)


def _judge(desk: Desk, agent: Agent, given: ops.GiveVerdict) -> Case:
    case = _held(desk, agent, given.case, given.version)
    revise(desk, case.number, verdict=Verdict(result=given.result, evidence=given.evidence))
    what = f"Verdict: {given.result.replace('_', ' ')}"
    if given.result == "not_fixed":
        return turns.move(desk, case, "failed", agent.role, what, given.evidence)
    # A model's word alone closes nothing. The monitor must have stopped finding it too.
    is_over = given.result == "fixed" and not case.present
    return turns.move(
        desk, case, "closed" if is_over else "review", agent.role, what, given.evidence
    )


def _end_run(desk: Desk, agent: Agent, run: ops.EndRun) -> None:
    found = claims.select(desk, "WHERE id = ? AND key_name = ? AND role = ?", run.claim, *agent)
    if not found:
        raise NotFoundError("There is no such claim.")
    (claim,) = found
    if claim.ending is not None:
        return  # A report that was sent again counts once.
    claims.settle(desk, claim, run.tokens, run.ending)
    case = desk.cases.get(claim.number)
    if claim.held and run.ending == "outage":
        revise(desk, case.number, paused_for=agent.role)
        note = "Its model could not be reached. It tries again in a quarter of an hour."
        turns.move(desk, case, "paused", agent.role, "Paused", note)
    elif claim.held:
        turns.fail(desk, case, agent.role, "The run ended with its work unfinished.")
    alarms.mind_outages(desk, agent.role)
