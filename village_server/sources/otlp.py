"""The way in for OTLP/HTTP, which loads `traces.py` only when the first trace comes."""

from functools import cache
from typing import TYPE_CHECKING

from village_server.signals.kinds import RunEnded, RunProgress
from village_server.sources.base import Inlet, Reply, WayIn

if TYPE_CHECKING:
    from village_server.sources.traces import Traces

ABOUT = WayIn(
    "Traces",
    (RunProgress, RunEnded),
    "Span names, messages, arguments, results, errors, events and every other attribute.",
)


def _reply(content_type: str) -> Reply:
    """An empty message, in the request's own encoding."""
    return Reply(200, b"{}" if content_type == "application/json" else b"", content_type)


def otlp_inlet() -> Inlet:
    """Each remembers the spans that it has been sent."""

    @cache
    def traces() -> "Traces":
        from village_server.sources.traces import Traces  # Protobuf weighs 5 MiB.

        return Traces()

    return Inlet(
        "traces", ABOUT, "/v1/traces", "jobs", lambda sent: traces().read(sent), reply=_reply
    )
