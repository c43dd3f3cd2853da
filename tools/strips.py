"""Films the demo's moments in the real page: `python -m tools.strips [MOMENT]...`."""

import io
import math
import shutil
import tempfile
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

import click
from PIL import Image, ImageDraw

from tests.support.browser import chromium, file_server, open_island, wait_until
from village_server import files
from village_server.cli.demo import write_site
from village_server.clock import ScriptedClock
from village_server.stream.messages import Message
from village_server.stream.tape import write_tape
from village_server.world.demo import recorded_demo

MORNING = datetime(2027, 4, 12, 9, 40, tzinfo=UTC).timestamp()
WIDTH, HEIGHT, COLUMNS = 480, 360, 3


class Strip(NamedTuple):
    actor: str
    cue: str  # The activity or effect whose first start the frames are timed from.
    seconds: tuple[float, ...]
    span: float = 5.0  # Metres across the picture.
    site: str | None = None  # To look at instead of the actor.


STRIPS = {
    "order": Strip("foreman", "parachute", (3, 6, 6.9, 7.6, 10.4, 13), 7),
    "merge": Strip("porter", "cart", (2, 6, 10, 14, 18, 22)),
    "release": Strip("less", "ring", (-3, 1, 5.5, 7.5, 10, 14), 14),
    "crew": Strip("gnome:1", "hammer", (1, 9, 17, 22, 34, 62), 8),
    "overload": Strip("gnome:4", "hold_hat", (-3, 1, 2, 3, 30, 52), 15, "workshop"),
    "case": Strip("investigator:12", "antenna", (1, 15, 30, 46, 60, 86)),
    "countdown": Strip("worker:wind-the-clock", "countdown", (-2, 2, 9.2, 10.4, 10.9, 12)),
    "overslept": Strip("linda", "alarm", (-3, 0.2, 1, 1.4, 2.4, 8), 4),
    "chicks": Strip("nora", "sort", (2, 8, 30, 40, 57, 62), 7),
    "chat": Strip("hermes", "flap", (-1, 1, 2, 3, 8, 10), 9),
    "long_walk": Strip("chesterfield", "tick", (1, 15, 30, 45, 60, 90), 8),
    "boule": Strip("frank", "boule", (1, 2.2, 2.6, 3.2, 4.6, 6), 8),
    "fishing": Strip("kai", "float", (1, 4, 8, 12, 16, 20), 6),
    "snowboard": Strip("hazel", "snowboard", (1, 4, 7.5, 8.6, 9.6, 12), 9),
    "theft": Strip("zelda", "snack", (-1.5, 0.3, 0.9, 3, 7, 20)),
    "cry": Strip("pip", "cry", (-2, 1, 2, 3, 12, 26), 3.5),
    "detour": Strip("chesterfield", "walk", (2, 10, 16, 22, 40, 70), 7),
    "yoga": Strip("nora", "yoga", (1, 3, 5, 7, 9, 11), 7),
    "talk": Strip("snuggles", "listen", (-4, 0.5, 6, 12, 18, 24), 5),
    "bench": Strip("linda", "sit", (-4, 0.5, 6, 12, 18, 24), 5),
    "lunch": Strip("snuggles", "eat", (1, 1.5, 2, 2.5, 3, 3.5), 7),
}
MINUTES = 3


def first_start(chunks: list[list[Message]], strip: Strip) -> float:
    cues = (cue for chunk in chunks for message in chunk for cue in getattr(message, "cues", []))
    start: float = min(
        cue.start
        for cue in cues
        if cue.actor == strip.actor
        and cue.start >= 0
        and getattr(cue, "activity", getattr(cue, "name", "")) == strip.cue
    )
    return start


def film(page: Any, folder: Path, url: str, name: str) -> Iterator[tuple[float, bytes]]:
    """Each frame's stage time and picture. The site in `folder` is served at `url`."""
    strip = STRIPS[name]
    chunks = list(recorded_demo(1, ScriptedClock(MORNING), name).chunks(MINUTES))
    shutil.rmtree(folder / "tape", ignore_errors=True)
    write_tape(chunks, folder / "tape")
    open_island(page, url)
    page.evaluate("document.getElementById('ui').hidden = true")
    for seconds in strip.seconds:
        time = max(0.0, first_start(chunks, strip) + seconds)
        page.evaluate("time => village.seek(time)", time)
        page.evaluate("args => village.frame(...args)", [strip.site or strip.actor, strip.span])
        wait_until(page, "(village.draw(), village.ready)")
        yield time, page.screenshot(animations="disabled")


def save_strip(frames: list[tuple[float, bytes]], path: Path, columns: int = COLUMNS) -> None:
    width, height = Image.open(io.BytesIO(frames[0][1])).size
    sheet = Image.new("RGB", (width * columns, height * math.ceil(len(frames) / columns)))
    for index, (time, picture) in enumerate(frames):
        corner = index % columns * width, index // columns * height
        sheet.paste(Image.open(io.BytesIO(picture)), corner)
        ImageDraw.Draw(sheet).text(corner, f" {time:.1f} s", stroke_width=2, stroke_fill="black")
    path.parent.mkdir(parents=True, exist_ok=True)
    sheet.save(path, quality=88)


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice(list(STRIPS)))
@click.option("--quality", default="medium")
@click.option("--page", "built", type=Path, default=files.PAGE, help="A built page.")
@click.option("--out", type=Path, default=Path("shots/moments"))
def main(names: tuple[str, ...], quality: str, built: Path, out: Path) -> None:
    with tempfile.TemporaryDirectory() as folder, file_server(folder) as url, chromium() as browser:
        write_site(Path(folder), built)
        page = browser.new_page(viewport={"width": WIDTH, "height": HEIGHT})
        page.on("pageerror", lambda error: click.echo(error, err=True))
        for name in names or STRIPS:
            frames = list(film(page, Path(folder), f"{url}/?debug&quality={quality}", name))
            save_strip(frames, out / f"{name}.jpg")
            click.echo(out / f"{name}.jpg")


if __name__ == "__main__":
    main()
