"""The soul editor's routes, which are the owner's alone."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, cast

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from village_server.api.bodies import parse_as, read_body
from village_server.api.gate import Gate
from village_server.api.replies import json_reply
from village_server.model import Model
from village_server.story.terms import SPEAKERS, Speaker
from village_server.world.live import LiveVillage

if TYPE_CHECKING:
    from village_server.world.telling.storyteller import Storyteller
    from village_server.world.telling.tailor import Tailor


class SoulDraft(Model):
    soul: dict[str, Any]  # The keys of a soul's file.


class SoulVersion(Model):
    version: str


class SoulEdit(SoulDraft, SoulVersion):
    pass


def soul_routes(live: LiveVillage, gate: Gate, teller: Callable[[], "Storyteller"]) -> list[Route]:
    def admit(request: Request) -> Speaker:
        gate.admit_owner(request)
        if request.path_params["who"] not in SPEAKERS:
            raise HTTPException(404, f"That is nobody's soul. There are: {', '.join(SPEAKERS)}.")
        return cast(Speaker, request.path_params["who"])

    def tailor(who: Speaker) -> "Tailor":
        from village_server.world.telling.tailor import Tailor

        return Tailor(teller(), who, live.village.clock.now())

    def changed(who: Speaker) -> Response:
        live.village.stir_story()  # A conversation may have been planned with the old soul.
        live.stir()
        return json_reply(tailor(who).sheet())

    async def read(request: Request) -> Response:
        return json_reply(tailor(admit(request)).sheet())

    async def check(request: Request) -> Response:
        who = admit(request)
        draft = parse_as(await read_body(request), SoulDraft, SoulDraft.model_fields)
        return json_reply(tailor(who).check(draft.soul))

    async def audition(request: Request) -> Response:
        who = admit(request)
        draft = parse_as(await read_body(request), SoulDraft, SoulDraft.model_fields)
        return json_reply(await tailor(who).audition(draft.soul))

    async def save(request: Request) -> Response:
        who = admit(request)
        edit = parse_as(await read_body(request), SoulEdit, SoulEdit.model_fields)
        tailor(who).save(edit.soul, edit.version)
        return changed(who)

    async def restore(request: Request) -> Response:
        who = admit(request)
        seen = parse_as(await read_body(request), SoulVersion, SoulVersion.model_fields)
        tailor(who).restore(seen.version)
        return changed(who)

    return [
        Route("/api/souls/{who}", read),
        Route("/api/souls/{who}", save, methods=["POST"]),
        Route("/api/souls/{who}/check", check, methods=["POST"]),
        Route("/api/souls/{who}/audition", audition, methods=["POST"]),
        Route("/api/souls/{who}/restore", restore, methods=["POST"]),
    ]
