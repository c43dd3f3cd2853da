"""The machine that the Village runs on: its load and its arrays, read only while someone looks."""

import asyncio
import time
from contextlib import suppress
from pathlib import Path

from village_server.errors import VillageError
from village_server.signals.kinds import Load, Signal, StorageReport
from village_server.sources.base import Outlet, next_look
from village_server.sources.storage import Progress, has_arrays, read_storage
from village_server.vocabulary import SourceKind

MDSTAT = (Path("/proc/nmdstat"), Path("/proc/mdstat"))
READ_EVERY = 10.0
RETELL_AFTER = 600.0  # An unchanged reading is told again before it expires.


def _read_arrays() -> Progress | None:
    """What cannot be read is left untold, and so expires."""
    for path in MDSTAT:
        with suppress(OSError, VillageError):
            if has_arrays(text := path.read_text(errors="replace")):
                return read_storage(text)
    return None


class LocalSource:
    kind: SourceKind = "local"
    name = "this machine"

    def check(self) -> str:
        return "load and arrays" if _read_arrays() else "load, and no arrays"

    async def run(self, outlet: Outlet) -> None:
        await next_look(outlet)
        import psutil

        told, told_at = None, 0.0
        while True:
            # A stuck array can hold up the read of its file.
            arrays = await asyncio.to_thread(_read_arrays)
            if arrays and (arrays != told or time.monotonic() > told_at + RETELL_AFTER):
                told, told_at = arrays, time.monotonic()
                outlet.record([StorageReport(name="array", **arrays._asdict())])
            psutil.cpu_percent()  # The next call gives the mean since this one.
            await asyncio.sleep(READ_EVERY)
            percent, lasts = round(psutil.cpu_percent()), 2.5 * READ_EVERY
            load: Signal = Load(name=self.name, source="local", percent=percent, valid_for=lasts)
            outlet.record([load])
            await next_look(outlet, waited=READ_EVERY)
