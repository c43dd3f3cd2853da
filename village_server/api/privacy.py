"""The owner's account of where data goes. Its code is loaded when it is first asked for."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from village_server.api.gate import Gate
from village_server.api.replies import json_reply
from village_server.desk.desk import Desk
from village_server.world.village import Village


def privacy_routes(village: Village, desk: Desk, gate: Gate) -> list[Route]:
    async def account(request: Request) -> Response:
        gate.admit(request, "owner")
        from village_server.world.privacy import data_account

        muse = village.teller.muse if village.teller else None
        return json_reply(data_account(desk.settings, muse))

    return [Route("/api/privacy", account)]
