"""Films stalker mode in the real page: `python -m tools.film_strips [SEQUENCE]...`."""

import tempfile
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

import click

from tests.support.browser import PATIENCE_MS, chromium, file_server, open_island, wait_until
from tests.support.film import noticed, record
from tools.strips import MORNING, save_strip
from village_server.cli.demo import write_site
from village_server.stream.shots import Shot

SUNSET = datetime(2027, 4, 12, 18, 5, tzinfo=UTC).timestamp()
SCREENS = {"landscape": (640, 360, 3), "portrait": (300, 620, 6), "ultrawide": (960, 270, 2)}
ORDINARY_FRAMES = 24

Times = Callable[[list[Shot]], Sequence[float]]


class Film(NamedTuple):
    moment: str | None
    minutes: int
    times: Times
    start: float = MORNING
    calendar_rate: float = 1


def into(kind: str, *seconds: float) -> Times:
    """From when the camera settles on the first shot of a kind."""
    return lambda shots: [next(s.settles for s in shots if s.kind == kind) + by for by in seconds]


def each_of(kind: str) -> Times:
    return lambda shots: [shot.settles + 1.5 for shot in shots if shot.kind == kind][:6]


def noticing(shots: list[Shot]) -> list[float]:
    notices = [shot.notice.at for shot in noticed(shots) if shot.notice][:2]
    return [at + by for at in notices for by in (-0.2, 0.55, 1.5)]


def spread(shots: list[Shot]) -> list[float]:
    chosen = (shots[len(shots) * n // ORDINARY_FRAMES] for n in range(ORDINARY_FRAMES))
    return [shot.settles + 1.5 for shot in chosen]


def flights(shots: list[Shot]) -> list[float]:
    firsts = (next(shot for shot in shots if shot.move == move) for move in ("dash", "crane"))
    return [s.keys[index][0] for s in firsts for index in (0, 3, 5, 7, 9, 12)]


FILMS = {
    "opening": Film("talk", 1, into("opening", 0.2, 2.5, 5)),
    "opening_at_sunset": Film("talk", 1, into("opening", 0.2, 2.5, 5), SUNSET),
    "release": Film("release", 1, into("release", 2.5, 4, 6.5, 7.3, 9, 11, 12.5, 14, 16)),
    "order": Film(None, 2, into("order", 1, 2.5, 4.5, 6, 7, 7.8, 9, 10.3, 11.5)),
    "bench": Film("bench", 2, each_of("bench")),
    "reveal": Film("bench", 6, each_of("reveal")),
    "noticing": Film(None, 5, noticing),
    "moves": Film(None, 3, flights),
    "ordinary": Film(None, 10, spread, calendar_rate=96),
}


def shoot(page: Any, time: float) -> bytes:
    page.evaluate("time => village.seek(time)", time)
    page.evaluate("village.draw()")
    wait_until(page, "village.ready")
    page.wait_for_timeout(550)  # The card follows the clock twice a second.
    picture: bytes = page.screenshot(animations="disabled")
    return picture


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice(list(FILMS)))
@click.option("--seed", default=1)
@click.option("--screen", type=click.Choice(list(SCREENS)), default="landscape")
@click.option("--out", type=Path, default=Path("shots/camera"))
def main(names: tuple[str, ...], seed: int, screen: str, out: Path) -> None:
    width, height, columns = SCREENS[screen]
    with tempfile.TemporaryDirectory() as folder, file_server(folder) as url, chromium() as browser:
        write_site(Path(folder))
        # The page is laid out for a real screen, and drawn small.
        scale = 0.5 if width > height else 0.75
        size = {"width": round(width / scale), "height": round(height / scale)}
        page = browser.new_page(viewport=size, device_scale_factor=scale)
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: click.echo(error, err=True))
        for name in names or FILMS:
            moment, minutes, times, start, rate = FILMS[name]
            messages = record(Path(folder), seed, minutes, moment, start, rate)
            shots: dict[int, Shot] = {}
            for shot in (shot for message in messages for shot in getattr(message, "shots", [])):
                shots.setdefault(shot.id, shot)
            open_island(page, f"{url}/?debug&camera=stalker")
            page.evaluate("document.querySelector('.tuning').style.display = 'none'")
            frames = [(time, shoot(page, time)) for time in times(list(shots.values()))]
            path = out / f"{name}-{screen}.jpg"
            save_strip(frames, path, columns + (len(frames) > 12 and width > height))
            click.echo(path)


if __name__ == "__main__":
    main()
