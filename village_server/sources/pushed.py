"""Every outside format that is sent to us. A new one is registered here."""

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

from village_server import limits
from village_server.errors import VillageError
from village_server.signals.kinds import Signal, StorageReport
from village_server.sources.base import Delivery, Inlet, Reply
from village_server.sources.crew import read_hook
from village_server.sources.storage import read_storage

if TYPE_CHECKING:
    from village_server.sources.traces import Traces


def _read_storage(delivery: Delivery) -> list[Signal]:
    if not delivery.path["name"].strip():
        raise VillageError("A name cannot be empty.")
    progress = read_storage(delivery.body.decode(errors="replace"))
    return [StorageReport(name=delivery.path["name"], **progress._asdict())]


def _otlp_reply(content_type: str) -> Reply:
    """An empty message, in the request's own encoding."""
    return Reply(200, b"{}" if content_type == "application/json" else b"", content_type)


def inlets() -> list[Inlet]:
    @cache
    def traces() -> "Traces":
        from village_server.sources.traces import Traces  # Protobuf weighs 5 MiB.

        return Traces()

    def read_traces(delivery: Delivery) -> Sequence[Signal]:
        return traces().read(delivery)

    return [
        Inlet("/api/in/claude-code", "crew", read_hook, limits.DROPPED_BODY_BYTES),
        Inlet("/api/in/storage/{name}", "storage", _read_storage),
        Inlet("/v1/traces", "jobs", read_traces, reply=_otlp_reply),
    ]
