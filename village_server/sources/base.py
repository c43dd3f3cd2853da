"""The one shape of a source that has to be watched. Pushed formats need only a route."""

import asyncio
from collections.abc import Sequence
from typing import Protocol

from village_server.signals.kinds import Container, Signal
from village_server.vocabulary import Fault, SourceKind


class UnreadableError(Exception):
    """A source cannot be read. It has a reason from a closed set, and never the cause's text."""

    def __init__(self, fault: Fault) -> None:
        super().__init__(fault)
        self.fault: Fault = fault


class Outlet(Protocol):
    """All that a source may know of the village."""

    watched: asyncio.Event  # Set while anyone is looking. Polling waits for it.

    def record(self, signals: Sequence[Signal]) -> None: ...

    def containers(self, host: str, removed_too: bool = False) -> list[Container]: ...


class Source(Protocol):
    kind: SourceKind
    name: str

    async def run(self, outlet: Outlet) -> None:
        """Report signals and health until cancelled, recovering from any fault."""

    def check(self) -> str:
        """Read once, for `village check`: a summary, or an `UnreadableError`."""
