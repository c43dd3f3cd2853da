"""The desk's two tables. Only `Desk` writes through this, and anyone may read."""

import json
import sqlite3
from typing import Any

from village_server.desk.cases import Case, Entry
from village_server.errors import NotFoundError
from village_server.signals.kinds import CaseMoved

_FIELDS = tuple(Case.model_fields)
_COLUMNS = ", ".join(_FIELDS)
_VALUES = ", ".join(f":{field}" for field in _FIELDS)


def _row(case: Case) -> dict[str, Any]:
    return dict(case) | {"facts": json.dumps(case.facts)}


class CaseStore:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def select(self, clauses: str, *values: object) -> list[Case]:
        """`clauses` is SQL of our own, as in `WHERE state = ? ORDER BY moved_at LIMIT 1`."""
        rows = self._database.execute(f"SELECT {_COLUMNS} FROM cases {clauses}", values)
        named = (dict(zip(_FIELDS, row, strict=True)) for row in rows)
        return [Case(**row | {"facts": json.loads(row["facts"])}) for row in named]

    def get(self, number: int) -> Case:
        found = self.select("WHERE number = ?", number) if abs(number) < 2**63 else []
        if not found:
            raise NotFoundError("There is no such case.")
        return found[0]

    def find(self, fingerprint: str) -> Case | None:
        return next(iter(self.select("WHERE fingerprint = ?", fingerprint)), None)

    def record_of(self, number: int, most: int = -1) -> list[Entry]:
        """The newest entries, oldest first."""
        rows = self._database.execute(
            f"SELECT {', '.join(Entry.model_fields)} FROM case_record "
            "WHERE number = ? ORDER BY id DESC LIMIT ?",
            (number, most),
        )
        return [Entry(**dict(zip(Entry.model_fields, row, strict=True))) for row in rows][::-1]

    def open_as_signals(self) -> list[CaseMoved]:
        fields = [field for field in CaseMoved.model_fields if field in _FIELDS]
        query = f"SELECT {', '.join(fields)} FROM cases WHERE state != 'closed'"
        rows = self._database.execute(query)
        return [CaseMoved(**dict(zip(fields, row, strict=True))) for row in rows]

    def count_open(self) -> int:
        query = "SELECT count(*) FROM cases WHERE state != 'closed'"
        count: int = self._database.execute(query).fetchone()[0]
        return count

    def add(self, case: Case) -> Case:
        """Gives the case with the number that it was dealt."""
        insert = f"INSERT INTO cases ({_COLUMNS}) VALUES ({_VALUES})"
        cursor = self._database.execute(insert, _row(case) | {"number": None})
        return case.model_copy(update={"number": cursor.lastrowid})

    def update(self, before: Case, after: Case) -> None:
        row = _row(after)
        changed = [field for field in _FIELDS if getattr(before, field) != getattr(after, field)]
        if changed:
            assignments = ", ".join(f"{field} = :{field}" for field in changed)
            self._database.execute(f"UPDATE cases SET {assignments} WHERE number = :number", row)

    def append(self, case: Case, at: float, who: str, what: str, note: str) -> None:
        self._database.execute(
            "INSERT INTO case_record (number, at, who, what, state, note) "
            "VALUES (?, ?, ?, ?, ?, ?)",
            (case.number, at, who, what, case.state, note),
        )
