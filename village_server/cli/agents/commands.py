"""`village mcp` and `village agents`. Each loads what it needs only when it is called."""

import json
import os
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from itertools import count
from pathlib import Path
from typing import Any, get_args

import click

from village_server.cli.client import CallError
from village_server.cli.options import PATH, data_options, open_keys
from village_server.errors import VillageError
from village_server.vocabulary import CaseRole

HOME = click.option(
    "--hermes",
    "home",
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    default=lambda: os.environ.get("HERMES_HOME") or Path.home() / ".hermes",
    help="The Hermes home. [default: HERMES_HOME, or ~/.hermes]",
)
PROGRAM = click.option(
    "--program", default="hermes", show_default=True, help="The Hermes command, or its path."
)


def _need_the_extra() -> None:
    if not (find_spec("mcp") and find_spec("yaml")):
        raise VillageError("This needs the extra: pip install 'village-server[mcp]'")


def _find(program: str) -> Path:
    found = shutil.which(program)
    if found is None:
        raise VillageError(f"There is no command {program}. Give its path with --program.")
    return Path(found).absolute()


@contextmanager
def _calling() -> Iterator[None]:
    try:
        yield
    except CallError as error:
        raise VillageError(str(error)) from None


@click.command()
@click.option("--key-file", type=PATH, help="Read the key from a file, and not from VILLAGE_KEY.")
def mcp(key_file: Path | None) -> None:
    """Serve the desk's tools for one role, over stdio. Reads VILLAGE_URL and VILLAGE_KEY."""
    _need_the_extra()
    from village_server.cli.agents.desk import read_key
    from village_server.cli.mcp_server import serve_tools

    with _calling():
        serve_tools(read_key(key_file) if key_file else None)


@click.group()
def agents() -> None:
    """Put Hermes Agent to work at the case desk."""


@agents.command()
@HOME
@PROGRAM
@click.option("--url", envvar="VILLAGE_URL", help="Where Hermes finds the village.")
@data_options
def setup(home: Path, program: str, url: str | None, **flags: Any) -> None:
    """Add a profile and a key for each role, and the dispatcher. Nothing is overwritten."""
    _need_the_extra()
    from village_server.cli.agents.setup import set_up
    from village_server.config import load_settings

    def new_key(role: CaseRole) -> str:
        keys = open_keys(flags)
        taken = {name for name, _, _ in keys.listed()}
        names = (f"hermes-{role}-{number}" for number in count(1))
        return keys.add(next(name for name in names if name not in taken), role, time.time())

    if home.parent.name == "profiles":
        raise VillageError(f"{home} is a profile. Give the home, {home.parent.parent}.")
    if url is None:
        settings = load_settings(**flags)
        host = "127.0.0.1" if settings.host in ("0.0.0.0", "::") else settings.host
        url = (
            f"http://[{host}]:{settings.port}" if ":" in host else f"http://{host}:{settings.port}"
        )
    if not url.startswith(("http://", "https://")):
        raise VillageError("--url must begin with http:// or https://.")
    for line in set_up(home, _find(program), url, new_key):
        click.echo(line)
    click.echo("Cases now go to Hermes first, for as long as its gateway runs.")


@agents.command()
@HOME
@PROGRAM
def dispatch(home: Path, program: str) -> None:
    """Ask the gate, and start each role that has a case waiting. It is a job in Hermes."""
    from village_server.cli.agents.dispatch import dispatch

    dispatch(home, _find(program))


@agents.command()
@click.argument("role", type=click.Choice(get_args(CaseRole)))
@click.argument("case", type=int)
@HOME
@PROGRAM
def work(role: CaseRole, case: int, home: Path, program: str) -> None:
    """Run one role on one case, in the foreground."""
    _need_the_extra()
    from village_server.cli.agents.profile import Profile
    from village_server.cli.agents.work import work

    with _calling():
        work(Profile(home, role), _find(program), case)


@agents.command()
@click.option("--key-file", type=PATH, required=True, help="The executor's key.")
def guard(key_file: Path) -> None:
    """The executor's pre_tool_call hook. Blocks whatever is not in the approved plan."""
    from village_server.cli.agents.guard import objection

    reason = objection(sys.stdin.buffer.read(), key_file, os.environ.get("VILLAGE_CASE", "0"))
    if reason is not None:
        click.echo(json.dumps({"action": "block", "message": reason}))
