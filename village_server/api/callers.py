"""When each key was last heard, and why it was last refused. Kept in memory, to spare the disk."""

import time
from collections import defaultdict
from dataclasses import dataclass

from starlette.requests import Request
from starlette.types import Scope

from village_server.model import Model

_CALLER, _REASON = "village.caller", "village.reason"


class Refusal(Model):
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
