"""Kanban tasks that wait for a person."""

import sqlite3

from village_server.sources.hermes.database import column_or_null, columns_of
from village_server.sources.hermes.values import to_time

# The events that move a task. A comment on one does not start its wait again.
_LAST_MOVE = """(
    SELECT max(created_at) FROM task_events WHERE task_id = tasks.id
    AND kind IN ('blocked', 'gave_up', 'status', 'review_requested')
)"""


def read_waiting(database: sqlite3.Connection) -> list[float | None]:
    """When each such task began to wait."""
    columns = columns_of(database, "tasks")
    if not columns:
        return []
    moved = _LAST_MOVE if columns_of(database, "task_events") else "NULL"
    rows = database.execute(
        f"SELECT coalesce({moved}, created_at) FROM tasks WHERE status IN ('blocked', 'review') "
        f"AND {column_or_null('block_kind', columns)} IS NOT 'dependency'"
    )
    return [to_time(since) for (since,) in rows]
