"""Every outside format that is sent to us. A new one is registered here."""

from village_server.sources.base import Inlet
from village_server.sources.crew import HOOK
from village_server.sources.otlp import otlp_inlet
from village_server.sources.parity import PARITY


def inlets() -> list[Inlet]:
    return [HOOK, PARITY, otlp_inlet()]
