"""The rules that hold whoever moves a case, and the deadlines by which none is forgotten."""

from collections.abc import Callable, Iterator
from functools import partial

from village_server.desk.agents import claims, recall, turns
from village_server.desk.agents.dossiers import discard, dossier_of, revise
from village_server.desk.cases import Case
from village_server.desk.desk import UNCLAIMED, UNCLAIMED_AFTER, Desk

CLAIM_LIFE = 1_800.0


def attach(desk: Desk) -> None:
    def has_agents(case: Case) -> bool:
        may_offer = not case.personal and desk.has_key("investigator")
        return may_offer and claims.has_tokens(desk, personal=False)

    desk.has_agents = has_agents
    desk.on_change.append(partial(_after_change, desk))
    desk.add_chore(partial(_meet_deadlines, desk))


def _after_change(desk: Desk, before: Case | None, case: Case) -> None:
    if before is None:
        return
    number = case.number
    if before.state == "closed" and case.state != "closed":
        discard(desk, number)
    if (before.state, before.role) != (case.state, case.role):
        claims.release(desk, number)
    if case.state not in ("executing", "paused"):
        revise(desk, number, approval=None)
    if case.state not in turns.WITH_AGENTS:
        revise(desk, number, consented=False)

    dossier = dossier_of(desk, number)
    if case.personal:
        recall.forget(desk, number)
    if case.state == "closed":
        recall.remember(desk, case, dossier)
    elif case.personal and case.state in turns.WITH_AGENTS and not dossier.consented:
        turns.move(desk, case, "review", "desk", "Handed to you", "Agents need your consent.")
    elif dossier.approval and not dossier.is_approved(case):
        note = "The facts are no longer those that you approved it for."
        turns.move(desk, case, "decision", "desk", "Voided the approval", note)


def _meet_deadlines(desk: Desk, now: float) -> float | None:
    deadlines = list(_deadlines(desk))
    for due, act in deadlines:
        if due <= now:
            with desk.transaction():
                act()
    # Whatever was done has stirred this chore again, so the next deadline is found then.
    return min((due for due, _ in deadlines if due > now), default=None)


def _deadlines(desk: Desk) -> Iterator[tuple[float, Callable[[], object]]]:
    for claim in claims.select(desk, "WHERE held"):
        case, note = desk.cases.get(claim.number), "Nothing came of it within half an hour."
        yield claim.claimed_at + CLAIM_LIFE, partial(turns.fail, desk, case, claim.role, note)
    for case in desk.cases.select("WHERE state = 'paused'"):
        if role := dossier_of(desk, case.number).paused_for:
            resume = partial(
                turns.pass_to, desk, case, role, "desk", f"Offered to the {role} again"
            )
            yield case.moved_at + turns.PAUSE, resume
    for case in desk.cases.select("WHERE state IN ('executing', 'verifying') AND role IS NULL"):
        hand_over = partial(turns.move, desk, case, "review", "desk", "Handed to you", UNCLAIMED)
        yield case.moved_at + UNCLAIMED_AFTER, hand_over
