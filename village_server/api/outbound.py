"""The routes that facts and cues go out by."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import TYPE_CHECKING, get_args

from sse_starlette import EventSourceResponse
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import Message, Receive, Scope, Send

from village_server import limits
from village_server.api.gate import Gate, check_origin
from village_server.api.past import Replays, past_routes
from village_server.api.replies import json_reply
from village_server.api.story import story_routes
from village_server.catalogue import catalogue
from village_server.config import DemoSettings
from village_server.stream.hub import Viewer
from village_server.vocabulary import Resident
from village_server.world.live import LiveVillage

if TYPE_CHECKING:
    from village_server.past.replay import Replay

# A viewer who takes nothing for this long is dropped, so that the stage does not play to nobody.
# Every stream says something more often than that.
SEND_TIMEOUT, SEND_SLACK = 30, 2
RECHECK_KEY = 2.0
WAKE_EVERY = 2.0  # For all viewers together.


class Stream(EventSourceResponse):
    def __init__(self, frames: AsyncIterator[bytes]) -> None:
        # `no-transform` keeps proxies from compressing it. Our heartbeats are real messages.
        headers = {"Cache-Control": "no-store, no-transform"}
        super().__init__(frames, headers=headers, ping=0)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """The limit is moved on only now and then. A timer for each send slows a crowd's news."""
        now = asyncio.get_running_loop().time

        async def send_in_time(message: Message) -> None:
            if not limit.expired() and (limit.when() or 0) < now() + SEND_TIMEOUT:
                limit.reschedule(now() + SEND_TIMEOUT + SEND_SLACK)
            await send(message)

        with suppress(TimeoutError):
            async with asyncio.timeout(None) as limit:
                await super().__call__(scope, receive, send_in_time)


class DemoOnDemand:
    """The demo that a live village offers. It exists only while someone is watching it."""

    def __init__(self, live: LiveVillage) -> None:
        self._live, self._running = live, ExitStack()
        self.village: LiveVillage | None = None

    @contextmanager
    def viewer(self) -> Iterator[Viewer]:
        from village_server.world.demo import live_demo

        if self.village is None:
            wanted = self._live.tuner.settings.demo if self._live.tuner else DemoSettings()
            self.village = live_demo(wanted.seed, wanted.start(), wanted.moment)
            self._running.enter_context(self.village.running())
        demo = self.village
        try:
            with demo.viewer() as viewer:
                yield viewer
        finally:
            if not demo.hub.viewers:
                self.village = None
                self._running.close()


def _prepare_stage() -> None:
    from village_server.sky.almanac import ephemeris
    from village_server.stage.routes import island_routes
    from village_server.story.content.library import the_library

    island_routes()
    ephemeris()
    the_library()
    catalogue()  # Or the first job with an odd name would stall the stream to read it.


def _prepare_camera() -> None:
    from village_server.world.filming.scenery import island_space

    island_space()


@contextmanager
def _stalking(live: LiveVillage) -> Iterator[None]:
    live.village.count_stalkers(1)
    live.stir()
    try:
        yield
    finally:
        live.village.count_stalkers(-1)


def _held_open(request: Request, content: AsyncIterator[bytes]) -> Response:
    return Response(media_type="text/event-stream") if request.method == "HEAD" else Stream(content)


def outbound_routes(live: LiveVillage, gate: Gate) -> list[Route]:
    demo, replays = DemoOnDemand(live), Replays()
    preparing = asyncio.Lock()
    watching, stalking, woke_at = 0, 0, -WAKE_EVERY

    def shown_to(request: Request) -> LiveVillage | None:
        return demo.village if "demo" in request.query_params else live

    async def state(request: Request) -> Response:
        gate.admit(request, "view")
        return json_reply(live.village.state())

    def filmed_for(request: Request) -> LiveVillage | None:
        return replays.of(request.query_params.get("page")) or shown_to(request)

    async def prepare(is_filmed: bool = False) -> None:
        # The first map of the island and sky takes a moment, and must not hold up signals.
        async with preparing:
            if not live.hub.viewers:
                await asyncio.to_thread(_prepare_stage)
            if is_filmed:
                await asyncio.to_thread(_prepare_camera)

    async def frames(request: Request, replay: "Replay | None") -> AsyncIterator[bytes]:
        nonlocal watching
        watching += 1
        try:
            await prepare()
            checked = time.monotonic()
            if replay is None:
                viewing = (demo if "demo" in request.query_params else live).viewer()
            else:
                viewing = replays.viewer(replay, request.query_params.get("page"))
            with viewing as viewer:
                async for data in viewer.read():
                    if replay is not None and replay.is_outdated:
                        return
                    if time.monotonic() - checked > RECHECK_KEY:
                        if gate.grant_of(request) is None:
                            return
                        checked = time.monotonic()
                    yield data
        finally:
            watching -= 1

    async def booking(request: Request) -> AsyncIterator[bytes]:
        """It carries nothing. The shots are on the stream, for as long as this is held open."""
        nonlocal stalking
        stalking += 1
        try:
            await prepare(is_filmed=True)
            if village := filmed_for(request):
                with _stalking(village):
                    while gate.grant_of(request) and village is filmed_for(request):
                        yield b":\n\n"
                        await asyncio.sleep(RECHECK_KEY)
        finally:
            stalking -= 1

    async def stream(request: Request) -> Response:
        admit_viewer(request, watching)
        replay = None
        if "at" in request.query_params:
            await prepare(is_filmed="star" in request.query_params)  # Before its clock starts.
            replay = await replays.seek(request, shown_to(request))
        return _held_open(request, frames(request, replay))

    async def camera(request: Request) -> Response:
        admit_viewer(request, stalking)
        return _held_open(request, booking(request))

    def admit_viewer(request: Request, others: int) -> None:
        gate.admit(request, "view")
        if others >= limits.VIEWERS:
            raise HTTPException(429, f"The Village serves at most {limits.VIEWERS:,} viewers.")

    async def wake(request: Request) -> Response:
        nonlocal woke_at
        gate.admit(request, "view")
        check_origin(request)
        if request.path_params["resident"] not in get_args(Resident):
            raise HTTPException(404, "There is no such resident.")
        if time.monotonic() < woke_at + WAKE_EVERY:
            message = f"One sleeper may be woken every {WAKE_EVERY:.0f} seconds."
            raise HTTPException(429, message, {"Retry-After": f"{WAKE_EVERY:.0f}"})
        woke_at = time.monotonic()
        if village := shown_to(request):
            village.wake(request.path_params["resident"])
        return Response(status_code=204)

    return [
        Route("/api/state", state),
        Route("/api/stream", stream),
        Route("/api/camera", camera),
        Route("/api/wake/{resident}", wake, methods=["POST"]),
        *story_routes(live, gate, shown_to),
        *past_routes(gate, shown_to),
    ]
