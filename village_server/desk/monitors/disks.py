"""A disk of this machine that is nearly full, or soon will be. Its path is for the owner alone."""

import hashlib
import math
import shutil
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from village_server.desk.findings import Fact
from village_server.desk.monitors.base import NOT_NOW, Monitor, Scene, Trouble
from village_server.words import duration_in_words

HOUR, DAY, GB = 3_600.0, 86_400.0, 1e9
SAMPLE_EVERY, SHORTEST_TREND, LONGEST_TREND = HOUR, 6 * HOUR, 3 * DAY


class Threshold(NamedTuple):
    """It is nearly full past the first two together, and filling past the last two together."""

    full_share: float
    free_bytes: float
    filling_share: float
    seconds_left: float


# A case clears only well short of where it opens, so that it does not come and go.
OPENS = Threshold(0.95, 20 * GB, 0.8, 2 * DAY)
STAYS = Threshold(0.92, 30 * GB, 0.77, 5 * DAY)


class Disk(NamedTuple):
    folder: str
    used: int
    free: int

    @property
    def id(self) -> str:
        return hashlib.sha256(self.folder.encode(errors="replace")).hexdigest()[:12]

    @property
    def share(self) -> float:
        return self.used / (self.used + self.free)


def read_disks(folders: Sequence[Path] | None) -> list[Disk]:
    """With no folders, every local disk that can be written. It blocks if a disk hangs."""
    if folders is None:
        import psutil

        mounts = [m for m in psutil.disk_partitions() if "ro" not in m.opts.split(",")]
        # The datasets of a ZFS pool share its free space.
        places = [
            (m.device.partition("/")[0] if m.fstype == "zfs" else m.device, m.mountpoint)
            for m in mounts
        ]
    else:
        places = [(str(folder), str(folder)) for folder in folders]
    disks: dict[str, Disk] = {}
    for device, folder in sorted(places, key=lambda place: len(place[1])):
        with suppress(OSError):
            _, used, free = shutil.disk_usage(folder)
            first = disks.get(device, Disk(folder, 0, free))
            if used + free:
                disks[device] = first._replace(used=max(first.used, used))
    return list(disks.values())


@dataclass(slots=True)
class Trend:
    samples: list[tuple[float, int]] = field(default_factory=list)  # Times and free bytes.

    def seconds_left(self, disk: Disk, now: float) -> float:
        then, free_then = self.samples[0]
        if now - then < SHORTEST_TREND or free_then <= disk.free:
            return math.inf
        return disk.free * (now - then) / (free_then - disk.free)


class Disks(Monitor):
    name, tables = "disk", ()

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self._trends = scene.memories.of(self.name, Trend)
        self._disks: dict[str, Disk] | None = None

    def take(self, disks: Sequence[Disk], now: float) -> Iterable[str]:
        self._disks = {disk.id: disk for disk in disks}
        gone = self._trends.items.keys() - self._disks.keys()
        for id in gone:
            self._trends.forget(id)
        for id, disk in self._disks.items():
            samples = self._trends.items.get(id, Trend()).samples
            if not samples or abs(now - samples[-1][0]) >= SAMPLE_EVERY:
                recent = [sample for sample in samples if now - LONGEST_TREND <= sample[0] < now]
                self._trends.edit(id).samples = [*recent, (now, disk.free)]
        return [*gone, *self._disks]

    def look(self, subject: str, now: float) -> Iterable[Trouble] | None:
        if self._disks is None:
            return None
        if (disk := self._disks.get(subject)) is None:
            return []
        left = self._trends.items[subject].seconds_left(disk, now)
        if not _is_past(STAYS, disk, left):
            return []
        facts: dict[str, Fact] = {
            "folder": disk.folder.encode(errors="replace").decode(),
            "percent_used": round(100 * disk.share),
            "gigabytes_free": round(disk.free / GB, 1),
            "full_in": duration_in_words(left) if left < STAYS.seconds_left else None,
        }
        opens_at = 0.0 if _is_past(OPENS, disk, left) else NOT_NOW
        trouble = Trouble(subject, "filling", "A disk is filling up", facts, opens_at)
        return [trouble._replace(is_ongoing=True, volatile=("full_in",))]


def _is_past(threshold: Threshold, disk: Disk, seconds_left: float) -> bool:
    is_full = disk.share >= threshold.full_share and disk.free < threshold.free_bytes
    return is_full or (
        disk.share >= threshold.filling_share and seconds_left < threshold.seconds_left
    )
