"""Where a role's things are in a Hermes home."""

import os
from pathlib import Path
from typing import Any, NamedTuple, get_args

from village_server.errors import VillageError
from village_server.vocabulary import CaseRole

SERVER = "village"  # The name of our MCP server, which Hermes also gives to its set of tools.


class Profile(NamedTuple):
    home: Path
    role: CaseRole

    @property
    def name(self) -> str:
        return f"village-{self.role}"

    @property
    def folder(self) -> Path:
        return self.home / "profiles" / self.name

    @property
    def key_file(self) -> Path:
        # Not in `.env`, which Hermes would hand on to any shell that the owner grants.
        return self.folder / "village.key"


def profiles_in(home: Path) -> list[Profile]:
    return [Profile(home, role) for role in get_args(CaseRole)]


def hermes_call(program: Path, home: Path, profile: str) -> tuple[list[str], dict[str, str]]:
    """The start of a command and its environment. Without `-p`, a sticky profile would be used."""
    return [str(program), "-p", profile], os.environ | {"HERMES_HOME": str(home)}


def read_config(folder: Path) -> dict[str, Any]:
    import yaml  # The library that Hermes reads it with.

    path = folder / "config.yaml"
    try:
        config = yaml.safe_load(path.read_bytes())
    except OSError as error:
        raise VillageError(f"{path} cannot be read: {error.strerror}.") from None
    except yaml.YAMLError:
        # Its own message quotes the line, which may hold a key.
        raise VillageError(f"{path} is not valid YAML.") from None
    return config if isinstance(config, dict) else {}
