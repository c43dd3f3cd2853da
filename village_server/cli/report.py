"""`village report`: what another machine tells the village. Only whitelisted fields leave it."""

import socket
import sys
import time
from collections.abc import Callable
from typing import Any

import click

from village_server import limits
from village_server.cli.client import CallError, call
from village_server.errors import VillageError

Signals = list[dict[str, Any]]
LOAD_EVERY, TIMERS_EVERY = 30.0, 10.0
# How often an unchanged timer is told again. It is believed for three times as long, and 10 s.
RETELL_RUNNING, RETELL_AT_REST = 30.0, 600.0

NAME = click.option(
    "--name",
    default=lambda: socket.gethostname().partition(".")[0],
    help="What the village calls this machine. [default: its host name]",
)
ONCE = click.option("--once", is_flag=True, help="Report once and exit, as from cron.")
TITLE = click.argument("title", default="")


@click.group()
def report() -> None:
    """Report from any machine. Reads VILLAGE_URL and VILLAGE_KEY."""


def _keep_telling(tell: Callable[[], None], every: float, once: bool) -> None:
    """The first report must arrive, which shows a wrong key at once. Later ones may miss."""
    began, problem = time.monotonic(), None
    tell()
    while not once:
        time.sleep(every - (time.monotonic() - began) % every)
        try:
            tell()
            problem = None
        except VillageError as error:
            if str(error) != problem:
                click.echo(problem := str(error), err=True)


def _send(signals: Signals, scope: str) -> None:
    try:
        call("api/signals", scope, signals)
    except CallError as error:
        raise VillageError(str(error)) from None


@report.command()
@NAME
@ONCE
def load(name: str, once: bool) -> None:
    """This machine's load, twice a minute. Needs a workshop key."""
    import psutil

    def tell() -> None:
        _send([{"kind": "load", "name": name, "percent": psutil.cpu_percent()}], "workshop")

    psutil.cpu_percent()  # Each call gives the mean since the last.
    time.sleep(0.5)
    _keep_telling(tell, LOAD_EVERY, once)


def _milestone(what: str, title: str, ok: bool = True) -> None:
    from village_server.signals.shapes import plain_title

    _send([{"kind": "milestone", "what": what, "title": plain_title(title), "ok": ok}], "workshop")


@report.command()
@TITLE
def order(title: str) -> None:
    """New work has come in. Needs a workshop key."""
    _milestone("order", title)


@report.command()
@click.argument("result", type=click.Choice(["passed", "failed"]))
@TITLE
def tests(result: str, title: str) -> None:
    """The tests have run. Needs a workshop key."""
    _milestone("tests", title, ok=result == "passed")


@report.command()
@TITLE
def merge(title: str) -> None:
    """Work has been merged. Needs a workshop key."""
    _milestone("merge", title)


@report.command()
@TITLE
def release(title: str) -> None:
    """A release is out. Needs a workshop key."""
    _milestone("release", title)


@report.command()
@click.argument("name")
def storage(name: str) -> None:
    """A parity check or scrub, from its status on standard input. Needs a storage key."""
    from village_server.sources.storage import read_storage

    text = sys.stdin.buffer.read(limits.BODY_BYTES + 1)
    if len(text) > limits.BODY_BYTES:
        raise VillageError(f"The text is over the limit of {limits.BODY_BYTES // 10**6} MB.")
    progress = read_storage(text.decode("utf-8-sig", errors="replace"))
    _send([{"kind": "storage", "name": name, **progress._asdict()}], "storage")


@report.command()
@NAME
@ONCE
@click.option("--user", is_flag=True, help="Read the user's timers instead of the system's.")
def timers(name: str, once: bool, user: bool) -> None:
    """This machine's systemd timers, as jobs. Needs a jobs key."""
    from village_server.sources.timers import read_timers

    host = f"{name} (user)" if user else name
    told: dict[str, tuple[dict[str, Any], float]] = {}  # Each reading, and when it is due again.
    listed = None

    def tell() -> None:
        nonlocal listed
        now, readings = time.monotonic(), read_timers(user)
        names = sorted(reading["name"] for reading in readings)
        signals: Signals = [] if names == listed else [{"kind": "job_list", "names": names}]
        telling = {}
        for reading in readings:
            before, due = told.get(reading["name"], (None, now))
            if reading != before or now >= due:
                again = RETELL_RUNNING if reading["state"] == "running" else RETELL_AT_REST
                signals.append(reading | {"valid_for": 3 * again + 10})
                telling[reading["name"]] = reading, now + again
        if signals:
            _send([signal | {"host": host} for signal in signals], "jobs")
        told.update(telling)
        listed = names

    _keep_telling(tell, TIMERS_EVERY, once)
