"""Parity checks and scrubs, as text that is sent to us. `storage/` reads each format."""

from village_server.errors import VillageError
from village_server.signals.kinds import Signal, StorageReport
from village_server.sources.base import Delivery, Inlet, WayIn
from village_server.sources.storage import read_storage


def _read(delivery: Delivery) -> list[Signal]:
    if not delivery.path["name"].strip():
        raise VillageError("A name cannot be empty.")
    progress = read_storage(delivery.body.decode(errors="replace"))
    return [StorageReport(name=delivery.path["name"], **progress._asdict())]


PARITY = Inlet(
    "storage",
    WayIn(
        "Parity checks and scrubs",
        (StorageReport,),
        "Pool and device names, serials, UUIDs, paths, dates and Unraid's token.",
    ),
    "/api/in/storage/{name}",
    "storage",
    _read,
    media_type="text/plain",
)
