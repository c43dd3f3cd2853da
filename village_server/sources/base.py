"""The shapes of a source: a `Source` is watched, and an `Inlet` is sent to."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple, Protocol

from village_server import limits
from village_server.model import Model
from village_server.signals.kinds import Container, Signal
from village_server.vocabulary import Fault, Scope, SourceKind


class UnreadableError(Exception):
    """A source cannot be read. It has a reason from a closed set, and never the cause's text."""

    def __init__(self, fault: Fault, remedy: str | None = None) -> None:
        """`remedy` is for `village check` alone, and so may name paths and users."""
        super().__init__(fault)
        self.fault: Fault = fault
        self.remedy = remedy


class Outlet(Protocol):
    """All that a source may know of the village."""

    watched: asyncio.Event  # Set while anyone is looking. Polling waits for it.
    check_every: float | None  # With pushes, the owner looks by proxy once in so many seconds.

    def record(self, signals: Sequence[Signal]) -> None: ...

    def containers(self, host: str, removed_too: bool = False) -> list[Container]: ...


async def next_look(outlet: Outlet, waited: float = 0.0) -> None:
    """Wait until someone is looking, in person or by proxy. `waited` is since the last look."""
    left = None if outlet.check_every is None else max(0.0, outlet.check_every - waited)
    with suppress(TimeoutError):
        await asyncio.wait_for(outlet.watched.wait(), left)


class Source(Protocol):
    kind: SourceKind
    name: str

    async def run(self, outlet: Outlet) -> None:
        """Report signals and health until cancelled, recovering from any fault."""

    def check(self) -> str:
        """Read once, for `village check`: a summary, or an `UnreadableError`."""


class Delivery(NamedTuple):
    body: bytes
    content_type: str
    path: Mapping[str, str]  # The route's named parts.
    at: float


class Reply(NamedTuple):
    status: int = 204
    body: bytes = b""
    content_type: str | None = None


class WayIn(NamedTuple):
    """What the owner is told of a source: the signals that it makes, and what it leaves behind."""

    title: str
    signals: tuple[type[Model], ...]
    dropped: str


class Inlet(NamedTuple):
    name: str
    about: WayIn
    route: str
    scope: Scope
    # Whitelists a delivery, or raises a `VillageError` that repeats none of it.
    read: Callable[[Delivery], Sequence[Signal]]
    media_type: str = "application/json"  # For the OpenAPI document.
    limit: int = limits.BODY_BYTES
    reply: Callable[[str], Reply] = lambda content_type: Reply()
