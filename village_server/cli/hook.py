"""`village hook`: puts our hook into a coding agent's settings, and takes it out again."""

import json
import os
import re
import shlex
import sys
import time
import zlib
from pathlib import Path
from typing import Any, NamedTuple

import click

from village_server.cli.client import CallError, call, village_address
from village_server.errors import VillageError

SCRIPT = "village-hook.py"
SHARED_EVENTS = [
    *("SessionStart", "UserPromptSubmit", "PreToolUse", "PermissionRequest", "PostToolUse"),
    *("PreCompact", "SubagentStart", "SubagentStop", "Stop", "SessionEnd"),
]


class Agent(NamedTuple):
    variable: str  # That moves its folder.
    folder: str
    file: str
    events: list[str]

    def settings(self) -> Path:
        return Path(os.environ.get(self.variable) or Path.home() / self.folder) / self.file


AGENTS = {
    "claude-code": Agent(
        "CLAUDE_CONFIG_DIR",
        ".claude",
        "settings.json",
        [*SHARED_EVENTS, "PostToolUseFailure", "PermissionDenied", "Notification", "StopFailure"],
    ),
    "codex": Agent("CODEX_HOME", ".codex", "hooks.json", [*SHARED_EVENTS, "Interrupt"]),
}
AGENT = click.argument("agent", type=click.Choice(list(AGENTS)), default="claude-code")
SETTINGS = click.option("--settings", type=click.Path(path_type=Path), help="Another file to edit.")
YES = click.option("--yes", is_flag=True, help="Show the change, and make it without asking.")


@click.group()
def hook() -> None:
    """Show Claude Code or Codex as the Workshop's crew."""


@hook.command()
@AGENT
@SETTINGS
@YES
def install(agent: str, settings: Path | None, yes: bool) -> None:
    """Add the hook. Reads VILLAGE_URL, and a crew key from VILLAGE_KEY."""
    from village_server.sources import hook as script

    path, tool = settings or AGENTS[agent].settings(), agent.replace("-", "_")
    text, content = _read(path)
    if content.get("disableAllHooks") is True:
        raise VillageError(
            f"{path} has disableAllHooks, so no hook would run. Nothing was changed."
        )
    try:
        call("api/in/claude-code", "crew", {"session_id": "trial", "hook_event_name": "Trial"})
    except CallError as error:
        raise VillageError(f"{error} Nothing was changed.") from None
    words = [os.path.realpath(sys.executable), "-I", "-S", str(_hook_folder() / SCRIPT), tool]
    words.append(str(_address_file(path)))
    # Python exits with 2 if the script is gone, and that exit code would block the agent's tool.
    command = f"{shlex.join(words)} 2>/dev/null || true"
    hooks = _without_ours(content).setdefault("hooks", {})
    for event in AGENTS[agent].events:
        handler = {"type": "command", "command": command, "timeout": 3}
        hooks.setdefault(event, []).append({"hooks": [handler]})
    new_text = _agreed(path, text, content, yes)
    url, key = village_address()
    _write(_hook_folder() / SCRIPT, Path(script.__file__).read_bytes())
    _write(_address_file(path), json.dumps({"url": url, "key": key}).encode())
    _save(path, text, new_text)
    trust = ", once you have trusted it there" if agent == "codex" else ""
    click.echo(f"The hook is installed. It counts from the agent's next session{trust}.")


@hook.command()
@AGENT
@SETTINGS
@YES
def remove(agent: str, settings: Path | None, yes: bool) -> None:
    """Take the hook out, with its copy of the key."""
    path = settings or AGENTS[agent].settings()
    text, content = _read(path)
    _save(path, text, _agreed(path, text, _without_ours(content), yes))
    _address_file(path).unlink(missing_ok=True)
    click.echo("The hook is not installed now.")


def _hook_folder() -> Path:
    import platformdirs

    return platformdirs.user_config_path("village")


def _address_file(settings: Path) -> Path:
    """One for each settings file, so that taking the hook out of one leaves the others working."""
    return _hook_folder() / f"{zlib.crc32(bytes(settings.resolve())):08x}.json"


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(dict(pairs)) < len(pairs):
        raise ValueError("a setting is given twice, and one would be lost")
    return dict(pairs)


def _parse(text: str) -> Any:
    return json.loads(text.removeprefix("\ufeff").strip() or "{}", object_pairs_hook=_unique)


def _read(path: Path) -> tuple[str, dict[str, Any]]:
    try:
        text = path.read_bytes().decode() if path.exists() else ""
        content = _parse(text)
    except (OSError, ValueError) as error:
        raise VillageError(f"{path} cannot be read ({error}). Nothing was changed.") from None
    hooks = content.get("hooks", {}) if isinstance(content, dict) else None
    if not (isinstance(hooks, dict) and all(isinstance(each, list) for each in hooks.values())):
        raise VillageError(f"{path} is not laid out as hooks are. Nothing was changed.")
    return text, content


def _is_ours(handler: Any) -> bool:
    return isinstance(handler, dict) and SCRIPT in str(handler.get("command"))


def _without_ours(content: dict[str, Any]) -> dict[str, Any]:
    """Take our handlers out, and whatever held nothing but them."""
    for event, groups in list(content.get("hooks", {}).items()):
        for group in list(groups):
            handlers = group.get("hooks") if isinstance(group, dict) else None
            if not (isinstance(handlers, list) and any(map(_is_ours, handlers))):
                continue
            group["hooks"] = [handler for handler in handlers if not _is_ours(handler)]
            if not group["hooks"]:
                groups.remove(group)
            if not groups:
                del content["hooks"][event]
            if not content["hooks"]:
                del content["hooks"]
    return content


def _agreed(path: Path, text: str, content: dict[str, Any], yes: bool) -> str:
    """The file's new text, once the owner has seen the change and accepted it."""
    import difflib

    if content == _parse(text):
        return text
    indent = next(iter(re.findall(r'^([ \t]+)"', text, re.MULTILINE)), "  ")
    old, new = (
        json.dumps(each, indent=indent, ensure_ascii=False).split("\n")
        for each in (_parse(text), content)
    )
    # With no context, since the lines around may hold the owner's secrets.
    click.echo("\n".join(difflib.unified_diff(old, new, str(path), str(path), n=0, lineterm="")))
    if not yes:
        click.confirm("Make this change?", abort=True)
    return ("\r\n" if "\r\n" in text else "\n").join([*new, ""])


def _save(path: Path, text: str, new_text: str) -> None:
    if new_text == text:
        return
    if _read(path)[0] != text:
        raise VillageError(f"{path} has just been changed by something else. Try again.")
    if text:
        backup = path.with_name(f"{path.name}.{time.time_ns()}.backup")
        _write(backup, text.encode())
        click.echo(f"The old file is kept as {backup}.")
    _write(path.resolve(), new_text.encode(errors="backslashreplace"))  # A link stays a link.


def _write(path: Path, content: bytes) -> None:
    """Whole or not at all. A new file is its owner's alone, since settings may hold keys."""
    draft = path.with_name(f"{path.name}.draft")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.touch(0o600)
        draft.write_bytes(content)
        draft.chmod(path.stat().st_mode if path.exists() else 0o600)
        draft.replace(path)
    except OSError as error:
        raise VillageError(f"{path} cannot be written: {error.strerror}.") from None
