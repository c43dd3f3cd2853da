"""Listening."""

import asyncio
import gc
import logging
import resource
import signal
import socket
from collections.abc import Callable
from functools import partial
from types import FrameType

import uvicorn

from village_server import files
from village_server.api.app import create_app
from village_server.api.gate import Gate
from village_server.errors import VillageError
from village_server.vocabulary import EVERYWHERE
from village_server.world.live import LiveVillage

# New objects. At Python's 700, loading one moment of the past set off a sweep of the whole heap.
COLLECT_EVERY = 10_000
OPEN_FILES = 8_192  # Each viewer holds up to two sockets, and a process often starts with 1,024.


class RestingServer(uvicorn.Server):
    """Sleeps until it is told to stop, where uvicorn's own wakes ten times a second to look."""

    _wake: Callable[[], object] | None = None

    async def main_loop(self) -> None:
        loop, stopping = asyncio.get_running_loop(), asyncio.Event()
        self._wake = partial(loop.call_soon_threadsafe, stopping.set)
        if not await self.on_tick(0):
            await stopping.wait()

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        super().handle_exit(sig, frame)
        if self._wake is not None:
            self._wake()


def listen(host: str, port: int) -> socket.socket:
    if not (files.PAGE / "index.html").exists():
        raise VillageError("The page has not been built. Run `make web`.")
    has_both = host == EVERYWHERE and socket.has_dualstack_ipv6()
    family = socket.AF_INET6 if has_both or ":" in host else socket.AF_INET
    address = ("" if host == EVERYWHERE else host, port)
    try:
        return socket.create_server(address, family=family, backlog=2048, dualstack_ipv6=has_both)
    except OSError as error:
        raise VillageError(f"Cannot listen on {host}, port {port}: {error.strerror}.") from None


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    if host in ("0.0.0.0", "::"):
        host = "localhost"
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def serve(listener: socket.socket, live: LiveVillage, gate: Gate) -> None:
    logging.basicConfig(format="%(asctime)s %(message)s", level=logging.WARNING)
    logging.getLogger("village_server").setLevel(logging.INFO)
    logging.getLogger("urllib3").setLevel(logging.CRITICAL)  # It quotes replies that it dislikes.
    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, min(OPEN_FILES, most)), most))
    # uvicorn raises the signal again once it has stopped, which would leave the database unclosed.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    gc.set_threshold(COLLECT_EVERY)
    config = uvicorn.Config(
        create_app(live, gate),
        loop="uvloop",
        http="httptools",
        ws="none",
        lifespan="on",
        log_config=None,
        access_log=False,  # A ping's path holds its key.
        server_header=False,
        date_header=False,  # It is renewed only by those wakings.
        proxy_headers=False,
        timeout_graceful_shutdown=1,
    )
    RestingServer(config).run([listener])
