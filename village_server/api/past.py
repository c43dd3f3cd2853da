"""The routes that read the past. None of them writes, and their code loads when first asked for."""

import math
from collections.abc import Callable

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from village_server import limits
from village_server.api.gate import Gate
from village_server.api.replies import json_reply
from village_server.world.live import LiveVillage
from village_server.world.village import Village

USUAL_RUNS = 30


def number_in(request: Request, name: str, usual: float, most: float) -> float:
    try:
        number = float(request.query_params.get(name, usual))
    except ValueError:
        number = math.nan
    if not 0 <= number <= most:
        raise HTTPException(422, f"`{name}` must be a number from 0 to {most:,.0f}.")
    return number


def past_routes(gate: Gate, shown_to: Callable[[Request], LiveVillage | None]) -> list[Route]:
    def admit(request: Request) -> Village:
        gate.admit(request, "view")
        shown = shown_to(request)
        if shown is None:
            raise HTTPException(404, "The demo has a past only while it is watched.")
        return shown.village

    async def runs(request: Request) -> Response:
        from village_server.past.runs import run_history

        village, jobs = admit(request), request.query_params.getlist("job")
        if len(jobs) > limits.JOBS_CHARTED:
            raise HTTPException(422, f"Ask for at most {limits.JOBS_CHARTED} jobs at once.")
        limit = number_in(request, "limit", USUAL_RUNS, limits.RUNS_CHARTED)
        return json_reply(run_history(village, jobs, int(limit)))

    return [Route("/api/runs", runs)]
