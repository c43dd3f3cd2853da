"""What a finding, or the lack of one, does to its case."""

import json
from collections.abc import Collection
from typing import Any

from village_server.desk.cases import Case
from village_server.desk.desk import Desk
from village_server.desk.findings import Finding, coarsely
from village_server.vocabulary import CaseState

MISSES_TO_CLEAR = 3
# An agent that is changing things finishes, and is verified, even if the finding goes away.
UNDER_WAY: tuple[CaseState, ...] = ("executing", "verifying")


def report(
    desk: Desk,
    finding: Finding,
    monitor: str | None = None,
    *,
    for_owner: bool = False,
    happened_at: float | None = None,
    expires_at: float | None = None,
) -> Case:
    """Open the finding's case, or bring it up to date. It joins the caller's transaction.

    `monitor` is by default the fingerprint's detector. With `for_owner` no agent is offered it.
    A case that was closed as done reopens if `happened_at`, by default now, is later than that.
    """
    now = desk.now()
    seen: dict[str, Any] = {
        "monitor": monitor or finding.detector,
        "title": finding.heading(),
        "facts": finding.facts,
        "digest": finding.digest(),
        "present": True,
        "misses": 0,
        "seen_at": now,
        "expires_at": expires_at,
    }
    with desk.transaction():
        case = desk.cases.find(finding.fingerprint)
        if case is None:
            return _open(desk, finding, seen, for_owner)
        seen["sightings"] = case.sightings + 1
        if finding.personal and not case.personal:  # What was once personal stays so.
            marked = "Marked as personal"
            case = desk.amend(case.number, case.version, "desk", marked, personal=True)
        if case.state == "closed":
            if what := _why_reopen(
                case, seen["digest"], now if happened_at is None else happened_at
            ):
                return _reopen(desk, case, finding, seen, what, for_owner)
        elif seen["digest"] != case.digest:
            return _change(desk, case, finding, seen)
        elif not case.present:
            desk.append(case.number, who=seen["monitor"], what="Seen again")
        current = case.model_copy(update=seen)
        desk.cases.update(case, current)
        return current


def clear(desk: Desk, fingerprint: str, note: str = "") -> None:
    """The finding is gone. Nothing happens if it never had a case."""
    with desk.transaction():
        case = desk.cases.find(fingerprint)
        if case is None or not case.present:
            return
        desk.cases.update(case, case.model_copy(update={"present": False}))
        if case.state == "closed" or case.state in UNDER_WAY:
            desk.append(case.number, who=case.monitor, what="No longer seen", note=note)
        else:
            number, version, who = case.number, case.version, case.monitor
            desk.transition(number, version, "closed", who=who, note=note, outcome="cleared")


def complete_run(desk: Desk, monitor: str, found: Collection[str]) -> None:
    """A monitor has looked at everything, and found only these fingerprints."""
    with desk.transaction():
        for case in desk.cases.select("WHERE monitor = ? AND present", monitor):
            if case.fingerprint in found:
                continue
            desk.cases.update(case, case.model_copy(update={"misses": case.misses + 1}))
            if case.misses + 1 >= MISSES_TO_CLEAR:
                clear(desk, case.fingerprint, "Absent from three complete runs.")


def clear_expired(desk: Desk, now: float) -> float | None:
    """A chore, for senders that may fall silent without saying that all is well."""
    expiring = "WHERE present AND expires_at IS NOT NULL"
    for case in desk.cases.select(f"{expiring} AND expires_at <= ?", now):
        clear(desk, case.fingerprint, "Its sender has stopped repeating it.")
    soonest = desk.cases.select(f"{expiring} ORDER BY expires_at LIMIT 1")
    return soonest[0].expires_at if soonest else None


def _first_state(desk: Desk, case: Case, for_owner: bool) -> CaseState:
    desk.check_room()
    return "review" if for_owner or not desk.has_agents(case) else "triage"


def _open(desk: Desk, finding: Finding, seen: dict[str, Any], for_owner: bool) -> Case:
    case = Case(
        number=0,
        version=1,
        fingerprint=finding.fingerprint,
        lane=finding.lane,
        personal=finding.personal,
        state="triage",
        opened_at=seen["seen_at"],
        moved_at=seen["seen_at"],
        **seen,
    )
    case = case.model_copy(update={"state": _first_state(desk, case, for_owner)})
    return desk.add(case, who=case.monitor, what="Opened")


def _why_reopen(case: Case, digest: str, happened_at: float) -> str | None:
    if case.is_silenced:
        return None
    if not case.present or (case.outcome == "done" and happened_at > case.moved_at):
        return "Reopened as a regression"
    return "Reopened, as its facts changed" if digest != case.digest else None


def _reopen(
    desk: Desk, case: Case, finding: Finding, seen: dict[str, Any], what: str, for_owner: bool
) -> Case:
    is_regression = what.endswith("regression")
    changes = seen | desk.moved(_first_state(desk, case, for_owner))
    changes |= {"opened_at": desk.now(), "regressions": case.regressions + is_regression}
    note = _differences(case, finding)
    return desk.amend(case.number, case.version, seen["monitor"], what, note, **changes)


def _change(desk: Desk, case: Case, finding: Finding, seen: dict[str, Any]) -> Case:
    number, note = case.number, _differences(case, finding)
    changes = seen | {"acknowledged": False}
    if case.acknowledged:
        changes["moved_at"] = desk.now()  # It comes back at the top of the list.
    desk.amend(number, case.version, seen["monitor"], "The facts changed", note, **changes)
    for hook in desk.on_material_change:
        hook(desk.cases.get(number))
    return desk.cases.get(number)


def _differences(case: Case, finding: Finding) -> str:
    def shown(fact: object) -> str:
        return "nothing" if fact is None else json.dumps(fact, ensure_ascii=False)[:100]

    names = finding.model_copy(update={"facts": case.facts | finding.facts}).material()
    pairs = ((name, case.facts.get(name), finding.facts.get(name)) for name in names)
    return "\n".join(
        f"{name}: from {shown(old)} to {shown(new)}"
        for name, old, new in pairs
        if coarsely(old) != coarsely(new)
    )
