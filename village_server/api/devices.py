"""The owner's routes to keys, signed-in devices, pairing and wall links."""

import time
from typing import Literal, TypeVar

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from village_server.api.bodies import parse_as, read_body
from village_server.api.callers import Refusal
from village_server.api.gate import Gate
from village_server.api.replies import DONE, json_reply
from village_server.desk.desk import Desk
from village_server.model import Model
from village_server.setting_types import PageAddress
from village_server.store.keys import PAIRING_SECONDS, Grant, Keys
from village_server.vocabulary import Scope

Body = TypeVar("Body", bound=Model)


class KeyView(Model):
    name: str
    scope: Scope
    created: float
    heard_at: float | None
    accepted_at: float | None
    refusal: Refusal | None


class DeviceView(Model):
    id: str
    name: str
    key_name: str | None
    scope: Scope
    signed_in_at: float
    heard_at: float | None
    is_this: bool


class KeyRing(Model):
    keys: list[KeyView]
    devices: list[DeviceView]
    since: float  # What was heard before this start is not known.
    stranger_at: float | None  # When an unknown or revoked key was last refused.
    link_is_unused: bool
    code_is_unused: bool
    public_url: str | None
    embedders: list[str]
    proxy_header: str | None


class NewKey(Model):
    key: str


class Link(Model):
    url: str
    qr: list[str]  # Rows of 1 for dark and 0 for light, with no margin.


class Pairing(Model):
    link: Link
    code: str
    expires: float


class AddKey(Model):
    name: str
    scope: Scope


class RevokeKey(Model):
    name: str


class AddWall(Model):
    name: str
    address: PageAddress


class Pair(Model):
    scope: Literal["owner", "view"]
    address: PageAddress


WIRE_MODELS: list[type[Model]] = [KeyRing, NewKey, Pairing]


def _link(address: str, ending: str) -> Link:
    import segno

    url = f"{address.removesuffix('/')}/{ending}"
    rows = segno.make_qr(url, error="m").matrix
    return Link(url=url, qr=["".join(map(str, row)) for row in rows])


def _ring(gate: Gate, keys: Keys, asker: str, public_url: str | None) -> KeyRing:
    now, heard = time.time(), gate.callers
    unused = keys.unused_pairing(now)
    return KeyRing(
        keys=[
            KeyView(name=name, scope=scope, created=created, **vars(heard.keys[name]))
            for name, scope, created in keys.listed()
        ],
        devices=[
            DeviceView(
                **device._asdict(),
                heard_at=heard.devices.get(device.id),
                is_this=device.id == asker,
            )
            for device in keys.devices(now)
        ],
        since=heard.since,
        stranger_at=heard.keys[None].heard_at,
        link_is_unused="pairing" in unused,
        code_is_unused="code" in unused,
        public_url=public_url,
        embedders=list(gate.embedders),
        proxy_header=gate.proxy.header if gate.proxy else None,
    )


def device_routes(gate: Gate, keys: Keys, desk: Desk) -> list[Route]:
    async def read(request: Request, model: type[Body]) -> Body:
        return parse_as(await read_body(request), model, model.model_fields)

    def new_key(name: str, scope: Scope) -> str:
        key = keys.add(name, scope, time.time())
        gate.callers.keys.pop(name, None)  # A revoked key may have had the same name.
        return key

    async def ring(request: Request) -> Response:
        gate.admit(request, "owner")
        return json_reply(_ring(gate, keys, gate.device_of(request), desk.settings.public_url))

    async def add_key(request: Request) -> Response:
        gate.admit_owner(request)
        body = await read(request, AddKey)
        return json_reply(NewKey(key=new_key(body.name, body.scope)))

    async def revoke_key(request: Request) -> Response:
        gate.admit_owner(request)
        keys.revoke((await read(request, RevokeKey)).name)
        return JSONResponse(DONE)

    async def sign_out(request: Request) -> Response:
        gate.admit_owner(request)
        keys.sign_out(request.path_params["id"])
        return JSONResponse(DONE)

    async def add_wall(request: Request) -> Response:
        gate.admit_owner(request)
        body = await read(request, AddWall)
        return json_reply(_link(body.address, f"?wall#key={new_key(body.name, 'view')}"))

    async def pair(request: Request) -> Response:
        asker = gate.admit_owner(request)
        body, now = await read(request, Pair), time.time()
        # The device hangs from the asker's key, so that revoking a lost key leaves no way in.
        secret, code = keys.new_pairing(Grant(asker.key_name, body.scope), now)
        link = _link(body.address, f"#key={secret}")
        return json_reply(Pairing(link=link, code=code, expires=now + PAIRING_SECONDS))

    async def end_pairing(request: Request) -> Response:
        gate.admit_owner(request)
        keys.end_pairing()
        return JSONResponse(DONE)

    return [
        Route("/api/keys", ring),
        Route("/api/keys", add_key, methods=["POST"]),
        Route("/api/keys/revoke", revoke_key, methods=["POST"]),
        Route("/api/devices/{id}/revoke", sign_out, methods=["POST"]),
        Route("/api/walls", add_wall, methods=["POST"]),
        Route("/api/pairing", pair, methods=["POST"]),
        Route("/api/pairing/revoke", end_pairing, methods=["POST"]),
    ]
