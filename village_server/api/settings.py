"""The owner's routes to the settings. Their code is loaded when they are first asked for."""

import asyncio
from typing import TYPE_CHECKING

from pydantic import JsonValue
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from village_server.api.bodies import parse_as, read_body
from village_server.api.gate import Gate
from village_server.api.replies import json_reply
from village_server.model import Model
from village_server.signals.label import Label
from village_server.sources.configured import configured_sources, try_source
from village_server.vocabulary import SourceKind
from village_server.world.live import LiveVillage

if TYPE_CHECKING:
    from village_server.world.tuning.tuner import Tuner


class Edit(Model):
    version: str
    changes: dict[str, JsonValue]


class WhichSource(Model):
    kind: SourceKind
    name: Label


class Trial(Model):
    ok: bool
    says: str


def _sheet_reply(tuner: "Tuner") -> Response:
    from village_server.world.tuning.sheet import sheet_of

    return json_reply(sheet_of(tuner))


def settings_routes(live: LiveVillage, gate: Gate) -> list[Route]:
    saving = asyncio.Lock()

    def admit(request: Request) -> "Tuner":
        gate.admit_owner(request)
        if live.tuner is None:
            raise HTTPException(404, "There are no settings here.")
        return live.tuner

    async def read(request: Request) -> Response:
        return _sheet_reply(admit(request))

    async def change(request: Request) -> Response:
        tuner = admit(request)
        from village_server.world.tuning.saving import save

        edit = parse_as(await read_body(request), Edit, Edit.model_fields)
        async with saving:
            tuner.adopt(await asyncio.to_thread(save, tuner.origin, edit.version, edit.changes))
        return _sheet_reply(tuner)

    async def trial(request: Request) -> Response:
        settings = admit(request).settings
        which = parse_as(await read_body(request), WhichSource, WhichSource.model_fields)
        for source in configured_sources(settings):
            if (source.kind, source.name) == (which.kind, which.name):
                ok, says = await asyncio.to_thread(try_source, source)
                return json_reply(Trial(ok=ok, says=says))
        raise HTTPException(404, "No such source is in use.")

    return [
        Route("/api/settings", read),
        Route("/api/settings", change, methods=["POST"]),
        Route("/api/settings/trial", trial, methods=["POST"]),
    ]
