"""Fans messages out to viewers. Publishing never waits for any of them."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Callable

from village_server.stream.messages import Message

# A viewer this far behind is sent a snapshot instead, once it reads again.
MOST_QUEUED_BYTES = 2_000_000


def frame(message: Message) -> bytes:
    """One server-sent event. JSON has no line breaks, so one `data` line holds it."""
    return b"data: " + message.model_dump_json().encode() + b"\n\n"


class Viewer:
    def __init__(self, snapshot: Callable[[], Message]) -> None:
        self._snapshot = snapshot
        self._frames: deque[bytes] = deque()
        self._queued = 0
        self._needs_snapshot = True
        self._stirred = asyncio.Event()

    def start_over(self) -> None:
        self._frames.clear()
        self._queued, self._needs_snapshot = 0, True
        self._stirred.set()

    def offer(self, data: bytes) -> None:
        if self._queued > MOST_QUEUED_BYTES:
            self.start_over()
        if not self._needs_snapshot:
            self._frames.append(data)
            self._queued += len(data)
        self._stirred.set()

    async def read(self) -> AsyncIterator[bytes]:
        while True:
            if self._needs_snapshot:
                data = frame(self._snapshot())
                self._needs_snapshot = False
                yield data
            elif self._frames:
                data = b"".join(self._frames)
                self._frames.clear()
                self._queued = 0
                yield data
            else:
                self._stirred.clear()
                await self._stirred.wait()


class Hub:
    def __init__(self) -> None:
        self.viewers: set[Viewer] = set()

    async def let_viewers_go_first(self) -> None:
        """A stream takes two turns of the loop to reach its socket."""
        for _ in range(2 if self.viewers else 0):
            await asyncio.sleep(0)

    def publish(self, message: Message) -> None:
        data = frame(message)  # Encoded once, however many are watching.
        for viewer in self.viewers:
            viewer.offer(data)
