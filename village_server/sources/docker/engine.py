"""A blocking connection to one engine: ping, list and events, and no other request."""

import contextlib
import json
import os
import socket
from collections.abc import Iterator

import requests
import urllib3
from docker import APIClient
from docker.errors import DockerException
from pydantic import TypeAdapter

from village_server.sources.base import UnreadableError
from village_server.sources.docker.readings import Event, Row

NEWEST_API = (1, 55)
TIMEOUT = 8
# Without this filter every health probe would wake us three times, with its command line.
VERBS = "create start die kill stop pause unpause rename destroy remove health_status"
FILTERS = json.dumps({"type": ["container"], "event": VERBS.split()})
# The stream has no heartbeat, so the kernel finds a host that went dark: in 30 + 3 x 10 seconds.
KEEPALIVE = {"TCP_KEEPIDLE": 30, "TCP_KEEPALIVE": 30, "TCP_KEEPINTVL": 10, "TCP_KEEPCNT": 3}

_ROWS = TypeAdapter(list[Row])


@contextlib.contextmanager
def _faults() -> Iterator[None]:
    """Swap any failure for its kind. `from None` keeps the engine's words out of tracebacks."""
    try:
        yield
    except requests.Timeout:
        raise UnreadableError("timeout") from None
    except requests.HTTPError as error:
        status = error.response.status_code if error.response is not None else 0
        if status in (401, 403, 405):
            raise UnreadableError("forbidden") from None
        # A proxy answers these when the engine behind it is gone.
        raise UnreadableError("no_connection" if 502 <= status <= 504 else "bad_reply") from None
    except OSError as error:
        denied = "PermissionError" in str(error)
        raise UnreadableError("forbidden" if denied else "no_connection") from None
    except (ValueError, DockerException):
        raise UnreadableError("bad_reply") from None


class Engine(APIClient):
    def __init__(self, url: str) -> None:
        # Any version here stops the SDK from asking for one while it is being built.
        super().__init__(url, version="1.41", timeout=TIMEOUT, tls=url.startswith("https:"))
        self.trust_env = False  # No proxy variable may send our requests elsewhere.
        self.is_podman = False
        self._prefix = ""
        self._stream_socket: socket.socket | None = None

    def _read(self, path: str, stream: bool = False, **query: str) -> requests.Response:
        response = self.get(
            self.base_url + path,
            params=query,
            stream=stream,
            timeout=TIMEOUT,
            allow_redirects=False,
        )
        response.raise_for_status()
        if response.status_code != 200:
            raise UnreadableError("bad_reply")
        return response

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
            response = self._read(f"{self._prefix}/containers/json", False, all="1", **query)
            return _ROWS.validate_json(response.content)

    def subscribe(self) -> Iterator[Event]:
        """Returns once the engine has accepted. The events then block, until the stream closes."""
        with _faults():
            response = self._read(f"{self._prefix}/events", stream=True, filters=FILTERS)
            self._disable_socket_timeout(self._get_raw_response_socket(response))  # type: ignore[attr-defined]
            self._stream_socket = socket.socket(fileno=os.dup(response.raw.fileno()))
            _keep_alive(self._stream_socket)
        return _events_in(response)

    def close(self) -> None:
        if self._stream_socket is not None:
            with self._stream_socket, contextlib.suppress(OSError):
                self._stream_socket.shutdown(socket.SHUT_RDWR)  # Wakes the thread that reads it.
        super().close()


def _keep_alive(stream: socket.socket) -> None:
    if stream.family != socket.AF_UNIX:
        stream.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
        for option, value in KEEPALIVE.items():
            if hasattr(socket, option):
                stream.setsockopt(socket.IPPROTO_TCP, getattr(socket, option), value)


def _events_in(response: requests.Response) -> Iterator[Event]:
    rest = b""
    # A stream that breaks is routine, and says nothing of the containers.
    with response, _faults(), contextlib.suppress(OSError, urllib3.exceptions.HTTPError):
        while chunk := response.raw.read1(65_536):
            *lines, rest = (rest + chunk).split(b"\n")
            if len(rest) > 16_000_000:
                raise UnreadableError("bad_reply")
            yield from (Event.model_validate_json(line) for line in lines if line.strip())
