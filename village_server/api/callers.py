"""When each key was last heard, and why it was last refused. No request writes it to the disk."""

import json
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass

from starlette.requests import Request
from starlette.types import Scope

from village_server.store.keys import Keys

_CALLER, _REASON = "village.caller", "village.reason"


@dataclass
class Refusal:
    at: float
    status: int
    reason: str  # What the sender was told, which repeats nothing that it sent.


@dataclass
class Caller:
    heard_at: float | None = None
    accepted_at: float | None = None
    refusal: Refusal | None = None


class Callers:
    def __init__(self) -> None:
        self.since = time.time()
        # Every key that is unknown or revoked counts under None.
        self.keys: defaultdict[str | None, Caller] = defaultdict(Caller)
        self.devices: dict[str, float] = {}

    @contextmanager
    def remembered(self, keys: Keys) -> Iterator[None]:
        """From one orderly stop to the next start."""
        for name, text in keys.take_heard().items():
            saved = json.loads(text)
            refusal = saved.pop("refusal")
            self.keys[name] = Caller(**saved, refusal=refusal and Refusal(**refusal))
        yield
        keys.keep_heard({n: json.dumps(asdict(caller)) for n, caller in self.keys.items() if n})

    def hear_key(self, request: Request, name: str | None) -> None:
        request.scope[_CALLER] = self.keys[name]
        self.keys[name].heard_at = time.time()

    def hear_device(self, id: str) -> None:
        self.devices[id] = time.time()


def note_reason(request: Request, reason: str) -> None:
    request.scope[_REASON] = reason


def note_reply(scope: Scope, status: int) -> None:
    caller: Caller | None = scope.get(_CALLER)
    if caller is None:
        return
    if status < 400:
        caller.accepted_at = time.time()
    else:
        reason = scope.get(_REASON, "The request was refused.")
        caller.refusal = Refusal(at=time.time(), status=status, reason=reason)
