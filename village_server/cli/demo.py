"""`village demo`: served, or written out as a static site."""

import shutil
import sys
from contextlib import suppress
from datetime import datetime
from pathlib import Path

import click

from village_server import files
from village_server.api.gate import Gate
from village_server.api.server import address_of, listen, serve
from village_server.errors import VillageError
from village_server.world.demo import live_demo

UNFINISHED = ".unfinished"
LIVE_FEED, TAPE_FEED = 'data-feed="live"', 'data-feed="tape"'


def serve_demo(port: int, seed: int, at: datetime | None, moment: str | None) -> None:
    demo = live_demo(seed, at if at is None or at.tzinfo else at.astimezone(), moment)
    listener = listen("127.0.0.1", port)
    click.echo(f"The demo is open:\n\n  {address_of(listener)}\n")
    with suppress(KeyboardInterrupt):
        serve(listener, demo, Gate(keys=None))


def export_demo(
    folder: Path, seed: int, at: datetime | None, moment: str | None, days: int | None
) -> None:
    """The site is made beside an earlier export, which it replaces only once it is whole."""
    from village_server.past.runs import run_history
    from village_server.stream.tape import write_packed
    from village_server.world.export import Export

    export, site = Export(seed, at, moment, days), folder / UNFINISHED
    try:
        is_earlier_export = (folder / "tape" / "index.json").exists()
        if folder.exists() and set(folder.iterdir()) - {site} and not is_earlier_export:
            raise VillageError(f"{folder} is not empty. Export to a new folder.")
        shutil.rmtree(site, ignore_errors=True)  # Left by one that was killed.
        try:
            write_site(site / "new")
            label = f"Recording {export.minutes} minutes"
            with click.progressbar(length=export.minutes, label=label, file=sys.stderr) as bar:
                export.write(site / "new" / "tape", lambda: bar.update(1))
            runs = run_history(export.village, export.village.tables["jobs"], limit=sys.maxsize)
            write_packed(site / "new" / "tape", "runs", runs.model_dump_json())
            for made in list((site / "new").iterdir()):
                with suppress(FileNotFoundError):
                    (folder / made.name).rename(site / made.name)
                made.rename(folder / made.name)
        finally:
            shutil.rmtree(site, ignore_errors=True)
    except OSError as error:
        raise VillageError(f"{folder} cannot be written: {error.strerror}.") from None
    click.echo(f"Wrote the demo to {folder}. Any file server can show it.")


def write_site(folder: Path, built: Path = files.PAGE) -> None:
    """Copy the page, set to play the tape in `folder/tape` instead of the stream."""
    shutil.copytree(built, folder, dirs_exist_ok=True)
    page = folder / "index.html"
    page.write_text(page.read_text("utf-8").replace(LIVE_FEED, TAPE_FEED), "utf-8")
