"""systemd's timers as `job` signals. It runs on the sender's side, with the standard library."""

import json
import os
import subprocess
from datetime import UTC, datetime
from typing import Any

from village_server.errors import VillageError

PROPERTIES = [
    *("Id", "ActiveState", "SubState", "Result", "ExecMainStatus"),
    *("InactiveExitTimestamp", "ExecMainExitTimestamp"),
    *("InactiveExitTimestampMonotonic", "ExecMainExitTimestampMonotonic"),
]
Unit = dict[str, str]


def _systemctl(is_user: bool, *arguments: str) -> str:
    command = ["systemctl", *(["--user"] * is_user), *arguments]
    env = os.environ | {"TZ": "UTC", "LC_ALL": "C"}
    try:
        done = subprocess.run(command, env=env, capture_output=True, text=True, timeout=20)
    except (OSError, subprocess.TimeoutExpired):
        raise VillageError("systemctl cannot be run, or does not answer.") from None
    if done.returncode != 0:
        raise VillageError(f"systemctl says: {done.stderr.strip()}")
    return done.stdout


def read_timers(is_user: bool) -> list[dict[str, Any]]:
    try:
        return _read(is_user)
    except (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError):
        raise VillageError("What systemctl says of its timers is not understood.") from None


def _read(is_user: bool) -> list[dict[str, Any]]:
    try:
        timers = json.loads(_systemctl(is_user, "list-timers", "--all", "--output=json"))
    except ValueError:
        raise VillageError("Reading timers needs systemd 246 or later.") from None
    # A timer whose service is missing starts nothing.
    timers = [timer for timer in timers if timer["activates"]]
    names = [timer[unit] for timer in timers for unit in ("unit", "activates")]
    if not names:
        return []
    shown = _systemctl(is_user, "show", f"--property={','.join(PROPERTIES)}", "--", *names)
    units = [
        dict(line.partition("=")[::2] for line in block.splitlines())
        for block in shown.strip().split("\n\n")
    ]
    return [_reading(*three) for three in zip(timers, units[::2], units[1::2], strict=True)]


def _time(unit: Unit, name: str) -> float | None:
    try:
        moment = datetime.strptime(unit.get(name, ""), "%a %Y-%m-%d %H:%M:%S UTC")  # noqa: DTZ007
    except ValueError:
        return None
    return moment.replace(tzinfo=UTC).timestamp()


def _reading(listed: dict[str, Any], timer: Unit, service: Unit) -> dict[str, Any]:
    # A one-shot service is "activating" for as long as it runs.
    is_active = service["ActiveState"] in ("activating", "active", "deactivating", "reloading")
    is_running = is_active and service["SubState"] not in ("exited", "auto-restart")
    at_rest = "idle" if timer["ActiveState"] == "active" else "paused"
    reading = {
        "kind": "job",
        "name": listed["unit"].removesuffix(".timer").replace("@", " "),
        "state": "running" if is_running else at_rest,
        "started_at": _time(service, "InactiveExitTimestamp"),
        # Both `left` and `passed` only look like durations, so neither is read.
        "next_run": listed["next"] // 10**6 if 0 < (listed["next"] or 0) < 10**16 else None,
    }
    if is_running:
        return reading
    began, ended = (int(service.get(name) or 0) for name in PROPERTIES[-2:])
    return reading | {
        "ended_at": _time(service, "ExecMainExitTimestamp") or reading["started_at"],
        "failed": service.get("Result", "success") != "success",
        "duration": (ended - began) / 1e6 if 0 < began <= ended else None,
        "exit_code": int(service["ExecMainStatus"]) if ended else None,
    }
