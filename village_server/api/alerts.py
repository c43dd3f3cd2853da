"""The routes that findings come in by."""

from functools import cache
from typing import Annotated, Any

from pydantic import Discriminator, Tag, TypeAdapter
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from village_server.api.bodies import parse, parse_as, read_body
from village_server.api.gate import Gate, check_origin
from village_server.desk import outside
from village_server.desk.desk import Desk
from village_server.desk.findings import Finding
from village_server.desk.outside import AlertGroup, Findings, KumaNotice, MonitorRun


def _shape_of(body: Any) -> str:
    if isinstance(body, list):
        return "list"
    return "run" if isinstance(body, dict) and body.keys() & {"monitor", "findings"} else "one"


Sent = Annotated[
    Annotated[Finding, Tag("one")]
    | Annotated[Findings, Tag("list")]
    | Annotated[MonitorRun, Tag("run")],
    Discriminator(_shape_of),
]
FINDING_FIELDS = {*Finding.model_fields, *MonitorRun.model_fields}
FOREIGN_FIELDS = {"alerts", "status", "labels", "fingerprint", "monitor", "heartbeat", "id", "name"}


def alert_routes(desk: Desk, gate: Gate) -> list[Route]:
    async def admitted_body(request: Request) -> bytes:
        gate.admit(request, "alerts")
        check_origin(request)
        return await read_body(request)

    async def findings(request: Request) -> Response:
        sent = parse(await admitted_body(request), _sent(), FINDING_FIELDS)
        if isinstance(sent, MonitorRun):
            numbers = outside.take_findings(desk, sent.findings, sent)
        else:
            numbers = outside.take_findings(desk, sent if isinstance(sent, list) else [sent])
        return JSONResponse({"cases": numbers})

    async def alertmanager(request: Request) -> Response:
        group = parse_as(await admitted_body(request), AlertGroup, FOREIGN_FIELDS)
        outside.take_alerts(desk, group)
        return JSONResponse({"accepted": len(group.alerts)})

    async def uptime_kuma(request: Request) -> Response:
        body = await admitted_body(request)
        if request.headers.get("content-type", "").lower().startswith("multipart/"):
            raise HTTPException(415, "Set the webhook's request body to application/json.")
        outside.take_kuma_notice(desk, parse_as(body, KumaNotice, FOREIGN_FIELDS))
        return JSONResponse({"accepted": 1})

    return [
        Route("/api/in/findings", findings, methods=["POST"]),
        Route("/api/in/alertmanager", alertmanager, methods=["POST"]),
        Route("/api/in/uptime-kuma", uptime_kuma, methods=["POST"]),
    ]


@cache
def _sent() -> TypeAdapter[Finding | list[Finding] | MonitorRun]:
    return TypeAdapter(Sent)
