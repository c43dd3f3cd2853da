"""What the owner sees of cases, and may do with them."""

from typing import Annotated, Literal

from pydantic import Field, StrictInt

from village_server.desk.agents.review import PlanReview, review_of
from village_server.desk.cases import Case, Entry, Outcome
from village_server.desk.desk import Desk
from village_server.errors import ConflictError
from village_server.facts.reading import NEEDS_YOU
from village_server.model import Model
from village_server.vocabulary import CaseState, Lane

Action = Literal["acknowledge", "meant_off", "done", "wont_do", "not_relevant", "reopen"]
Shelf = Literal["open", "closed"]

MOST_ENTRIES = 200


class Act(Model):
    action: Action
    version: StrictInt
    note: Annotated[str, Field(max_length=2_000)] = ""


class CaseFile(Model):
    case: Case
    needs_you: bool
    actions: list[Action]
    review: PlanReview  # Read with the case, so that a page never shows two versions at once.
    record: list[Entry]  # The newest, oldest first.


class CaseLine(Model):
    number: int
    title: str
    lane: Lane
    state: CaseState
    outcome: Outcome | None
    moved_at: float
    needs_you: bool
    acknowledged: bool


class CaseList(Model):
    total: int
    cases: list[CaseLine]


def actions_for(case: Case) -> list[Action]:
    if case.state == "closed":
        return [] if case.outcome == "cleared" else ["reopen"]
    actions: list[Action] = ["acknowledge"] if case.needs_you else []
    if case.fingerprint.startswith("village.service:") and case.fingerprint.endswith(":stopped"):
        actions.append("meant_off")
    return [*actions, "done", "wont_do", "not_relevant"]


def file_of(desk: Desk, number: int) -> CaseFile:
    case, record = desk.cases.get(number), desk.cases.record_of(number, MOST_ENTRIES)
    return CaseFile(
        case=case,
        needs_you=case.needs_you,
        actions=actions_for(case),
        review=review_of(desk, number),
        record=record,
    )


def act(desk: Desk, number: int, asked: Act) -> None:
    case, action, note = desk.cases.get(number), asked.action, asked.note.strip()
    case.check_version(asked.version)
    if action not in actions_for(case):
        raise ConflictError("That cannot be done with the case as it stands.")
    if action == "acknowledge":
        desk.amend(number, asked.version, "owner", "Acknowledged", note, acknowledged=True)
    elif action == "reopen":
        desk.check_room()
        desk.transition(number, asked.version, "review", who="owner", note=note, what="Reopened")
    else:
        desk.transition(number, asked.version, "closed", who="owner", note=note, outcome=action)


_IS_NEEDED = f"state IN {tuple(sorted(NEEDS_YOU))} AND NOT acknowledged"
_LINE = f"""json_object(
    'number', number, 'title', title, 'lane', lane, 'state', state, 'outcome', outcome,
    'moved_at', CAST(moved_at AS INTEGER),
    'needs_you', json(iif({_IS_NEEDED}, 'true', 'false')),
    'acknowledged', json(iif(acknowledged, 'true', 'false'))
)"""
_SHELVES: dict[Shelf, tuple[str, str]] = {
    "open": ("state != 'closed'", f"{_IS_NEEDED} DESC, moved_at DESC"),
    "closed": ("state = 'closed'", "moved_at DESC"),
}


def list_as_json(desk: Desk, shelf: Shelf, most: int) -> str:
    """A `CaseList`. SQLite writes it, which is several times as quick as a model for each line."""
    where, order = _SHELVES[shelf]
    (total,) = desk.database.execute(f"SELECT count(*) FROM cases WHERE {where}").fetchone()
    query = f"SELECT {_LINE} FROM cases WHERE {where} ORDER BY {order} LIMIT ?"
    lines = ",".join(line for (line,) in desk.database.execute(query, (most,)))
    return f'{{"total":{total},"cases":[{lines}]}}'
