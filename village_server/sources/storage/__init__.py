"""Reads the progress of a parity check or scrub from a tool's own output.

This also runs on the sender's side, where start-up time counts: the standard library only.

Each format's `read` takes tidied text and gives a reading for every array that it finds, none for
another format's text, and `UnclearError` where its own text does not settle the state.
"""

from village_server.errors import VillageError
from village_server.limits import BODY_BYTES
from village_server.sources.storage import btrfs, md, snapraid, unraid, zfs, zfs_json
from village_server.sources.storage.progress import Progress, UnclearError, combine
from village_server.sources.storage.text import tidy

__all__ = ["Progress", "has_arrays", "read_storage"]

# Work grows with the count of lines, and a megabyte can hold half a million.
MOST_LINES = 30_000

_READERS = (unraid.read, md.read, zfs.read, zfs_json.read, btrfs.read, snapraid.read)
_UNDERSTOOD = (
    "These are understood: Unraid's var.ini or /proc/mdstat, Linux md's /proc/mdstat, "
    "`zpool status` (ZFS, text or JSON), `btrfs scrub status` (Btrfs) "
    "and `snapraid status` (SnapRAID)."
)


def read_storage(text: str) -> Progress:
    """Give one reading for all the arrays in the text, or raise `VillageError`."""
    if len(text) > BODY_BYTES:
        raise _refusal(f"is longer than {BODY_BYTES:,} characters")
    text = tidy(text)
    if text.count("\n") >= MOST_LINES:
        raise _refusal(f"has more than {MOST_LINES:,} lines")
    if text.startswith("<"):
        raise _refusal("is a web page")

    # Every reader is asked, so that one tool's idle array cannot hide another's scrub.
    try:
        readings = [reading for read in _READERS for reading in read(text)]
    except UnclearError:
        raise _refusal("is cut off, or names an unknown state") from None
    if not readings:
        raise _refusal("is no parity or scrub status")
    return combine(readings)


def has_arrays(text: str) -> bool:
    """False only for a whole Linux /proc/mdstat that lists no array, as most machines have."""
    return not md.lists_no_array(tidy(text))


def _refusal(reason: str) -> VillageError:
    return VillageError(f"The text {reason}. {_UNDERSTOOD}")
