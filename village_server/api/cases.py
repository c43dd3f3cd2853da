"""The owner's routes to the desk. No other key reads a word of it."""

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from village_server import limits
from village_server.api.bodies import parse_as, read_body
from village_server.api.gate import Gate
from village_server.api.replies import json_reply
from village_server.desk import owner
from village_server.desk.desk import Desk
from village_server.desk.owner import Act, CaseFile, CaseList, Shelf
from village_server.desk.pushes.courier import Courier, PushStatus
from village_server.model import Model

WIRE_MODELS: list[type[Model]] = [CaseFile, CaseList, PushStatus]
SHELVES: dict[str, Shelf] = {"open": "open", "closed": "closed"}


def _json(body: str) -> Response:
    return Response(body, media_type="application/json")


def case_routes(desk: Desk, courier: Courier, gate: Gate) -> list[Route]:
    async def listing(request: Request) -> Response:
        gate.admit(request, "owner")
        shelf = SHELVES.get(request.query_params.get("show", "open"))
        most = request.query_params.get("limit", str(limits.CASES))
        if shelf is None:
            raise HTTPException(422, "show: give open or closed")
        if not (most.isdecimal() and len(most) < 10 and int(most) <= limits.CASES):
            raise HTTPException(422, f"limit: give a number up to {limits.CASES:,}")
        return _json(owner.list_as_json(desk, shelf, int(most)))

    async def one(request: Request) -> Response:
        gate.admit(request, "owner")
        return json_reply(owner.file_of(desk, request.path_params["number"]))

    async def act(request: Request) -> Response:
        gate.admit_owner(request)
        number = request.path_params["number"]
        owner.act(desk, number, parse_as(await read_body(request), Act, Act.model_fields))
        return json_reply(owner.file_of(desk, number))

    async def pushes(request: Request) -> Response:
        gate.admit(request, "owner")
        return json_reply(courier.status())

    async def test_push(request: Request) -> Response:
        gate.admit_owner(request)
        await courier.send_test()
        return json_reply(courier.status())

    return [
        Route("/api/cases", listing),
        Route("/api/cases/{number:int}", one),
        Route("/api/cases/{number:int}/actions", act, methods=["POST"]),
        Route("/api/pushes", pushes),
        Route("/api/pushes/test", test_push, methods=["POST"]),
    ]
