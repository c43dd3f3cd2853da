"""What an agent is told of a case. The owner's notes on the timeline are no part of it."""

from village_server.desk.agents import claims
from village_server.desk.agents.dossiers import StepNote, Verdict, dossier_of
from village_server.desk.agents.plan import Plan
from village_server.desk.cases import Case
from village_server.desk.desk import Desk
from village_server.desk.findings import FlatFacts
from village_server.model import Model
from village_server.vocabulary import CaseState, Lane


class Receipt(Model):
    case: int
    version: int
    state: CaseState
    is_still_yours: bool


class Briefing(Model):
    case: int
    version: int
    claim: int
    title: str
    fingerprint: str
    lane: Lane
    facts: FlatFacts
    monitor_still_finds_it: bool
    seconds_since_seen: int
    regressions: int
    feedback: str
    plan: Plan | None  # For an investigator, the one before.
    answers: tuple[str, ...]
    journal: tuple[StepNote, ...]
    verdict: Verdict | None


def receipt_for(case: Case) -> Receipt:
    is_held = case.role is not None and case.state != "decision"
    return Receipt(case=case.number, version=case.version, state=case.state, is_still_yours=is_held)


def briefing_for(desk: Desk, case: Case) -> Briefing:
    (claim,) = claims.select(desk, "WHERE held AND number = ?", case.number)
    dossier = dossier_of(desk, case.number)
    return Briefing(
        case=case.number,
        claim=claim.id,
        monitor_still_finds_it=case.present,
        seconds_since_seen=round(desk.now() - case.seen_at),
        **case.model_dump(include=set(Briefing.model_fields)),
        **dossier.model_dump(include=set(Briefing.model_fields)),
    )
