"""The Village's hook for Claude Code and Codex. It sends what kind of step was taken, and no more.

This file is copied out and run alone, as `python3 -I -S hook.py TOOL FILE`, with the address
and key in that file. The agent waits only for its payload to be read: a detached child does
the rest, and that is why nearly every import is late.
"""

from __future__ import annotations

import os
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

PATIENCE = 5  # Seconds, after which the child ends whatever it is doing.
STEPS = {
    "SessionStart": "opened",
    "UserPromptSubmit": "prompted",
    "PreToolUse": "called",
    "PermissionRequest": "asked",
    "PermissionDenied": "answered",
    "PostToolUse": "answered",
    "PostToolUseFailure": "answered",
    "PreCompact": "busy",
    "SubagentStart": "prompted",
    "SubagentStop": "closed",
    "Stop": "stopped",
    "StopFailure": "stopped",
    "Interrupt": "stopped",
    "SessionEnd": "closed",
}
NOTIFICATIONS = {"idle_prompt": "stopped", "elicitation_dialog": "asked"}
# These tools do nothing but wait for a person.
QUESTIONS = ("AskUserQuestion", "ExitPlanMode", "request_user_input")
EDITORS = ("Edit", "MultiEdit", "Write", "NotebookEdit", "apply_patch")
# The first role with a word in the agent's type, or among the first words of its command.
ROLE_WORDS = {
    "test": "test tests tester pytest jest vitest tox qa",
    "deploy": "deploy deployer release releaser publish kubectl helm terraform ansible",
    "verify": "verify verifier review reviewer audit auditor explore plan lint ruff mypy eslint",
    "build": "build builder make cmake compile gradle mvn tsc",
    "code": "code coder implementer developer",
}
COMMAND_WORDS = 3
# The words after these name files, and not work.
CHORES = "cd ls cat head tail grep rg sed git echo find rm cp mv mkdir touch test"


def _number(id: object) -> int | None:
    import hashlib

    if not id or not isinstance(id, str):
        return None
    return int.from_bytes(hashlib.sha256(id.encode(errors="replace")).digest()[:6], "big")


def _role_among(words: list[str]) -> str | None:
    return next((role for role, own in ROLE_WORDS.items() if set(own.split()) & set(words)), None)


def _role(payload: dict[str, Any]) -> str | None:
    """None leaves the role as it was, so that a glance at a file does not change anyone's hat."""
    import re

    if role := _role_among(re.findall("[a-z]+", str(payload.get("agent_type", "")).lower())):
        return role
    if payload.get("tool_name") in EDITORS:
        return "code"
    arguments = payload.get("tool_input")
    command = arguments.get("command") if isinstance(arguments, dict) else None
    words = []
    for part in re.split("&&|[;|]", str(command or "")[:1000]):
        program, *rest = part.split()[:COMMAND_WORDS] or [""]
        if program not in CHORES.split():
            words += [program.rpartition("/")[2], *rest]
    return _role_among(words)


def _step(payload: dict[str, Any]) -> str | None:
    event = str(payload["hook_event_name"])
    if event == "Notification":
        return NOTIFICATIONS.get(str(payload.get("notification_type")))
    if event == "PreToolUse" and payload.get("tool_name") in QUESTIONS:
        return "asked"
    if event == "PreCompact" and payload.get("trigger") == "manual":
        return None  # No stop follows it.
    if event.startswith("Subagent") and not payload.get("agent_id"):
        return None  # It would be taken for the session's own.
    return "stopped" if payload.get("is_interrupt") is True else STEPS.get(event)


def _background(payload: dict[str, Any]) -> list[int] | None:
    tasks = payload.get("background_tasks")
    if payload["hook_event_name"] != "Stop" or not isinstance(tasks, list):
        return None
    going = [t for t in tasks if isinstance(t, dict) and t.get("status") in ("running", "pending")]
    return [number for task in going[:100] if (number := _number(task.get("id")))]


def whitelist(payload: Any, tool: str, sent: float) -> dict[str, Any] | None:
    """A payload's signal, or None if it tells nothing. Raises ValueError for any other JSON."""
    if not isinstance(payload, dict) or not _number(payload.get("session_id")):
        raise ValueError("session_id")
    if "hook_event_name" not in payload:
        raise ValueError("hook_event_name")
    step = _step(payload)
    if step is None:
        return None
    return {
        "kind": "crew",
        "tool": tool,
        "session": _number(payload["session_id"]),
        "agent": _number(payload.get("agent_id")),
        "event": step,
        "sent": sent,
        "role": _role(payload),
        "call": _number(payload.get("tool_use_id")),
        "background": _background(payload),
    }


def _send(text: bytes, tool: str, address_file: str, sent: float) -> None:
    import http.client
    import json
    from urllib.parse import urlsplit

    signal = whitelist(json.loads(text), tool, sent)
    if signal is None:
        return
    with open(address_file, "rb") as file:
        village = json.load(file)
    url = urlsplit(village["url"])
    kind = http.client.HTTPSConnection if url.scheme == "https" else http.client.HTTPConnection
    connection = kind(url.netloc)
    headers = {"Authorization": f"Bearer {village['key']}", "Content-Type": "application/json"}
    path = f"{url.path.rstrip('/')}/api/in/claude-code"
    connection.request("POST", path, json.dumps(signal).encode(), headers)
    connection.getresponse()


def _detach() -> None:
    """Let go of the agent's pipes and process group, so that it neither waits nor ends us."""
    os.setsid()
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)
    os.closerange(3, 1024)

    import signal

    signal.alarm(PATIENCE)


def main() -> None:
    try:
        sent, text = time.time(), sys.stdin.buffer.read()
        if os.fork() == 0:
            _detach()
            _send(text, sys.argv[1], sys.argv[2], sent)
    finally:
        os._exit(0)  # Any output or other exit code could reach the model, or block its tool.


if __name__ == "__main__":
    main()
