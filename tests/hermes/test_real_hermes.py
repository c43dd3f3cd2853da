"""Real Hermes and a real `village serve`, with nobody watching, so that nothing is polled."""

import json

import pytest

from tests.hermes.model import TOKENS, scripted_model
from tests.hermes.real import Hermes
from tests.support.processes import eventually
from tests.support.server import Server

pytestmark = pytest.mark.services

JOBS = [
    {"name": "morning-brief", "prompt": "SCRIPT:count CANARY_PROMPT"},
    {"name": "mail-fanout", "prompt": "SCRIPT:delegate CANARY_PROMPT"},
    {"name": "failing-digest", "prompt": "SCRIPT:fail CANARY_PROMPT"},
    {"name": "quick-script", "script": "quick.sh", "no_agent": True},
    {"name": "lost-letter", "prompt": "SCRIPT:answer CANARY_PROMPT", "deliver": "telegram"},
    {"name": "one-shot", "prompt": "SCRIPT:answer CANARY_PROMPT", "schedule": "1h"},
    {"name": "never-ends", "prompt": "SCRIPT:hang CANARY_PROMPT"},
    {"prompt": "CANARY_UNNAMED SCRIPT:answer ask the clinic"},
]
EDIT_PROMPTS = """
from cron import jobs
for job in jobs.list_jobs():
    if "UNNAMED" in job["name"]:
        jobs.update_job(job["id"], {"prompt": "SCRIPT:answer something else"})
"""


def expect(server, table, name, **fields):
    def read():
        item = server.item(table, name) or {}
        return {field: item.get(field) for field in fields}

    eventually(read, fields, patience=90)


def test_a_morning_with_real_hermes(tmp_path):
    with scripted_model() as model, Hermes(tmp_path / "owner", model) as hermes:
        hermes.add_script("quick.sh", "sleep 0.2; echo CANARY_OUTPUT")
        hermes.create_due_jobs(*JOBS)
        assert hermes.python("-c", EDIT_PROMPTS).wait(60) == 0
        with Server(tmp_path, "--hermes", hermes.home) as server:
            expect(server, "jobs", "morning-brief", state="idle")
            assert len(server.state()["jobs"]) == len(JOBS)
            gateway = hermes.start("gateway", "run")
            see_counts_grow(server, model)
            see_two_subagents(server, model)
            see_endings(server, model)
            see_chats(server, model, hermes)
            see_a_task_wait(server, hermes)

            expect(server, "jobs", "never-ends", state="running")
            assert gateway.poll() is None
            gateway.kill()
            expect(server, "jobs", "never-ends", state="unknown")
            expect(server, "sources", "hermes", state="ok", scheduler="stopped")
            assert server.state_of("jobs", "morning-brief") == "idle"
            checked = server.command("check", "--hermes", hermes.home, "--data", server.data)
            assert "neutral label" in checked.stdout
            shown = json.dumps(server.state()) + checked.stdout + checked.stderr
        assert b"CANARY_" not in server.everything_written() + shown.encode()

    logs = "".join(log.read_text() for log in [hermes.log, *hermes.home.glob("logs/*.log")])
    assert "CANARY_ERROR" in logs
    troubles = ("database is locked", "malformed", "disk I/O error", "OperationalError")
    assert [trouble for trouble in troubles if trouble in logs] == []


def see_counts_grow(server, model):
    expect(server, "jobs", "morning-brief", state="running", tool_calls=0, tokens=0)
    expect(server, "sources", "hermes", state="ok", scheduler="running")
    for calls in (1, 2):
        model.let("count", calls - 1)
        counts = {"tool_calls": calls, "tokens": calls * TOKENS}
        expect(server, "jobs", "morning-brief", state="running", **counts)
    model.let("count", 2)
    expect(server, "jobs", "morning-brief", state="idle", tool_calls=2, tokens=3 * TOKENS)


def see_two_subagents(server, model):
    model.let("delegate", 0)
    expect(server, "jobs", "mail-fanout", state="running", subagents=2)
    model.let("help", 0)
    expect(server, "jobs", "mail-fanout", state="running", subagents=0)
    model.let("delegate", 1)
    expect(server, "jobs", "mail-fanout", state="idle", subagents=2, tokens=4 * TOKENS)


def see_endings(server, model):
    model.let("answer", 0)
    expect(server, "jobs", "failing-digest", state="failed", undelivered=False)
    expect(server, "jobs", "lost-letter", state="failed", undelivered=True)
    expect(server, "jobs", "one-shot", state="idle", next_run=None, tokens=TOKENS)
    script = server.item("jobs", "quick-script")
    assert (script["state"], script["tokens"]) == ("idle", None)
    assert script["duration"] == pytest.approx(script["ended_at"] - script["started_at"])


def see_chats(server, model, hermes):
    assert server.item("jobs", "chat") is None
    hermes.send_chat_message()
    see_a_turn(server, model, "talk")
    terminal = hermes.start("chat", "-Q", "-q", "SCRIPT:type CANARY_CHAT")
    see_a_turn(server, model, "type")
    assert terminal.wait(60) == 0


def see_a_turn(server, model, script):
    model.let(script, 0)
    expect(server, "jobs", "chat", state="running", tool_calls=1, tokens=TOKENS)
    model.let(script, 1)
    expect(server, "jobs", "chat", state="idle", tool_calls=1, tokens=2 * TOKENS)


def see_a_task_wait(server, hermes):
    task = hermes.start("kanban", "create", "CANARY_TASK", "--initial-status", "blocked")
    assert task.wait(60) == 0
    expect(server, "sources", "hermes", waiting=1)
