"""What a show needs of whoever sees to its conversations."""

from collections.abc import Callable
from typing import Protocol

from village_server.clock import Now
from village_server.stage.stage import Stage


class Talker(Protocol):
    """`Chatter` has the story make them up, and `Playback` reads them from a recorded season."""

    def next_wake(self) -> float: ...

    def advance(self, now: Now) -> None: ...

    def hurry(self, now: Now) -> None: ...

    def ask_for_bench(self) -> None: ...

    def thought_of(self, actor: str, is_asleep: bool, now: Now) -> str: ...

    def close(self) -> None: ...


TalkerFor = Callable[[Stage], Talker]
