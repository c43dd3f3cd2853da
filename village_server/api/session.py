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
    key: str  # Or the secret of a one-time link, or a pairing code.
    is_app: bool = False


# The first word that a user agent holds names it. Edge claims to be Chrome, and Chrome Safari.
SYSTEMS = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "CrOS": "Chromebook",
    "Macintosh": "Mac or iPad",
    "Windows": "Windows",
    "Linux": "Linux",
}
BROWSERS = {
    "Edg": "Edge",
    "Firefox": "Firefox",
    "FxiOS": "Firefox",
    "Chrome": "Chrome",
    "CriOS": "Chrome",
    "Safari": "Safari",
}


def _device_name(user_agent: str, is_app: bool) -> str:
    """Only our own words are kept."""

    def first(names: dict[str, str]) -> str | None:
        return next((name for word, name in names.items() if word in user_agent), None)

    program = "The app" if is_app else first(BROWSERS) or "A browser"
    return f"{program} on {system}" if (system := first(SYSTEMS)) else program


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
        body = parse(await read_body(request), sign_in_body, known=SignIn.model_fields)
        key, now = body.key.strip(), time.time()
        grant = keys.check_key(key) or keys.use_link(key, now) or keys.use_code(key, now)
        if grant is None:
            raise HTTPException(401, "That code or key is not known, or is used up or too old.")
        require(grant, "view", "owner")
        keys.sign_out(gate.device_of(request))  # Its old cookie is about to be replaced.
        device = _device_name(request.headers.get("user-agent", ""), body.is_app)
        return with_cookie(request, keys.new_cookie(grant, now, device), COOKIE_SECONDS)

    async def sign_out(request: Request) -> Response:
        check_origin(request)
        keys.sign_out(gate.device_of(request))
        return with_cookie(request, "", 0)

    async def whoami(request: Request) -> Response:
        return JSONResponse({"scope": gate.admit(request, "view").scope})

    return [
        Route("/api/session", whoami),
        Route("/api/session", sign_in, methods=["POST"]),
        Route("/api/session", sign_out, methods=["DELETE"]),
    ]
