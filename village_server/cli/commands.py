"""The commands and their options. Each loads what it needs only when it is called."""

import json
import time
from datetime import datetime
from pathlib import Path
from typing import Any, get_args

import click

from village_server.cli.agents.commands import agents, mcp
from village_server.cli.hook import hook
from village_server.cli.options import PATH, data_options, open_keys
from village_server.cli.report import report
from village_server.errors import VillageError
from village_server.vocabulary import DEFAULT_PORT, Scope

DOCKER = click.option(
    "--docker", multiple=True, metavar="[NAME=]URL", help="A Docker host to watch. Repeatable."
)
HERMES = click.option(
    "--hermes", multiple=True, metavar="DIR", help="A Hermes Agent home to read. Repeatable."
)
OLLAMA = click.option(
    "--ollama", metavar="URL", help="An Ollama server, to word the residents' talk."
)


class Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except VillageError as error:
            raise click.ClickException(str(error)) from None


@click.group(cls=Commands)
@click.version_option(package_name="village-server")
def village() -> None:
    """Your home server as a toy island."""


village.add_command(agents)
village.add_command(hook)
village.add_command(mcp)
village.add_command(report)


@village.command()
@click.option("--host", help="The address to listen on. [default: 127.0.0.1]")
@click.option("--port", type=int, help=f"[default: {DEFAULT_PORT}]")
@data_options
@DOCKER
@HERMES
@OLLAMA
def serve(**flags: Any) -> None:
    """Run the live village, and print a one-time sign-in link."""
    from village_server.cli.serve import serve_live
    from village_server.config import find_origin

    serve_live(find_origin(**flags))


def _moment(text: str) -> datetime:
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        raise ValueError("give a date and time such as 2027-06-21T20:30") from None
    if not 1971 <= moment.year <= 2052:
        raise ValueError("give a year from 1971 to 2052")
    return moment


@village.command()
@click.option("--port", type=click.IntRange(0, 65_535), default=DEFAULT_PORT + 1, show_default=True)
@click.option("--seed", type=int, default=1, show_default=True)
@click.option("--at", type=_moment, metavar="ISO", help="The island's date and time at the start.")
@click.option("--moment", metavar="NAME", help="Stage one moment at once, again and again.")
@click.option("--export", type=PATH, metavar="DIR", help="Write a static site instead of serving.")
@click.option("--days", type=click.IntRange(1, 16), help="Export only so many of the season's 16.")
def demo(
    port: int,
    seed: int,
    at: datetime | None,
    moment: str | None,
    export: Path | None,
    days: int | None,
) -> None:
    """Run a simulated village, with no sign-in."""
    from village_server.cli.demo import export_demo, serve_demo

    if export is not None:
        export_demo(export, seed, at, moment, days)
    elif days is not None:
        raise click.UsageError("--days needs --export.")
    else:
        serve_demo(port, seed, at, moment)


@village.group()
def season() -> None:
    """The residents' story."""


@season.command("record")
@click.option("--days", type=click.IntRange(1, 3_650), default=16, show_default=True)
@click.option("--seed", type=int, default=1, show_default=True)
@click.option("--out", type=PATH, metavar="DIR", required=True)
@data_options
@OLLAMA
def record(days: int, seed: int, out: Path, **flags: Any) -> None:
    """Tell a season at once, and write its conversations to a folder."""
    from village_server.cli.season import record_season
    from village_server.config import load_settings

    if flags["data"] and not flags["data"].expanduser().is_dir():
        raise VillageError(f"There is no village in {flags['data']}. Check --data.")
    record_season(days, seed, out, load_settings(**flags))


@village.group()
def key() -> None:
    """Make, list and revoke keys."""


@key.command("add")
@click.argument("name")
@click.option("--scope", type=click.Choice(get_args(Scope)), required=True)
@data_options
def add_key(name: str, scope: Scope, **flags: Any) -> None:
    """Print a new key. It cannot be shown again."""
    click.echo(open_keys(flags, may_be_new=True).add(name, scope, time.time()))


@key.command("list")
@data_options
def list_keys(**flags: Any) -> None:
    """List each key's name, scope and date."""
    for name, scope, created in open_keys(flags).listed():
        click.echo(f"{name:<24} {scope:<13} {time.strftime('%Y-%m-%d', time.localtime(created))}")


@key.command("revoke")
@click.argument("name")
@data_options
def revoke_key(name: str, **flags: Any) -> None:
    """Revoke a key, and sign out every browser that used it."""
    open_keys(flags).revoke(name)


@village.command()
@click.argument("file", type=PATH)
@data_options
def backup(file: Path, **flags: Any) -> None:
    """Save the data folder as one zip file. The server may be running."""
    from village_server.config import load_settings
    from village_server.store.backups import back_up

    back_up(load_settings(**flags).data, file)
    click.echo(f"Wrote {file}. Keep it private: it holds your cases and settings.")


@village.command()
@click.argument("file", type=PATH)
@data_options
def restore(file: Path, **flags: Any) -> None:
    """Put a backup into the data folder. What was there is kept beside it."""
    from village_server.config import load_settings
    from village_server.store import backups

    folder = load_settings(**flags).data
    kept = backups.restore(file, folder)
    click.echo(f"Restored {folder}." + (f" What was there is now in {kept}." if kept else ""))


@village.command(options_metavar="", context_settings={"allow_interspersed_args": False})
@click.argument("name")
@click.argument("command", nargs=-1, required=True, metavar="-- COMMAND...")
def run(name: str, command: tuple[str, ...]) -> None:
    """Run a command as a job, passing on its output, signals and exit code."""
    from village_server.cli.run import run_job

    if command == ("--",):
        raise click.UsageError("Give a command after --.")
    run_job(name, list(command))


@village.command()
@click.option("--json", "as_json", is_flag=True, help="Print /api/state as it is.")
def status(as_json: bool) -> None:
    """Show the facts. Reads VILLAGE_URL and VILLAGE_KEY."""
    from village_server.cli.client import CallError, call
    from village_server.cli.status import status_lines

    try:
        state = call("api/state", "view")
    except CallError as error:
        raise VillageError(str(error)) from None
    if as_json:
        click.echo(json.dumps(state, indent=2, ensure_ascii=False))
    else:
        click.echo("\n".join(status_lines(state, time.time())))


@village.command()
@data_options
@DOCKER
@HERMES
@OLLAMA
def check(**flags: Any) -> None:
    """Check the config, the souls and every source, and say how to mend what is wrong."""
    from village_server.cli.check import run_checks

    is_well = True
    for passed, text in run_checks(flags):
        mark = click.style("ok  ", fg="green") if passed else click.style("FAIL", fg="red")
        click.echo(f"{mark} {text}")
        is_well &= passed
    click.get_current_context().exit(0 if is_well else 1)
