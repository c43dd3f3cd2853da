"""Photographs the real page: `python -m tools.shots`.

The overview and six street-level views, at five times of day, on a desktop and a phone.
"""

import random
import shutil
import tempfile
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from itertools import count, product
from pathlib import Path
from typing import Any

import click
from PIL import Image

from tests.support.browser import chromium, file_server, open_island
from tests.support.crowd import server_of
from village_server import files
from village_server.cli.demo import write_site
from village_server.clock import ScriptedClock
from village_server.sky.almanac import sun_and_moon
from village_server.sky.place import place_by_offset
from village_server.stream.tape import write_tape
from village_server.world.demo import recorded_demo
from village_server.world.village import Village

DAY = datetime(2027, 4, 12, tzinfo=UTC).timestamp()  # With an evening moon, five days old.
# The hour from which to look, and the sun's height to wait for.
HOURS = {
    "dawn": (3, 2),
    "noon": (11.5, 50),
    "golden": (15, 7),
    "blue": (17, -5),
    "night": (19, -22),
}
# Where the lens is, and what it looks at.
VIEWS: dict[str, tuple[list[float], list[float]] | None] = {
    "overview": None,
    "square": ([-0.9, 1.9, 7.4], [-1.2, 4.3, -7]),
    "pond": ([13.6, 1.5, 11.9], [10.6, 2, -2]),
    "market": ([-7.4, 1.9, 9.4], [-14, 2.4, -1]),
    "bridge": ([13.1, 2.3, 24.2], [13.5, 2.1, 13]),
    "library": ([-16.4, 1.7, 3.4], [-14.4, 3.9, -10]),
    "railway": ([-15.5, 2.6, 27.5], [-18, 2.1, 14]),
}
SHAPES = {"desktop": (1280, 720, 1, 50), "phone": (390, 780, 1.5, 72)}  # With density and lens.
# What the village runs: the demo, the demo with a building in each state, or so many containers.
SERVERS = ["demo", "trouble", "0", "5", "60", "1000"]
TROUBLE = {
    "cinema": "down",
    "post_office": "unhealthy",
    "gatehouse": "starting",
    "smart_cottage": "unknown",
    "bridge_house": "shuttered",
}
SEED, SECONDS_IN = 1, 45

Command = Callable[..., None]


def moment_of(hour: str) -> float:
    start, height = HOURS[hour]
    moments = [DAY + start * 3_600 + 60 * minute for minute in range(240)]
    heights = [sun[1] for sun, _ in sun_and_moon(place_by_offset(0).rounded(), moments)]
    return min(zip(moments, heights, strict=True), key=lambda pair: abs(pair[1] - height))[0]


def tape_of(server: str, moment: float) -> Any:
    clock = ScriptedClock(moment)
    if server.isdigit():
        village = Village(clock, seed=SEED)
        for batch in server_of(int(server), random.Random(SEED)):
            village.record(batch)
        village.open_show("tape", lambda message: None)
        return [[village.snapshot()]]
    if server == "demo":
        return recorded_demo(SEED, clock).chunks(2)
    snapshot: Any = next(iter(recorded_demo(SEED, clock).chunks(1)))[0]
    views = snapshot.state.buildings
    views[:] = [
        view.model_copy(update={"state": TROUBLE.get(view.id, view.state)}) for view in views
    ]
    return [[snapshot]]


def shoot(
    browser: Any, url: str, shape: str, views: list[str], exploded: bool
) -> Iterator[tuple[str, bytes]]:
    width, height, density, lens = SHAPES[shape]
    page = browser.new_page(
        viewport={"width": width, "height": height}, device_scale_factor=density
    )
    page.on("pageerror", lambda error: click.echo(error, err=True))
    page.on("console", lambda message: click.echo(message.text, err=True))
    open_island(page, url)
    page.evaluate("time => village.seek(time)", SECONDS_IN)
    if exploded:
        page.get_by_role("button", name="Show the buried cables").click()
    page.evaluate("document.getElementById('ui').hidden = true")
    page.evaluate("document.querySelector('.tags').hidden = true")
    for view in views:
        if lens_and_target := VIEWS[view]:
            page.evaluate("view => village.look(...view)", [*lens_and_target, lens])
        for attempt in count():  # The first frame from a new place asks for its detail.
            page.evaluate("village.draw()")
            if attempt and page.evaluate("village.ready"):
                break
            page.wait_for_timeout(150)
        stats = page.evaluate("village.stats()")
        click.echo(
            f"  {shape} {view}: {stats['drawCalls']} calls, {stats['triangles']:,} triangles"
        )
        yield view, page.screenshot()
    page.close()


def contact_sheet(paths: list[Path], columns: int, target: Path) -> None:
    pictures = [Image.open(path).reduce(2) for path in paths]
    width, height = pictures[0].size
    sheet = Image.new("RGB", (width * columns, height * -(-len(pictures) // columns)))
    for index, picture in enumerate(pictures):
        sheet.paste(picture, (index % columns * width, index // columns * height))
    sheet.save(target, quality=90)


def choice(name: str, among: dict[str, Any]) -> Callable[[Command], Command]:
    return click.option(name, multiple=True, type=click.Choice(list(among)), default=list(among))


@click.command(help=__doc__)
@choice("--hour", HOURS)
@choice("--view", VIEWS)
@choice("--shape", SHAPES)
@click.option("--server", type=click.Choice(SERVERS), default="demo")
@click.option("--exploded", is_flag=True, help="Lower the soil.")
@click.option("--quality", default="medium")
@click.option("--page", type=Path, default=files.PAGE, help="A built page.")
@click.option("--out", type=Path, default=Path("shots/island"))
def main(
    hour: list[str],
    view: list[str],
    shape: list[str],
    server: str,
    exploded: bool,
    quality: str,
    page: Path,
    out: Path,
) -> None:
    out.mkdir(parents=True, exist_ok=True)
    views = [name for name in VIEWS if name in view]
    with tempfile.TemporaryDirectory() as folder, file_server(folder) as url, chromium() as browser:
        write_site(Path(folder), page)
        for name, device in product(hour, shape):
            click.echo(name)
            shutil.rmtree(Path(folder, "tape"), ignore_errors=True)
            write_tape(tape_of(server, moment_of(name)), Path(folder, "tape"))
            address = f"{url}/?debug&quality={quality}"
            paths = []
            for taken, picture in shoot(browser, address, device, views, exploded):
                paths.append(out / f"{name}-{device}-{taken}.png")
                paths[-1].write_bytes(picture)
            contact_sheet(paths, 7 if device == "phone" else 3, out / f"{name}-{device}.jpg")


if __name__ == "__main__":
    main()
