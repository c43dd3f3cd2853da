"""The routes that read the past. None of them writes, and their code loads when first asked for."""

import asyncio
import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from village_server import limits
from village_server.api.gate import Gate
from village_server.api.replies import json_reply
from village_server.signals.kinds import LATEST
from village_server.store.journal import first_moment
from village_server.stream.hub import Viewer
from village_server.world.live import LiveVillage
from village_server.world.village import Village

if TYPE_CHECKING:
    from village_server.past.replay import Replay

USUAL_RUNS = 30
USUAL_STRETCH = 86_400.0


def number_in(request: Request, name: str, usual: float, most: float) -> float:
    try:
        number = float(request.query_params.get(name, usual))
    except ValueError:
        number = math.nan
    if not 0 <= number <= most:
        raise HTTPException(422, f"`{name}` must be a number from 0 to {most:,.0f}.")
    return number


def _stretch_in(request: Request, village: Village) -> tuple[float, float]:
    now = village.clock.now().wall
    until = min(number_in(request, "until", now, LATEST), now)
    earliest = village.journal and first_moment(village.journal.database)
    usual = min(max(until - USUAL_STRETCH, earliest or 0), until - 1)
    since = number_in(request, "since", usual, LATEST)
    if since >= until:
        raise HTTPException(422, "`since` must be before `until`, and before now.")
    return since, until


def _village_of(shown: LiveVillage | None) -> Village:
    if shown is None:
        raise HTTPException(404, "The demo has a past only while it is watched.")
    return shown.village


class Replays:
    """Those that are being sought or played. A page names its own, to book its director."""

    def __init__(self) -> None:
        self._playing: dict[Replay, str | None] = {}
        self._seeking = 0
        self._turn = asyncio.Lock()

    def of(self, page: str | None) -> LiveVillage | None:
        newest_first = reversed(self._playing.items())
        return next((replay for replay, its in newest_first if page and its == page), None)

    async def seek(self, request: Request, shown: LiveVillage | None) -> "Replay":
        from village_server.past.replay import seek

        moment = number_in(request, "at", math.nan, LATEST)
        if self._seeking + len(self._playing) >= limits.REPLAYS:
            message = f"At most {limits.REPLAYS} viewers can be in the past at once."
            raise HTTPException(429, message)
        self._seeking += 1
        try:
            async with self._turn:
                replay = await seek(_village_of(shown), moment)
        finally:
            self._seeking -= 1
        if "star" in request.query_params:
            replay.film(request.query_params["star"])
        return replay

    @contextmanager
    def viewer(self, replay: "Replay", page: str | None) -> Iterator[Viewer]:
        self._playing[replay] = page
        try:
            with replay.running(), replay.viewer() as viewer:
                yield viewer
        finally:
            del self._playing[replay]


def past_routes(gate: Gate, shown_to: Callable[[Request], LiveVillage | None]) -> list[Route]:
    reading = asyncio.Lock()  # One at a time leaves a core for the present.

    def admit(request: Request) -> Village:
        gate.admit(request, "view")
        return _village_of(shown_to(request))

    async def runs(request: Request) -> Response:
        from village_server.past.runs import run_history

        village, jobs = admit(request), request.query_params.getlist("job")
        if len(jobs) > limits.JOBS_CHARTED:
            raise HTTPException(422, f"Ask for at most {limits.JOBS_CHARTED} jobs at once.")
        limit = number_in(request, "limit", USUAL_RUNS, limits.RUNS_CHARTED)
        until = number_in(request, "until", LATEST, LATEST)
        return json_reply(run_history(village, jobs, int(limit), until))

    async def timeline(request: Request) -> Response:
        from village_server.past.reading import read_aside
        from village_server.past.timeline import timeline

        village = admit(request)
        read = partial(timeline, village.names, *_stretch_in(request, village))
        async with reading:
            return json_reply(await read_aside(village, read))

    async def gazette(request: Request) -> Response:
        from village_server.past.digest import digest
        from village_server.past.gazette import gazette
        from village_server.past.reading import read_aside

        village = admit(request)
        read = partial(digest, *_stretch_in(request, village))
        async with reading:
            return json_reply(gazette(village, await read_aside(village, read)))

    return [
        Route("/api/runs", runs),
        Route("/api/timeline", timeline),
        Route("/api/gazette", gazette),
    ]
