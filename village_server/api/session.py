"""Signing a browser in and out."""

import time

from pydantic import TypeAdapter
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from village_server.api.bodies import parse, read_body
from village_server.api.gate import Gate, check_origin, require
from village_server.model import Model
from village_server.store.keys import COOKIE_SECONDS, Keys


class SignIn(Model):
    key: str


def session_routes(gate: Gate, keys: Keys) -> list[Route]:
    sign_in_body = TypeAdapter(SignIn)

    def with_cookie(request: Request, value: str, seconds: int) -> Response:
        response = Response(status_code=204)
        response.set_cookie(
            gate.cookie_name,
            value,
            max_age=seconds,
            # With no path, a browser scopes it to `api/` under whatever sub-path it came by.
            path=None,
            secure=request.headers.get("origin", "").startswith("https:"),
            httponly=True,
            samesite="strict",
        )
        return response

    async def sign_in(request: Request) -> Response:
        check_origin(request)
        key = parse(await read_body(request), sign_in_body, known={"key"}).key.strip()
        grant = keys.check_key(key) or keys.use_link(key, time.time())
        if grant is None:
            raise HTTPException(401, "That key is not known, or the link has been used already.")
        require(grant, "view", "owner")
        return with_cookie(request, keys.new_cookie(grant, time.time()), COOKIE_SECONDS)

    async def sign_out(request: Request) -> Response:
        check_origin(request)
        keys.end_cookie(request.cookies.get(gate.cookie_name, ""))
        return with_cookie(request, "", 0)

    async def whoami(request: Request) -> Response:
        return JSONResponse({"scope": gate.admit(request, "view").scope})

    return [
        Route("/api/session", whoami),
        Route("/api/session", sign_in, methods=["POST"]),
        Route("/api/session", sign_out, methods=["DELETE"]),
    ]
