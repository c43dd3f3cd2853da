"""Which of Hermes's processes are known to have died.

A process id means nothing from another container. So only a process that was seen alive here, with
the start time that Hermes recorded, can be found dead. A live one proves nothing: it may hang.
"""

from pathlib import Path
from typing import NamedTuple

MOST_DEAD_KEPT = 1_000


class Process(NamedTuple):
    pid: int
    started: int  # Clock ticks after boot, which tells it from a later holder of its id.


def to_process(pid: object, started: object) -> Process | None:
    return Process(pid, started) if isinstance(pid, int) and isinstance(started, int) else None


def is_alive(process: Process) -> bool:
    try:
        status = Path(f"/proc/{process.pid}/stat").read_bytes()
    except OSError:
        return False
    fields = status.rpartition(b")")[2].split()  # Its name comes first, and may hold spaces.
    return len(fields) > 19 and fields[0] not in (b"Z", b"X") and int(fields[19]) == process.started


class Processes:
    def __init__(self) -> None:
        self.alive: set[Process] = set()
        self._dead: list[Process] = []

    def look_again(self) -> None:
        """Call before the files are read, or a run that ends well meanwhile would seem killed."""
        died = {process for process in self.alive if not is_alive(process)}
        self.alive -= died
        self._dead = [*self._dead, *died][-MOST_DEAD_KEPT:]

    def has_died(self, process: Process | None) -> bool:
        if process is None or process in self.alive:
            return False
        if is_alive(process):
            self.alive.add(process)
        return process in self._dead
