"""The routes for agents, and for the owner's review of their plans."""

from starlette.routing import Route

from village_server.api.gate import Gate
from village_server.desk.desk import Desk
from village_server.model import Model

# `make generate` writes a TypeScript type for each of these into `wire.gen.ts`.
WIRE_MODELS: list[type[Model]] = []


def agent_routes(desk: Desk, gate: Gate) -> list[Route]:
    """Called once at start, before the desk's timer runs: the place to add hooks and chores.

    The owner's own routes are `GET /api/cases`, `GET /api/cases/{number}`,
    `POST /api/cases/{number}/actions` and `/api/pushes`. Every other path is free.
    """
    return []
