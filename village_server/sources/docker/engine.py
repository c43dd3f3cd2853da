"""A blocking connection to one engine: ping, list, events and stats, and no other request."""

import contextlib
import json
import socket
import ssl
import time
from collections.abc import Iterator, Mapping
from http.client import HTTPException, HTTPResponse
from typing import NamedTuple
from urllib.parse import SplitResult, urlencode, urlsplit

import requests
from docker import APIClient
from docker.errors import DockerException
from pydantic import TypeAdapter

from village_server.sources.base import UnreadableError
from village_server.sources.docker.readings import Event, Row
from village_server.sources.docker.traffic import Stats

NEWEST_API = (1, 55)
TIMEOUT = 8
SLOWEST_REPLY = 30
LONGEST_EVENT = 16_000_000
LONGEST_REPLY = 64_000_000  # The most services, at 12 kB each.
# Without this filter every health probe would wake us three times, with its command line.
VERBS = "create start restart die kill stop pause unpause rename destroy remove health_status"
FILTERS = json.dumps({"type": ["container"], "event": VERBS.split()})
# The stream has no heartbeat, so the kernel finds a host that went dark: in 30 + 3 x 10 seconds.
KEEPALIVE = {"TCP_KEEPIDLE": 30, "TCP_KEEPALIVE": 30, "TCP_KEEPINTVL": 10, "TCP_KEEPCNT": 3}

_ROWS = TypeAdapter(list[Row])


class Reply(NamedTuple):
    headers: Mapping[str, str]
    content: bytearray


@contextlib.contextmanager
def _faults() -> Iterator[None]:
    """Swap any failure for its kind. `from None` keeps the engine's words out of tracebacks."""
    try:
        yield
    except (requests.Timeout, TimeoutError):
        raise UnreadableError("timeout") from None
    except (requests.exceptions.SSLError, ssl.SSLError) as error:
        is_tls = "CERTIFICATE" in repr(error)  # Otherwise the port speaks something else.
        raise UnreadableError("untrusted" if is_tls else "bad_reply") from None
    except OSError as error:
        denied = "PermissionError" in repr(error)  # The SDK wraps it twice.
        raise UnreadableError("forbidden" if denied else "no_connection") from None
    except (ValueError, HTTPException, DockerException):
        raise UnreadableError("bad_reply") from None


def _expect_ok(status: int) -> None:
    if status in (401, 403, 405):
        raise UnreadableError("forbidden")
    if status in (502, 503, 504):  # A proxy answers these when the engine behind it is gone.
        raise UnreadableError("no_connection")
    if status != 200:
        raise UnreadableError("bad_reply")


class Engine(APIClient):
    def __init__(self, url: str) -> None:
        # Any version here stops the SDK from asking for one while it is being built.
        super().__init__(url, version="1.41", timeout=TIMEOUT, tls=url.startswith("https:"))
        self.trust_env = False  # No proxy variable may send our requests elsewhere.
        self.verify = ssl.get_default_verify_paths().cafile or True  # The system's authorities.
        self.is_podman = False
        self._prefix = ""
        self._address = url
        self._stream: socket.socket | None = None

    def _read(self, path: str, **query: str) -> Reply:
        url, content = self.base_url + path, bytearray()
        give_up = time.monotonic() + SLOWEST_REPLY
        with self.get(
            url, params=query, timeout=TIMEOUT, allow_redirects=False, stream=True
        ) as got:
            _expect_ok(got.status_code)
            for piece in got.iter_content(65_536):
                content += piece
                if len(content) > LONGEST_REPLY:
                    raise UnreadableError("too_many")
                if time.monotonic() > give_up:
                    raise UnreadableError("timeout")
        return Reply(got.headers, content)

    def negotiate(self) -> str:
        """Settle on the newest API version that both sides know."""
        with _faults():
            headers = self._read("/_ping").headers
            offered = tuple(map(int, headers.get("Api-Version", "").split(".")))
        self.is_podman = "Libpod-Api-Version" in headers
        version = ".".join(map(str, min(offered, NEWEST_API)))
        self._prefix = f"/v{version}"
        return version

    def rows(self, container_id: str | None = None) -> list[Row]:
        query = {"filters": json.dumps({"id": [container_id]})} if container_id else {}
        with _faults():
            response = self._read(f"{self._prefix}/containers/json", all="1", **query)
            return _ROWS.validate_json(response.content)

    def counters(self, instance: int) -> Stats:
        """`one-shot` answers at once, where the engine would otherwise wait for a second sample."""
        query = {"stream": "false", "one-shot": "true"}
        with _faults():
            response = self._read(f"{self._prefix}/containers/{instance:012x}/stats", **query)
            return Stats.model_validate_json(response.content)

    def subscribe(self) -> Iterator[Event]:
        """Returns once the engine has accepted. The events then block, until the stream closes.

        This one request is HTTP/1.0, which the SDK cannot send. The reply is then not chunked, and
        HAProxy, which most socket proxies are, holds each chunk back for 200 ms in hope of more.
        """
        address = urlsplit(self._address)
        host = "localhost" if address.scheme == "unix" else address.netloc
        folder = "" if address.scheme == "unix" else address.path.rstrip("/")
        target = f"{folder}{self._prefix}/events?{urlencode({'filters': FILTERS})}"
        with _faults():
            self._stream = _connect(address)
            self._stream.sendall(f"GET {target} HTTP/1.0\r\nHost: {host}\r\n\r\n".encode())
            response = HTTPResponse(self._stream)
            response.begin()
            _expect_ok(response.status)
            self._stream.settimeout(None)
        return _events_in(response)

    def close(self) -> None:
        if self._stream is not None:
            with self._stream, contextlib.suppress(OSError):
                self._stream.shutdown(socket.SHUT_RDWR)  # Wakes the thread that reads it.
        super().close()


def _connect(address: SplitResult) -> socket.socket:
    if address.scheme == "unix":
        stream = socket.socket(socket.AF_UNIX)
        stream.settimeout(TIMEOUT)
        stream.connect(address.path)
        return stream
    stream = socket.create_connection((address.hostname, address.port or 0), TIMEOUT)
    stream.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
    for option, value in KEEPALIVE.items():
        if hasattr(socket, option):
            stream.setsockopt(socket.IPPROTO_TCP, getattr(socket, option), value)
    if address.scheme == "https":
        return ssl.create_default_context().wrap_socket(stream, server_hostname=address.hostname)
    return stream


def _events_in(response: HTTPResponse) -> Iterator[Event]:
    # A stream that breaks is routine, and says nothing of the containers.
    with response, _faults(), contextlib.suppress(OSError, HTTPException):
        while line := response.readline(LONGEST_EVENT):
            if line.strip():
                yield Event.model_validate_json(line)
