"""Fans messages out to viewers. Publishing never waits for any of them."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable

from village_server.stream.messages import Message

# A viewer this far behind is sent a snapshot instead, once it reads again.
MOST_QUEUED_BYTES = 2_000_000
# What is on its way to a socket is that viewer's own copy, so it is handed over in pieces.
PIECE_BYTES = 64_000
# However many viewers arrive, snapshots are made no faster. In between they share the last one.
SNAPSHOT_BYTES_A_SECOND = 2_000_000


def frame(message: Message) -> bytes:
    """One server-sent event. JSON has no line breaks, so one `data` line holds it."""
    return b"data: " + message.model_dump_json().encode() + b"\n\n"


def _pieces(message: Message) -> list[bytes]:
    data = frame(message)
    return [data[start : start + PIECE_BYTES] for start in range(0, len(data), PIECE_BYTES)]


class Viewer:
    def __init__(self, opening: Callable[[], list[bytes]]) -> None:
        self._opening = opening
        self._pieces: list[bytes] = []
        self._queued = 0
        self._needs_snapshot = True
        self._stirred = asyncio.Event()

    def start_over(self) -> None:
        self._pieces.clear()
        self._queued, self._needs_snapshot = 0, True
        self._stirred.set()

    def offer(self, pieces: list[bytes]) -> None:
        if self._queued > MOST_QUEUED_BYTES:
            self.start_over()
        if not self._needs_snapshot:
            self._pieces.extend(pieces)
            self._queued += sum(map(len, pieces))
        self._stirred.set()

    async def read(self) -> AsyncIterator[bytes]:
        while True:
            if self._needs_snapshot:
                pieces = self._opening()
                self._needs_snapshot = False
            elif self._pieces:
                is_small = self._queued <= PIECE_BYTES
                pieces = [b"".join(self._pieces)] if is_small else self._pieces
                self._pieces, self._queued = [], 0
            else:
                self._stirred.clear()
                await self._stirred.wait()
                continue
            for piece in pieces:  # All of them, or a message would be cut in two.
                yield piece


class Hub:
    def __init__(self, snapshot: Callable[[], Message]) -> None:
        self.viewers: set[Viewer] = set()
        self._snapshot = snapshot
        self._opening: list[bytes] = []  # The last snapshot, and all that has followed it.
        self._fresh_until = 0.0

    def join(self) -> Viewer:
        viewer = Viewer(self._open)
        self.viewers.add(viewer)
        return viewer

    def start_over(self) -> None:
        """A new show has begun, and nothing of the last may reach anyone."""
        self._opening, self._fresh_until = [], 0.0
        for viewer in self.viewers:
            viewer.start_over()

    def _open(self) -> list[bytes]:
        if time.monotonic() >= self._fresh_until:
            self._opening = _pieces(self._snapshot())
            seconds = sum(map(len, self._opening)) / SNAPSHOT_BYTES_A_SECOND
            self._fresh_until = time.monotonic() + seconds
        return list(self._opening)

    async def let_viewers_go_first(self) -> None:
        """A stream takes two turns of the loop to reach its socket."""
        for _ in range(2 if self.viewers else 0):
            await asyncio.sleep(0)

    def publish(self, message: Message) -> None:
        pieces = _pieces(message)  # Encoded once, however many are watching.
        if time.monotonic() < self._fresh_until:
            self._opening += pieces
        for viewer in self.viewers:
            viewer.offer(pieces)
