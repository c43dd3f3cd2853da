"""The routes that signals come in by."""

import time
from functools import cache
from typing import Annotated, get_args

from pydantic import Field, TypeAdapter
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Route

from village_server.api.bodies import drop_body, parse, read_body
from village_server.api.gate import Gate, check_origin, require
from village_server.facts.fold import Facts
from village_server.signals.kinds import BY_KIND, JobNews, Sendable, WorkshopNews
from village_server.sources.base import Delivery, Inlet
from village_server.sources.ping import read_ping
from village_server.sources.pushed import inlets
from village_server.vocabulary import Scope
from village_server.world.live import LiveVillage

OneSignal = Annotated[Sendable, BY_KIND]
FIELD_NAMES = {name for kind in get_args(Sendable) for name in kind.model_fields}
# Clients cut their output to this size. We drop it unread, so they may as well send little.
PING_HEADERS = {"Ping-Body-Limit": "10000", "Access-Control-Allow-Origin": "*"}


@cache
def _adapters() -> tuple[TypeAdapter[Sendable], TypeAdapter[list[Sendable]]]:
    return TypeAdapter(OneSignal), TypeAdapter(Annotated[list[OneSignal], Field(fail_fast=True)])


def _scope_of(signal: Sendable) -> Scope:
    if isinstance(signal, JobNews):
        return "jobs"
    if isinstance(signal, WorkshopNews):
        return "workshop"
    return "storage" if signal.kind == "storage" else "alerts"


def _refuse_pretence(signal: Sendable, facts: Facts) -> None:
    """No sender may speak in the name of one of our own sources."""
    if getattr(signal, "source", "api") != "api":
        raise HTTPException(422, "source: unknown field")
    if facts.watches(getattr(signal, "host", None)):
        raise HTTPException(409, "host: that is the name of a watched source. Give another name.")


def inbound_routes(live: LiveVillage, gate: Gate) -> list[Route]:
    async def signals(request: Request) -> Response:
        grant = gate.admit(request, "jobs", "alerts", "storage", "workshop")
        check_origin(request)
        body = await read_body(request)
        one, many = _adapters()
        if body.lstrip().startswith(b"["):
            batch = parse(body, many, FIELD_NAMES)
        else:
            batch = [parse(body, one, FIELD_NAMES)]
        for signal in batch:
            require(grant, _scope_of(signal))
            _refuse_pretence(signal, live.village.facts)
        live.record(batch)
        await live.hub.let_viewers_go_first()
        return JSONResponse({"accepted": len(batch)})

    async def ping(request: Request) -> Response:
        path = request.path_params
        gate.admit(request, "jobs", key=path["key"])
        slug, _, verb = path["rest"].removesuffix("/").partition("/")
        batch = read_ping(slug, verb or None, request.query_params.get("rid"))
        await drop_body(request)
        jobs = len(live.village.facts.jobs)
        live.record(batch)
        is_new = len(live.village.facts.jobs) > jobs
        await live.hub.let_viewers_go_first()
        if is_new and request.query_params.get("create") == "1":
            return PlainTextResponse("Created", 201, PING_HEADERS)
        return PlainTextResponse("OK", 200, PING_HEADERS)

    def route_for(inlet: Inlet) -> Route:
        async def receive(request: Request) -> Response:
            gate.admit(request, inlet.scope)
            check_origin(request)
            body = await read_body(request, inlet.limit)
            content_type = request.headers.get("content-type", "").partition(";")[0].strip().lower()
            live.record(inlet.read(Delivery(body, content_type, request.path_params, time.time())))
            await live.hub.let_viewers_go_first()
            reply = inlet.reply(content_type)
            return Response(reply.body, reply.status, media_type=reply.content_type)

        return Route(inlet.route, receive, methods=["POST"])

    return [
        *map(route_for, inlets()),
        Route("/api/signals", signals, methods=["POST"]),
        Route("/ping/{key}/{rest:path}", ping, methods=["GET", "HEAD", "POST"]),
    ]
