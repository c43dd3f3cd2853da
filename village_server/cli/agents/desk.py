"""Calling the desk as an agent."""

from pathlib import Path
from typing import Any

from village_server.cli.client import call
from village_server.errors import VillageError


def ask_desk(operation: str, body: dict[str, Any] | None = None, key: str | None = None) -> Any:
    return call(f"api/agents/{operation}", "ROLE", body or {}, key=key)


def read_key(path: Path) -> str:
    try:
        key = path.read_text(errors="replace").strip()
    except OSError as error:
        raise VillageError(f"{path} cannot be read: {error.strerror}.") from None
    if not key:
        raise VillageError(f"{path} holds no key.")
    return key
