"""The story's routes: what viewers may read of it, and the little that the owner may do to it."""

import random
from collections.abc import Callable
from typing import TYPE_CHECKING

from pydantic import TypeAdapter
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from village_server.api.bodies import parse, read_body
from village_server.api.gate import Gate
from village_server.api.replies import DONE, json_reply
from village_server.api.souls import soul_routes
from village_server.model import Model
from village_server.story.terms import SPEAKERS, Speaker
from village_server.world.live import LiveVillage

if TYPE_CHECKING:
    from village_server.world.telling.storyteller import Storyteller


class Whisper(Model):
    to: Speaker
    text: str


def _teller(live: LiveVillage | None) -> "Storyteller":
    if live is None or live.village.teller is None:
        raise HTTPException(404, "There is no story here.")
    return live.village.teller


def story_routes(
    live: LiveVillage, gate: Gate, shown_to: Callable[[Request], LiveVillage | None]
) -> list[Route]:
    now, whisper_body = live.village.clock.now, TypeAdapter(Whisper)

    async def so_far(request: Request) -> Response:
        gate.admit(request, "view")
        shown = shown_to(request)
        body = _teller(shown).so_far((shown or live).village.clock.now())
        live.stir()
        return json_reply(body)

    async def settings(request: Request) -> Response:
        gate.admit(request, "owner")
        return json_reply(_teller(live).for_owner(now()))

    async def whisper(request: Request) -> Response:
        gate.admit_owner(request)
        body = parse(await read_body(request), whisper_body, known=Whisper.model_fields)
        with _teller(live).story(now()) as story:
            story.whisper(body.to, body.text, now())
        live.village.stir_story()
        live.stir()
        return JSONResponse(DONE)

    async def new_season(request: Request) -> Response:
        gate.admit_owner(request)
        with _teller(live).story(now()) as story:
            story.new_season(now())
        live.village.stir_story()
        live.stir()
        return JSONResponse(DONE)

    async def check(request: Request) -> Response:
        gate.admit_owner(request)
        teller = _teller(live)
        if teller.muse is None:
            raise HTTPException(409, "No model is configured. Start the Village with --ollama.")
        if not teller.muse.health().is_checking:
            teller.dream(random.choice(SPEAKERS), now(), is_a_check=True)
        return JSONResponse(DONE, 202)

    return [
        Route("/api/story", so_far),
        Route("/api/story/settings", settings),
        Route("/api/story/whispers", whisper, methods=["POST"]),
        Route("/api/story/season", new_season, methods=["POST"]),
        Route("/api/story/check", check, methods=["POST"]),
        *soul_routes(live, gate, lambda: _teller(live)),
    ]
