"""Who may come in. Every data route asks here first, even on loopback."""

import time
from collections import Counter
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from ipaddress import ip_address

from starlette.exceptions import HTTPException
from starlette.requests import Request

from village_server import limits
from village_server.api.callers import Callers
from village_server.config import ProxySettings
from village_server.store.keys import Grant, Keys, device_id
from village_server.vocabulary import Scope

ANYONE_MAY_LOOK = Grant(None, "view")


class Gate:
    def __init__(
        self,
        keys: Keys | None,
        install_id: str = "",
        proxy: ProxySettings | None = None,
        embedders: Sequence[str] = (),
    ) -> None:
        """With no keys, as in the demo, anyone may look and nobody may write."""
        self.keys, self.proxy, self.embedders = keys, proxy, embedders
        self.callers = Callers()
        # Cookies ignore ports, so two villages on one host need two names.
        self.cookie_name = f"village_{install_id}"
        self._second = 0
        self._requests: Counter[str | None] = Counter()

    def running(self) -> AbstractContextManager[None]:
        return self.callers.remembered(self.keys) if self.keys else nullcontext()

    def grant_of(self, request: Request, key: str | None = None) -> Grant | None:
        if self.keys is None:
            return ANYONE_MAY_LOOK
        key = _key_in(request) if key is None else key
        if key is not None:
            grant = self.keys.check_key(key)
            self.callers.hear_key(request, grant and grant.key_name)
            return grant
        cookie = request.cookies.get(self.cookie_name)
        if cookie and (grant := self.keys.check_cookie(cookie, time.time())):
            self.callers.hear_device(device_id(cookie))
            return grant
        return _vouched_for(request, self.proxy) if self.proxy else None

    def device_of(self, request: Request) -> str:
        return device_id(request.cookies.get(self.cookie_name, ""))

    def admit(self, request: Request, *scopes: Scope, key: str | None = None) -> Grant:
        """Let in the holder of any one of the scopes. `key` is for a route with it in its path."""
        grant = self.grant_of(request, key)
        if grant is None:
            headers = {"WWW-Authenticate": "Bearer"}
            raise HTTPException(401, "A valid key is needed. See `village key add`.", headers)
        require(grant, *scopes)
        self._count(grant)
        return grant

    def admit_owner(self, request: Request) -> Grant:
        """Whatever is not a mere read must also come from our own page."""
        grant = self.admit(request, "owner")
        if request.method not in ("GET", "HEAD"):
            check_origin(request)
        return grant

    def _count(self, grant: Grant) -> None:
        second = int(time.monotonic())
        if second != self._second:
            self._second, self._requests = second, Counter()
        self._requests[grant.key_name] += 1
        if self._requests[grant.key_name] > limits.REQUESTS_PER_SECOND:
            message = f"A key may make {limits.REQUESTS_PER_SECOND:,} requests a second."
            raise HTTPException(429, message, {"Retry-After": "1"})


def _key_in(request: Request) -> str | None:
    # Any other scheme is meant for a proxy in front, as basic authentication is.
    scheme, _, bearer = request.headers.get("authorization", "").partition(" ")
    # So a wall display has a header of its own, which leaves that one to the browser.
    return bearer.strip() if scheme.lower() == "bearer" else request.headers.get("village-key")


def _vouched_for(request: Request, proxy: ProxySettings) -> Grant | None:
    """The peer is the socket's own: no forwarding header is believed."""
    users = request.headers.getlist(proxy.header)
    # With two, the proxy has added its own to the visitor's instead of replacing it.
    if len(users) != 1 or not users[0] or request.client is None:
        return None
    # A server that listens on both families sees an IPv4 peer in IPv6 dress.
    peer = ip_address(request.client.host.removeprefix("::ffff:"))
    if not any(peer in peers for peers in proxy.peers):
        return None
    user = users[0].encode("latin-1").decode(errors="replace")
    if user in proxy.owners:
        return Grant(None, "owner")
    return Grant(None, "view") if user in proxy.viewers or "*" in proxy.viewers else None


def require(grant: Grant, *scopes: Scope) -> None:
    if not any(map(grant.allows, scopes)):
        raise HTTPException(403, f"This needs a key with the scope {' or '.join(scopes)}.")


def check_origin(request: Request) -> None:
    """Refuse a write that another site's page has made a browser send."""
    headers = request.headers
    origin, site = headers.get("origin"), headers.get("sec-fetch-site")
    if site is not None:
        is_ours = site in ("same-origin", "none")
    elif origin is not None:
        # Over plain HTTP there is only Origin, and a proxy may have rewritten Host. Our page
        # then vouches with a header that no other origin can set, since we allow no CORS.
        same_host = origin.partition("://")[2] == headers.get("host")
        is_ours = same_host or origin == headers.get("village-origin")
    else:
        is_ours = True  # Not a browser.
    if not is_ours:
        raise HTTPException(403, "Writes from another origin are refused.")
