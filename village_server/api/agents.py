"""The routes for agents, and for the owner's review of their plans."""

from collections.abc import Iterable
from typing import TypeVar

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from village_server.api.bodies import parse_as, read_body
from village_server.api.gate import Gate, check_origin
from village_server.api.replies import json_reply
from village_server.desk.agents import upkeep
from village_server.desk.agents.agency import ForbiddenError, ReturnedError, perform, require_role
from village_server.desk.agents.claims import Agent
from village_server.desk.agents.operations import OPERATIONS, ROLES, AskGate, Operation
from village_server.desk.agents.plan import Claim, Plan, PlanStep, Question
from village_server.desk.agents.review import Decision, PlanReview, decide, review_of
from village_server.desk.desk import Desk
from village_server.model import Model

Body = TypeVar("Body", bound=Model)

# `make generate` writes a TypeScript type for each of these into `wire.gen.ts`.
WIRE_MODELS: list[type[Model]] = [PlanReview, Decision]
_BODIES: Iterable[type[Model]] = (*OPERATIONS, Plan, PlanStep, Claim, Question, Decision)
FIELD_NAMES = {name for model in _BODIES for name in model.model_fields}


async def _read(request: Request, model: type[Body]) -> Body:
    check_origin(request)
    return parse_as(await read_body(request) or b"{}", model, FIELD_NAMES)


def agent_routes(desk: Desk, gate: Gate) -> list[Route]:
    upkeep.attach(desk)

    def admit_agent(request: Request) -> Agent:
        name, scope = gate.admit(request, *ROLES)
        for role in ROLES:
            if name and scope == role:
                return Agent(name, role)
        # It could approve its own plans.
        raise HTTPException(403, "An agent needs its role's own key, and never the owner's.")

    def route_for(operation: type[Operation]) -> Route:
        async def receive(request: Request) -> Response:
            agent = admit_agent(request)
            try:
                require_role(agent, operation)
                return json_reply(perform(desk, agent, await _read(request, operation)))
            except ForbiddenError as error:
                raise HTTPException(403, str(error)) from None
            except ReturnedError as error:
                raise HTTPException(422, str(error)) from None

        methods = ["GET", "POST"] if operation is AskGate else ["POST"]
        return Route(f"/api/agents/{operation.name}", receive, methods=methods)

    async def plan(request: Request) -> Response:
        gate.admit(request, "owner")
        number = request.path_params["number"]
        if request.method == "POST":
            decide(desk, number, await _read(request, Decision))
        return json_reply(review_of(desk, number))

    review = Route("/api/cases/{number:int}/plan", plan, methods=["GET", "POST"])
    return [*map(route_for, OPERATIONS), review]
