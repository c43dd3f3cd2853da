"""Full-text recall over closed cases. Each role finds, and is shown, only its own part of one."""

import json
import re
from itertools import islice

from village_server.desk.agents.alarms import MONITOR
from village_server.desk.agents.dossiers import Dossier
from village_server.desk.cases import Case
from village_server.desk.desk import Desk
from village_server.model import Model
from village_server.vocabulary import CaseRole

# The last column is the role's own. A case in which that is empty is not the role's business.
COLUMNS: dict[CaseRole, tuple[str, ...]] = {
    "investigator": ("title", "steps", "verdict", "findings"),
    "executor": ("title", "steps"),
    "verifier": ("title", "verdict"),
}
MOST_WORDS, MOST_FOUND, MOST_SHOWN = 12, 5, 1_500


class Recalled(Model):
    cases: list[dict[str, int | str]]


def forget(desk: Desk, number: int) -> None:
    desk.database.execute("DELETE FROM recall WHERE rowid = ?", (number,))


def can_recall(desk: Desk, number: int) -> bool:
    return bool(desk.database.execute("SELECT 1 FROM recall WHERE rowid = ?", (number,)).fetchall())


def remember(desk: Desk, case: Case, dossier: Dossier) -> None:
    # The desk's alarms about agents are not for agents, and may quote a personal case.
    if case.personal or case.monitor == MONITOR:
        return
    plan, verdict = dossier.plan, dossier.verdict
    if plan is None and can_recall(desk, case.number):
        return  # A return that cleared by itself teaches less than the time before.
    findings = [plan.summary, *(claim.text for claim in plan.claims)] if plan else []
    findings += [case.fingerprint, json.dumps(case.facts, ensure_ascii=False)]
    steps = [
        f"{step.what} [{step.target}] {step.command} ({said.outcome}) {said.note}"
        for said in dossier.journal
        if plan and (step := plan.steps[said.step - 1])
    ]
    judged = f"{plan.success} ({verdict.result}) {verdict.evidence}" if plan and verdict else ""
    desk.database.execute(
        "INSERT OR REPLACE INTO recall (rowid, title, findings, steps, verdict, outcome) "
        "VALUES (?, ?, ?, ?, ?, ?)",
        (case.number, case.title, "\n".join(findings), "\n".join(steps), judged, case.outcome),
    )


def search(desk: Desk, role: CaseRole, query: str) -> Recalled:
    # Only letters and digits go on, each word in quotes, so nothing is read as the search's syntax.
    words = [f'"{word[0]}"' for word in islice(re.finditer(r"[^\W_]+", query), MOST_WORDS)]
    if not words:
        return Recalled(cases=[])
    columns = COLUMNS[role]
    shown = ", ".join(f"substr({column}, 1, {MOST_SHOWN})" for column in columns)
    rows = desk.database.execute(
        f"SELECT rowid, outcome, {shown} FROM recall "
        f"WHERE recall MATCH ? AND {columns[-1]} != '' ORDER BY rank LIMIT {MOST_FOUND}",
        (f"{{{' '.join(columns)}}} : ({' OR '.join(words)})",),
    )
    names = ("case", "outcome", *columns)
    return Recalled(cases=[dict(zip(names, row, strict=True)) for row in rows])
