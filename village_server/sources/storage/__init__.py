"""Reads the progress of a parity check or scrub from a tool's own output."""

from village_server.errors import VillageError
from village_server.sources.storage.progress import Progress

__all__ = ["Progress", "has_arrays", "read_storage"]


def read_storage(text: str) -> Progress:
    raise VillageError("This is not a status of Unraid, Linux md, ZFS, Btrfs or SnapRAID.")


def has_arrays(text: str) -> bool:
    return " : active" in text or "mdState=" in text
