"""`village demo`: served, or written out as a static site."""

import shutil
from contextlib import suppress
from datetime import datetime
from pathlib import Path

import click

from village_server import files
from village_server.api.gate import Gate
from village_server.api.server import address_of, listen, serve
from village_server.clock import LiveClock, ScriptedClock
from village_server.errors import VillageError
from village_server.world.demo import live_demo, recorded_demo

# One island day lasts a quarter of an hour, and the tape holds one.
CALENDAR_RATE = 96
MINUTES = 15
LIVE_FEED, TAPE_FEED = 'data-feed="live"', 'data-feed="tape"'


def serve_demo(port: int, seed: int, at: datetime | None, moment: str | None) -> None:
    demo = live_demo(seed, at, moment)
    listener = listen("127.0.0.1", port)
    click.echo(f"The demo is open:\n\n  {address_of(listener)}\n")
    with suppress(KeyboardInterrupt):
        serve(listener, demo, Gate(keys=None))


def export_demo(folder: Path, seed: int, at: datetime | None, moment: str | None) -> None:
    now = LiveClock(at).now()
    clock = ScriptedClock(round(now.calendar), CALENDAR_RATE, now.utc_offset)
    recording = recorded_demo(seed, clock, moment, is_filmed=True)
    try:
        is_earlier_export = (folder / "tape" / "index.json").exists()
        if folder.exists() and any(folder.iterdir()) and not is_earlier_export:
            raise VillageError(f"{folder} is not empty. Export to a new folder.")
        write_site(folder)
        recording.write(MINUTES, folder / "tape")
    except OSError as error:
        raise VillageError(f"{folder} cannot be written: {error.strerror}.") from None
    click.echo(f"Wrote the demo to {folder}. Any file server can show it.")


def write_site(folder: Path, built: Path = files.PAGE) -> None:
    """Copy the page, set to play the tape in `folder/tape` instead of the stream."""
    shutil.copytree(built, folder, dirs_exist_ok=True)
    page = folder / "index.html"
    page.write_text(page.read_text("utf-8").replace(LIVE_FEED, TAPE_FEED), "utf-8")
