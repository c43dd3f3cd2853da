"""Calling a running village, as named by `VILLAGE_URL` and `VILLAGE_KEY`. Standard library only."""

import http.client
import json
import os
from contextlib import closing
from typing import Any
from urllib.parse import urlsplit

from village_server.vocabulary import DEFAULT_PORT


class CallError(Exception):
    """A call failed. The message is for the person at the terminal."""


class RefusedError(CallError):
    """The village was reached, and said no."""


def village_address() -> tuple[str, str]:
    url = os.environ.get("VILLAGE_URL") or f"http://127.0.0.1:{DEFAULT_PORT}"
    return url, os.environ.get("VILLAGE_KEY", "").strip()


def call(
    route: str, scope: str, body: object = None, timeout: float = 10, key: str | None = None
) -> Any:
    """GET a route, or POST `body`. Redirects are not followed, so the key goes nowhere else."""
    url, usual_key = village_address()
    key = key or usual_key
    try:
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or not parts.hostname:
            raise CallError("VILLAGE_URL must begin with http:// or https:// and name a host.")
        kind = (
            http.client.HTTPSConnection if parts.scheme == "https" else http.client.HTTPConnection
        )
        with closing(kind(parts.hostname, parts.port, timeout=timeout)) as connection:
            connection.request(
                "GET" if body is None else "POST",
                f"{parts.path.rstrip('/')}/{route}",
                None if body is None else json.dumps(body).encode(),
                {"Authorization": f"Bearer {key}", "Content-Type": "application/json"},
            )
            response = connection.getresponse()
            content = response.read()
    except (OSError, http.client.HTTPException) as error:
        raise CallError(f"No village answers at {url} ({error}). Check VILLAGE_URL.") from None
    except ValueError:
        raise CallError("VILLAGE_URL or VILLAGE_KEY is malformed.") from None
    if response.status == 401:
        raise RefusedError(f"Set VILLAGE_KEY to a key from `village key add NAME --scope {scope}`.")
    if response.status == 204:
        return None
    try:
        reply = json.loads(content)
        if response.status != 200:
            raise RefusedError(reply["error"])
    except (ValueError, KeyError, TypeError):
        raise CallError(f"{url} answered {response.status}, and not as a village does.") from None
    return reply
