"""Drives a village through simulated time, as fast as it will go."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from village_server.clock import ScriptedClock
from village_server.signals.kinds import Signal
from village_server.stream.messages import Message
from village_server.stream.tape import CHUNK_SECONDS
from village_server.world.village import Village

if TYPE_CHECKING:
    from village_server.world.telling.talker import TalkerFor

# Batches of signals, each with its wall time, in order.
Script = Iterator[tuple[float, Sequence[Signal]]]


class Recording:
    def __init__(
        self,
        village: Village,
        clock: ScriptedClock,
        script: Script,
        talker: "TalkerFor | None" = None,
    ) -> None:
        self.village, self.clock = village, clock
        self._script = script
        self._next = next(script, None)
        self._messages: list[Message] = []
        village.open_show("tape", self._messages.append, talker)

    def play_until(self, end: float) -> list[Message]:
        """Advance to a stage time, and give the messages published on the way."""
        while True:
            # A thousandth more, so that rounding never leaves a deadline just ahead.
            wake = round(self.clock.stage + self.village.seconds_to_wake() + 0.001, 3)
            signal = round(self._next[0] - self.clock.start, 3) if self._next else end
            self.clock.stage = max(self.clock.stage, min(wake, signal, end))
            if self.clock.stage >= end:
                break
            if self._next is not None and signal <= wake:
                self.village.record(self._next[1])
                self._next = next(self._script, None)
            else:
                self.village.advance()
        played = self._messages.copy()
        self._messages.clear()
        return played

    def chunks(self, count: int) -> Iterator[list[Message]]:
        for number in range(1, count + 1):
            yield [self.village.snapshot(), *self.play_until(number * CHUNK_SECONDS)]
