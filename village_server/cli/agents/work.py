"""One run of one role: claim the case, wake Hermes, and tell the desk what it cost."""

import os
import signal
import subprocess
import time
from fnmatch import fnmatchcase
from pathlib import Path

from dotenv import dotenv_values

from village_server.cli.agents.desk import ask_desk, read_key
from village_server.cli.agents.profile import SERVER, Profile, hermes_call, read_config
from village_server.cli.client import CallError
from village_server.desk.agents.operations import Ending
from village_server.sources.hermes.database import query
from village_server.sources.hermes.layout import SESSIONS
from village_server.store.database import data_lock

LONGEST_RUN = 25 * 60  # Within the life of a claim.
# The gateway's environment holds the owner's whole `.env`, and the owner's working folder. A role
# gets only what any program needs and what reaches a model: no token for a bot or a device.
HANDED_ON = (
    *("PATH", "HOME", "USER", "LANG", "LC_*", "TZ", "TMPDIR", "XDG_*", "VILLAGE_URL"),
    *("*_PROXY", "*_proxy", "SSL_CERT_*", "*_CA_BUNDLE", "HERMES_HOME", "HERMES_DISABLE_*"),
    *("*_API_KEY", "*_BASE_URL", "ANTHROPIC_TOKEN", "HF_TOKEN", "COPILOT_GITHUB_TOKEN", "AWS_*"),
)
REPORT_PAUSES = (1, 5, 30, 120)
TOKENS_SINCE = """
    SELECT total(input_tokens + output_tokens + cache_read_tokens + cache_write_tokens)
    FROM sessions WHERE started_at >= ?
"""


def work(profile: Profile, program: Path, case: int) -> None:
    key = read_key(profile.key_file)
    command, environment = _hermes_run(profile, program, case)
    # A run may go on after its case has moved, and its tokens must not be taken for the next one's.
    with data_lock(profile.folder, "village"):
        claim = ask_desk("claim", {"case": case}, key)["claim"]
        began = time.time()
        ending = _run(command, environment, profile.folder / "workspace")
        tokens = _tokens_since(began, profile.folder / SESSIONS)
        _report({"claim": claim, "tokens": tokens, "ending": ending}, key)


def _tokens_since(began: float, sessions: Path) -> int:
    total = query(sessions, lambda database: database.execute(TOKENS_SINCE, (began,)).fetchone()[0])
    return int(total or 0)


def _hermes_run(profile: Profile, program: Path, case: int) -> tuple[list[str], dict[str, str]]:
    hermes, owners = hermes_call(program, profile.home, profile.name)
    # Named outright, because Hermes adds sets of its own to a list that it finds in the config.
    toolsets = (read_config(profile.folder).get("platform_toolsets") or {}).get("cli") or [SERVER]
    prompt = f"You hold case {case}, as the {profile.role}. Read it, and do your part."
    # `hermes -z` would not wait for MCP servers to start.
    command = [*hermes, "chat", "-Q", "--toolsets", ",".join(toolsets), "-q", prompt]
    # Hermes keeps model keys from its scripts, so they are read from the file.
    environment = {
        name: value
        for name, value in (dotenv_values(profile.home / ".env") | owners).items()
        if value and any(fnmatchcase(name, pattern) for pattern in HANDED_ON)
    }
    return command, environment | {"VILLAGE_CASE": str(case)}


def _run(command: list[str], environment: dict[str, str], folder: Path) -> Ending:
    folder.mkdir(exist_ok=True)
    with subprocess.Popen(command, env=environment, cwd=folder, process_group=0) as hermes:
        try:
            # Hermes exits with 1 when it gets no answer from the model, and 0 after any answer.
            return "outage" if hermes.wait(LONGEST_RUN) else "finished"
        except subprocess.TimeoutExpired:
            os.killpg(hermes.pid, signal.SIGKILL)
            return "finished"


def _report(run: dict[str, object], key: str) -> None:
    """The village may be restarting, and tokens that it never hears of would escape the cap."""
    for pause in REPORT_PAUSES:
        try:
            ask_desk("run", run, key)
            return
        except CallError:
            time.sleep(pause)
    ask_desk("run", run, key)
