"""`jobs.json`, less its prompts, errors and addresses."""

import hashlib
import re
from pathlib import Path
from typing import Any, Literal, NamedTuple

from village_server.sources.base import UnreadableError
from village_server.sources.hermes.files import parse_json, read_text
from village_server.sources.hermes.values import to_text, to_time

Outcome = Literal["ok", "failed", "undelivered", "unknown"]

OUTCOMES: dict[str, Outcome] = {
    "ok": "ok",
    "delivery_queued": "ok",
    "delivery_failed": "undelivered",
    "error": "failed",
    "blocked_config": "failed",
}
DISPATCHER_SCRIPT = "village-case-gate.sh"  # As `village agents setup` names it.
COPIED = 50  # Hermes names an unnamed job after this many characters of its prompt.
_HEX_ID = re.compile(r"[0-9a-f]{12}")
# The file does not say whether a name was chosen, and the prompt may have been edited since.
# So only a name that nobody would write as a prompt is believed: `morning-brief`.
_CHOSEN_NAME = re.compile(r"[a-z][a-z0-9]*(?:[-_][a-z0-9]+)+")


class Job(NamedTuple):
    id: str
    name: str | None = None  # None unless it has the shape of a chosen one.
    is_copy: bool = False  # Whether Hermes made that name all the same.
    paused: bool = False
    finite: bool = False  # Whether it has a last run, after which Hermes deletes it.
    spent: bool = False  # Whether it will never run again.
    is_stalled: bool = False  # Hermes could work out no next time for it.
    next_run: float | None = None
    last_run: float | None = None  # When it ended.
    outcome: Outcome | None = None
    is_dispatcher: bool = False

    @property
    def code(self) -> str:
        """Its id, fit to be shown. An edited file may have any text for one."""
        if _HEX_ID.fullmatch(self.id):
            return self.id
        return hashlib.sha256(self.id.encode()).hexdigest()[:12]


class JobsFile:
    """Most reads are woken by another file, so this one is parsed only when it has changed."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._digest: int | None = None
        self._jobs: tuple[list[Job], int] = [], 0

    def read(self) -> tuple[list[Job], int]:
        """The jobs, and how many entries are none."""
        text = read_text(self._path)
        if text is None:
            return [], 0
        if hash(text) != self._digest:
            self._jobs = _parse(text, self._path)
            self._digest = hash(text)
        return self._jobs


def _parse(text: str, path: Path) -> tuple[list[Job], int]:
    document = parse_json(text, path)
    entries = document.get("jobs", []) if isinstance(document, dict) else document
    if not isinstance(entries, list):
        raise UnreadableError("bad_reply", f"{path} holds no list of jobs. Mend or restore it.")
    jobs: dict[str, Job] = {}
    for position, entry in enumerate(entries):
        if isinstance(entry, dict) and entry:
            job = _job(entry, position)
            jobs.setdefault(job.id, job)
    return list(jobs.values()), len(entries) - len(jobs)


def _job(entry: dict[str, Any], position: int) -> Job:
    state, name = entry.get("state"), to_text(entry.get("name"))
    seems_chosen = len(name) < COPIED and _CHOSEN_NAME.fullmatch(name)
    spent = state == "completed"
    paused = not spent and (state == "paused" or not entry.get("enabled", True))
    is_once = _part(entry, "schedule", "kind") == "once"
    return Job(
        id=_id(entry, position),
        name=name if seems_chosen else None,
        is_copy=bool(seems_chosen) and _is_copy(name, entry),
        paused=paused,
        finite=is_once or _part(entry, "repeat", "times") is not None,
        spent=spent,
        is_stalled=state == "error",
        next_run=None if paused or spent else to_time(entry.get("next_run_at")),
        last_run=to_time(entry.get("last_run_at")),
        outcome=_outcome(entry),
        is_dispatcher=to_text(entry.get("script")).rpartition("/")[2] == DISPATCHER_SCRIPT,
    )


def _id(entry: dict[str, Any], position: int) -> str:
    given = entry.get("id") or entry.get("job_id")
    if not isinstance(given, str | int):
        return f"no id, made {to_time(entry.get('created_at')) or position}"
    return str(given).encode(errors="replace").decode()


def _part(entry: dict[str, Any], table: str, key: str) -> object:
    found = entry.get(table)
    return found.get(key) if isinstance(found, dict) else None


def _is_copy(name: str, entry: dict[str, Any]) -> bool:
    skills = entry.get("skills")
    origins = [entry.get("prompt"), entry.get("script"), entry.get("skill")]
    origins += skills if isinstance(skills, list) else [skills]
    return any(origin and to_text(origin)[:COPIED].strip() == name for origin in origins)


def _outcome(entry: dict[str, Any]) -> Outcome | None:
    status = entry.get("last_status")
    if status is None:
        return None
    outcome = OUTCOMES.get(to_text(status), "unknown")
    return "undelivered" if outcome == "ok" and entry.get("last_delivery_error") else outcome
