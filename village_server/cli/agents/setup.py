"""Sets Hermes up for the three roles. It only ever adds: whatever is there already is kept."""

import shlex
import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import yaml

from village_server.cli.agents.profile import (
    SERVER,
    Profile,
    hermes_call,
    profiles_in,
    read_config,
)
from village_server.errors import VillageError
from village_server.files import read_toml
from village_server.sources.hermes.jobs import DISPATCHER_SCRIPT
from village_server.vocabulary import CaseRole

VILLAGE = [sys.executable, "-m", "village_server"]
JOB, SCHEDULE = "village-case-gate", "every 1m"
# A profile inherits nothing, so it gets a copy of the owner's choice of model and safeguards.
COPIED = (
    *("model", "providers", "custom_providers", "fallback_providers", "fallback_model"),
    *("security", "approvals"),
)


def set_up(
    home: Path, program: Path, url: str, new_key: Callable[[CaseRole], str]
) -> Iterator[str]:
    """Yields a line about each thing, as it is done."""
    owners = read_config(home)
    if not owners.get("model"):
        raise VillageError(f"The Hermes in {home} has no model yet. Run `hermes model` first.")
    souls = read_toml(Path(__file__).with_name("roles.toml"))
    for profile in profiles_in(home):
        if profile.key_file.exists():
            yield f"kept   {profile.key_file}"
        else:
            yield _add(profile.key_file, new_key(profile.role))
        config = yaml.safe_dump(_config(profile, owners, url), sort_keys=False)
        yield _add(profile.folder / "config.yaml", config)
        yield _add(profile.folder / "SOUL.md", f"{souls['all']}\n{souls[profile.role]}")
        yield _add(profile.folder / ".no-bundled-skills", "")
    dispatch = [*VILLAGE, "agents", "dispatch", "--hermes", str(home), "--program", str(program)]
    script = f"VILLAGE_URL={shlex.quote(url)} exec {shlex.join(dispatch)}\n"
    yield _add(home / "scripts" / DISPATCHER_SCRIPT, script)
    yield _schedule(home, program)
    yield _try_tools(Profile(home, "investigator"), program, url)


def _config(profile: Profile, owners: dict[str, Any], url: str) -> dict[str, Any]:
    key_file = ["--key-file", str(profile.key_file)]
    mcp = [*VILLAGE, "mcp", *key_file]
    server = {"command": mcp[0], "args": mcp[1:], "env": {"VILLAGE_URL": url}}
    config = {name: owners[name] for name in COPIED if name in owners} | {
        "platform_toolsets": {"cli": [SERVER]},
        "mcp_servers": {SERVER: server},
        "mcp_discovery_timeout": 60,  # After 1.5 s Hermes would start the model without its tools.
        "tools": {"tool_search": {"enabled": "off"}},
        "memory": {"memory_enabled": False, "user_profile_enabled": False},
        "curator": {"enabled": False},
        "agent": {"max_turns": 50},  # A check, a command and a journal entry for each step.
    }
    if profile.role == "executor":
        guard = shlex.join([*VILLAGE, "agents", "guard", *key_file])
        config |= {"hooks": {"pre_tool_call": [{"command": guard}]}, "hooks_auto_accept": True}
    return config


def _add(path: Path, text: str) -> str:
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if path.exists() or path.is_symlink():
            return f"kept   {path}"
        path.touch(mode=0o600, exist_ok=False)
        path.write_text(text)
    except OSError as error:
        raise VillageError(f"{path} cannot be written: {error.strerror}.") from None
    return f"wrote  {path}"


def _ask_hermes(program: Path, home: Path, profile: str, *arguments: str) -> str:
    """What it prints. It may exit with 0 even when it refuses, so the caller must look."""
    hermes, environment = hermes_call(program, home, profile)
    try:
        done = subprocess.run(
            [*hermes, *arguments],
            env=environment,
            input="",
            capture_output=True,
            text=True,
            timeout=120,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise VillageError(f"Hermes could not be run: {error}") from None
    if done.returncode:
        raise VillageError(f"Hermes failed:\n{done.stdout}{done.stderr}".rstrip())
    return done.stdout


def _schedule(home: Path, program: Path) -> str:
    """Hermes is asked to do it, since its gateway may be writing the list of jobs."""
    cron = partial(_ask_hermes, program, home, "default", "cron")
    if DISPATCHER_SCRIPT in cron("list", "--all"):
        return f"kept   the job {JOB}"
    said = cron("create", SCHEDULE, "--name", JOB, "--script", DISPATCHER_SCRIPT, "--no-agent")
    if "Created job" not in said:
        raise VillageError(f"The job could not be added: {said.strip()}")
    return f"added  the job {JOB}, {SCHEDULE}"


def _try_tools(profile: Profile, program: Path, url: str) -> str:
    """Without its own `mcp` extra, Hermes would run each role with no tools, and say nothing."""
    said = _ask_hermes(program, profile.home, profile.name, "mcp", "test", SERVER)
    if "Tools discovered" not in said:
        raise VillageError(
            f"Everything is in place, but Hermes cannot reach the desk:\n{said.rstrip()}\n"
            f"Mend that, see that the village runs at {url}, and run this again."
        )
    return "tried  the desk's tools from Hermes"
