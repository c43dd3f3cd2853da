"""`state.db`, which holds every transcript. Only ids, roles, times and counts are selected.

It may be gigabytes, and a row's counts lie behind its long system prompt, so every query here goes
by an index and touches few rows.
"""

import sqlite3
from typing import NamedTuple

from village_server.sources.hermes.database import column_or_null, columns_of
from village_server.sources.hermes.values import to_count, to_time

TOKENS = ("input_tokens", "output_tokens", "cache_read_tokens", "cache_write_tokens")
LARGEST_FAMILY = 500
RECENT_MESSAGES = 1_000
# Ids hold local times, so as summer time ends, the newest session's id is not the greatest.
_NEWEST_OF_JOB = """
    SELECT id, max(rowid) FROM
    (SELECT id, rowid FROM sessions WHERE id > ? AND id < ? ORDER BY id DESC LIMIT 64)
"""
_ADMITTED = """
    SELECT target_session_id FROM session_admissions
    WHERE principal_id = 'cron-owner' AND request_id = ?
"""
_LATELY_ACTIVE = f"""
    SELECT session_id FROM messages NOT INDEXED
    WHERE id > (SELECT max(id) FROM messages) - {RECENT_MESSAGES} AND session_id NOT GLOB 'cron_*'
    GROUP BY session_id ORDER BY max(id) DESC
"""
_LAST_MESSAGE = """
    SELECT role, finish_reason = 'tool_calls', timestamp FROM messages
    WHERE session_id = ? AND role IN ('user', 'assistant', 'tool')
    ORDER BY timestamp DESC, id DESC LIMIT 1
"""
_LAST_PROMPTS = """
    SELECT timestamp FROM messages WHERE session_id = ? AND role = 'user'
    ORDER BY timestamp DESC LIMIT 2
"""


class Session(NamedTuple):
    id: str
    source: str
    started: float
    ended: float | None
    tool_calls: int
    tokens: int


class Tail(NamedTuple):
    """A session's last message."""

    at: float
    is_prompt: bool
    is_answer: bool  # Anything else leaves the turn going on, or broken off.


class Effort(NamedTuple):
    """A session together with its sub-agents, and the sessions that it was compressed into."""

    session: str
    started: float
    ended: float | None
    active: float  # Its last sign of life.
    answered: bool
    tool_calls: int
    tokens: int
    subagents: int
    live_subagents: int


class Sessions:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        columns = columns_of(database, "sessions")
        self.is_ready = bool(columns and columns_of(database, "messages"))
        self._has_admissions = bool(columns_of(database, "session_admissions"))
        counts = ", ".join(column_or_null(name, columns) for name in ("tool_call_count", *TOKENS))
        self._select = f"SELECT id, source, started_at, ended_at, {counts} FROM sessions WHERE "

    def newest_of(self, job: str, run: str | None) -> str | None:
        """The id of a job's newest session. Later versions leave the job's id out of it."""
        row = None
        if self._has_admissions and run is not None:
            row = self._database.execute(_ADMITTED, [f"cron:{job}:{run}"]).fetchone()
        if row is None:
            digits = [f"cron_{job}_0", f"cron_{job}_:"]
            row = self._database.execute(_NEWEST_OF_JOB, digits).fetchone()
        return row[0] if isinstance(row[0], str) else None

    def lately_active(self) -> list[str]:
        """Newest first. A chat stays open for months, so only its messages can find it."""
        return [id for (id,) in self._database.execute(_LATELY_ACTIVE)]

    def get(self, id: str) -> Session | None:
        return next(iter(self._where("id = ?", id)), None)

    def tail(self, session: Session) -> Tail | None:
        row = self._database.execute(_LAST_MESSAGE, [session.id]).fetchone()
        if row is None or (at := to_time(row[2])) is None:
            return None
        return Tail(at, is_prompt=row[0] == "user", is_answer=row[0] == "assistant" and not row[1])

    def last_prompts(self, session: Session) -> list[float]:
        """When its last turn began, and then the one before, if there was one."""
        times = (to_time(at) for (at,) in self._database.execute(_LAST_PROMPTS, [session.id]))
        return [at for at in times if at is not None]

    def effort(self, root: Session, since: float = 0.0) -> Effort:
        """`since` leaves out the sub-agents of a chat's earlier turns."""
        family = self._family(root, since)
        own = [session for session, is_subagent in family if not is_subagent]
        subagents = [session for session, is_subagent in family if is_subagent]
        last = max(own, key=lambda session: session.started)
        # Only an open session can still be at work.
        tails = {s.id: self.tail(s) for s, _ in family if s.ended is None or s is last}
        answered = {id for id, tail in tails.items() if tail and tail.is_answer}
        signs = [session.ended or session.started for session, _ in family]
        signs += [tail.at for tail in tails.values() if tail]
        return Effort(
            session=root.id,
            started=root.started,
            ended=last.ended,
            active=max(signs),
            answered=last.id in answered,
            tool_calls=sum(session.tool_calls for session, _ in family),
            tokens=sum(session.tokens for session, _ in family),
            subagents=len(subagents),
            # Old versions never close a sub-agent, so its answer counts as its end.
            live_subagents=sum(s.ended is None and s.id not in answered for s in subagents),
        )

    def _family(self, root: Session, since: float) -> list[tuple[Session, bool]]:
        """Each session, and whether it is a sub-agent."""
        family, seen = [(root, False)], {root.id}
        for parent, below_subagent in family:  # It grows as it is walked.
            for child in self._where("parent_session_id = ?", parent.id):
                if child.id in seen or child.started < since or len(family) >= LARGEST_FAMILY:
                    continue
                # A compressed session's child begins as it ends, and a sub-agent before that.
                overlaps = parent.ended is None or child.started < parent.ended
                family.append((child, below_subagent or overlaps or child.source == "subagent"))
                seen.add(child.id)
        return family

    def _where(self, condition: str, value: str) -> list[Session]:
        rows = self._database.execute(self._select + condition, [value])
        return [
            Session(id, source, began, to_time(ended), to_count(calls), sum(map(to_count, tokens)))
            for id, source, started, ended, calls, *tokens in rows
            if (began := to_time(started)) is not None
        ]
