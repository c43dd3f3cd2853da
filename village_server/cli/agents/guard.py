"""The executor's hook in Hermes: no tool but the desk's is used without a yes from the desk."""

import json
from pathlib import Path
from typing import Any

from village_server.cli.agents.desk import ask_desk, read_key
from village_server.cli.agents.profile import SERVER
from village_server.cli.client import RefusedError


def command_of(tool: str, arguments: dict[str, Any]) -> str:
    """A call as a plan spells it: a shell command as it is, and any other as name and JSON."""
    # A folder or a background flag changes what a command does. A time limit does not.
    given = {name for name, value in arguments.items() if value} - {"timeout"}
    if tool == "terminal" and given == {"command"}:
        return str(arguments["command"])
    return f"{tool} {json.dumps(arguments, sort_keys=True, ensure_ascii=False)}"


def objection(payload: bytes, key_file: Path, case: str) -> str | None:
    try:
        call = json.loads(payload)
        if call["tool_name"].startswith(f"mcp__{SERVER}__"):
            return None
        command = command_of(call["tool_name"], call["tool_input"] or {})
        answer = ask_desk("check", {"case": int(case), "command": command}, read_key(key_file))
        return None if answer["allowed"] is True else "The desk did not say yes."
    except RefusedError as error:
        return str(error)
    except (
        Exception
    ) as error:  # Hermes goes ahead when a hook fails, so every failure must be a no.
        return f"The desk could not be asked, so nothing may run: {error}"
