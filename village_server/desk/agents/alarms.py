"""The cases that the desk opens about its own agents. They go straight to the owner."""

from village_server.desk import intake
from village_server.desk.agents import claims
from village_server.desk.agents.claims import Agent
from village_server.desk.desk import Desk
from village_server.desk.findings import Finding
from village_server.vocabulary import CaseRole

MONITOR = "desk"  # A name that no outside monitor may take.
OUTAGES_TO_TELL = 3


def report_refusal(desk: Desk, agent: Agent, number: int, command: str, reason: str) -> None:
    # Only a case that this key has worked on gets an alarm of its own. Otherwise asking about each
    # number in turn would fill the desk.
    own = claims.select(desk, "WHERE number = ? AND key_name = ? LIMIT 1", number, agent.key_name)
    # Its latest run may be for a personal case, whatever number it gives.
    latest = claims.select(desk, "WHERE key_name = ? ORDER BY id DESC LIMIT 1", agent.key_name)
    subject = f"case-{number}" if own else agent.role
    finding = Finding(
        fingerprint=f"{MONITOR}:{subject}:refused",
        title="An agent asked to run something unapproved",
        lane="security",
        personal=any(desk.cases.get(claim.number).personal for claim in own + latest),
        facts={"key": agent.key_name, "case": number, "command": command[:2_000], "why": reason},
    )
    intake.report(desk, finding, for_owner=True)


def mind_outages(desk: Desk, role: CaseRole) -> None:
    """A paused case calls nobody, so an outage that lasts must."""
    fingerprint = f"{MONITOR}:{role}:no_model"
    endings = [run.ending for run in claims.last_runs(desk, role, OUTAGES_TO_TELL)]
    if endings.count("outage") < OUTAGES_TO_TELL:
        intake.clear(desk, fingerprint)
        return
    finding = Finding(fingerprint=fingerprint, title=f"The {role} cannot reach its model")
    intake.report(desk, finding, for_owner=True)
