"""The application: its routes, the page's files, and the headers that every reply gets."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from starlette.applications import Starlette
from starlette.convertors import IntegerConvertor, register_url_convertor
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from village_server import files
from village_server.api.agents import agent_routes
from village_server.api.alerts import alert_routes
from village_server.api.callers import note_reply
from village_server.api.cases import case_routes
from village_server.api.devices import device_routes
from village_server.api.gate import Gate
from village_server.api.inbound import inbound_routes
from village_server.api.outbound import outbound_routes
from village_server.api.privacy import privacy_routes
from village_server.api.refusals import HANDLERS
from village_server.api.session import session_routes
from village_server.api.settings import settings_routes
from village_server.world.live import LiveVillage

CONTENT_POLICY = "; ".join(
    [
        "default-src 'none'",
        "script-src 'self' 'wasm-unsafe-eval'",  # The mesh decoder is WebAssembly.
        "style-src 'self'",
        "img-src 'self' blob:",  # A model's textures are read from blobs.
        "connect-src 'self' blob:",
        "manifest-src 'self'",
        "base-uri 'none'",
        "form-action 'none'",
    ]
)
PACKED = ("application/octet-stream", "image/png", "image/webp")
SAFE_HEADERS = [
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
]


class ShortInteger(IntegerConvertor):
    regex = "[0-9]{1,100}"  # Python refuses to read one of thousands of digits.


register_url_convertor("int", ShortInteger())


class Headers:
    def __init__(self, app: ASGIApp, embedders: Sequence[str]) -> None:
        self._app = app
        ancestors = " ".join(embedders) or "'none'"
        policy = f"{CONTENT_POLICY}; frame-ancestors {ancestors}"
        self._headers = [(b"content-security-policy", policy.encode()), *SAFE_HEADERS]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                note_reply(scope, message["status"])
                headers = [*message["headers"], *self._headers]
                if all(name != b"cache-control" for name, _ in headers):
                    headers.append((b"cache-control", _caching(scope["path"], message["status"])))
                message["headers"] = headers
            await send(message)

        await self._app(scope, receive, send_with_headers)


def _caching(path: str, status: int) -> bytes:
    if path.startswith("/assets/") and status < 400:
        return b"public, max-age=31536000, immutable"  # Each has a hash in its name.
    return b"no-store" if path.startswith(("/api/", "/ping/")) else b"no-cache"


async def health(request: Request) -> Response:
    return JSONResponse({"ok": True})


def _desk_routes(live: LiveVillage, gate: Gate) -> list[Route]:
    if live.desk is None or live.courier is None:
        return []
    return [
        *alert_routes(live.desk, gate),
        *case_routes(live.desk, live.courier, gate),
        *agent_routes(live.desk, gate),
        *privacy_routes(live.village, live.desk, gate),
        *(device_routes(gate, gate.keys, live.desk) if gate.keys else []),
    ]


def create_app(live: LiveVillage, gate: Gate) -> Starlette:
    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        with live.running(), gate.running():
            yield

    page = StaticFiles(directory=files.PAGE, html=True)
    assets = GZipMiddleware(
        StaticFiles(directory=files.PAGE / "assets"), compresslevel=6, exclude_content_types=PACKED
    )
    routes: list[BaseRoute] = [
        *inbound_routes(live, gate),
        *outbound_routes(live, gate),
        *(session_routes(gate, gate.keys) if gate.keys else []),
        *_desk_routes(live, gate),
        *settings_routes(live, gate),
        Route("/healthz", health),
        Route("/", page, methods=["GET"]),
        *(Route(f"/{file.name}", page, methods=["GET"]) for file in files.PAGE.glob("*.*")),
        Mount("/assets", assets),
    ]
    return Starlette(
        routes=routes,
        middleware=[Middleware(Headers, gate.embedders)],
        exception_handlers=HANDLERS,
        lifespan=lifespan,
    )
