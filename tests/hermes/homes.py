"""Small Hermes homes for tests, with its tables and indexes and only some of its columns."""

import json
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta, timezone

from village_server.sources.hermes.home import Memory, read_home

NOW = 1_800_014_400.0
SECRET = "CANARY_"
ID = "0123456789ab"

SCHEMAS = {
    "cron/executions.db": """
        CREATE TABLE executions (
            id TEXT PRIMARY KEY, job_id TEXT, source TEXT, pid INTEGER, process_started_at INTEGER,
            status TEXT, claimed_at TEXT, started_at TEXT, finished_at TEXT, error TEXT);
        CREATE INDEX by_job ON executions(job_id, claimed_at DESC, id DESC);
        CREATE INDEX by_status ON executions(status, claimed_at DESC, id DESC);
    """,
    # As in Hermes, the long texts come before the times and counts.
    "state.db": """
        CREATE TABLE sessions (
            id TEXT PRIMARY KEY, source TEXT, system_prompt TEXT, parent_session_id TEXT,
            started_at REAL, ended_at REAL, tool_call_count INTEGER, input_tokens INTEGER,
            output_tokens INTEGER, cache_read_tokens INTEGER, cache_write_tokens INTEGER,
            title TEXT);
        CREATE TABLE messages (
            id INTEGER PRIMARY KEY AUTOINCREMENT, session_id TEXT, role TEXT, content TEXT,
            timestamp REAL, finish_reason TEXT, active INTEGER DEFAULT 1);
        CREATE INDEX by_source ON sessions(source);
        CREATE INDEX by_source_and_id ON sessions(source, id);
        CREATE INDEX by_parent ON sessions(parent_session_id);
        CREATE INDEX by_start ON sessions(started_at DESC);
        CREATE INDEX by_session ON messages(session_id, timestamp);
        CREATE INDEX by_session_if_active ON messages(session_id, active, timestamp);
    """,
    "kanban.db": """
        CREATE TABLE tasks (
            id TEXT PRIMARY KEY, title TEXT, status TEXT, created_at INTEGER, block_kind TEXT);
        CREATE TABLE task_events (task_id TEXT, kind TEXT, payload TEXT, created_at INTEGER);
    """,
}


def iso(at):
    zone = timezone(timedelta(hours=1))
    return None if at is None else datetime.fromtimestamp(at, UTC).astimezone(zone).isoformat()


class FakeHome:
    """Times are given as seconds from `now`, so those in the past are negative."""

    def __init__(self, path, now=NOW):
        self.path, self.now = path, now
        self.memory = Memory()
        (path / "cron").mkdir(parents=True, exist_ok=True)

    def at(self, offset):
        return None if offset is None else self.now + offset

    def read(self, after=0):
        return read_home(self.path, self.at(after), self.memory)

    def status(self, name="morning-brief", after=0):
        return self.read(after).jobs.get(name)

    def write(self, name, text):
        """By rename, as Hermes does."""
        (self.path / name).parent.mkdir(parents=True, exist_ok=True)
        draft = (self.path / name).with_name("draft.tmp")
        draft.write_text(text)
        draft.replace(self.path / name)

    def job(self, name="morning-brief", id=ID, last_run=None, next_run=600, **fields):
        return {
            "id": id,
            "name": name,
            "prompt": f"{SECRET} read my post",
            "schedule": {"kind": "interval", "minutes": 10},
            "repeat": {"times": None, "completed": 0},
            "last_run_at": iso(self.at(last_run)),
            "next_run_at": iso(self.at(next_run)),
        } | fields

    def jobs(self, *jobs):
        self.write("cron/jobs.json", json.dumps({"jobs": jobs}))

    def tick(self, at=0, well=True):
        self.write("cron/ticker_heartbeat", str(self.at(at)))
        if well:
            self.write("cron/ticker_last_success", str(self.at(at)))

    def gateway(self, at=0, active_agents=0, **fields):
        state = {"active_agents": active_agents, "platforms": {"telegram": {}}}
        state["updated_at"] = iso(self.at(at))
        self.write("gateway_state.json", json.dumps(state | fields))

    def connect(self, name):
        is_new = not (self.path / name).exists()
        database = sqlite3.connect(self.path / name, isolation_level=None)
        database.execute("PRAGMA synchronous=OFF")
        if is_new:
            database.executescript(f"PRAGMA journal_mode=WAL; BEGIN; {SCHEMAS[name]} COMMIT;")
        return database

    def sql(self, name, statement, *values):
        with closing(self.connect(name)) as database:
            database.execute(statement, values)

    def put(self, name, table, **row):
        places = ", ".join("?" * len(row))
        self.sql(name, f"REPLACE INTO {table} ({', '.join(row)}) VALUES ({places})", *row.values())

    def run(self, status, began=-10, ended=None, job=ID, source="builtin", **fields):
        self.put(
            "cron/executions.db",
            "executions",
            id=f"{job}{began}",
            job_id=job,
            source=source,
            status=status,
            claimed_at=iso(self.at(began)),
            started_at=None if status == "claimed" else iso(self.at(began)),
            finished_at=iso(self.at(ended)),
            error=SECRET,
            **fields,
        )

    def session(self, id=None, began=-9, ended=None, source="cron", parent=None, calls=0, tokens=0):
        id = id or f"cron_{ID}_20270115_{500_000 + began}"
        self.put(
            "state.db",
            "sessions",
            id=id,
            source=source,
            system_prompt=SECRET,
            title=SECRET,
            parent_session_id=parent,
            started_at=self.at(began),
            ended_at=self.at(ended),
            tool_call_count=calls,
            input_tokens=tokens // 2,
            cache_read_tokens=tokens - tokens // 2,
        )
        return id

    def say(self, session, role, at, finish=None):
        self.put(
            "state.db",
            "messages",
            session_id=session,
            role=role,
            content=SECRET,
            timestamp=self.at(at),
            finish_reason=finish,
        )
