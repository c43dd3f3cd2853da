"""The demo: the same village over a made-up server, live or recorded."""

import heapq
from collections.abc import Iterator
from datetime import datetime
from typing import TYPE_CHECKING

from village_server.clock import Clock, LiveClock, ScriptedClock
from village_server.errors import VillageError
from village_server.signals.kinds import Traffic
from village_server.sources.demo import DemoSource, demo_script
from village_server.sources.programme import Programme
from village_server.sources.showcase import Timed, moments, round_script, showcase_script
from village_server.stage.cast import the_cast
from village_server.world.demo_journal import earlier_hours, journal_of
from village_server.world.live import LiveVillage
from village_server.world.recording import Recording
from village_server.world.telling.storyteller import Storyteller
from village_server.world.village import Village

if TYPE_CHECKING:
    from village_server.world.telling.talker import TalkerFor

TALK, BENCH = "talk", "bench"


def _pastimes() -> list[str]:
    return [name for name, pastime in the_cast().pastimes.items() if pastime.shown_by]


def moment_names() -> list[str]:
    return [*moments(), *_pastimes(), TALK, BENCH]


def _with_history(
    seed: int, clock: Clock, moment: str | None, programme: Programme | None = None
) -> tuple[Village, Iterator[Timed]]:
    if moment is not None and moment not in moment_names():
        raise VillageError(f"There is no such moment. There are: {', '.join(moment_names())}.")
    showcase = tuple(name for name in _pastimes() if moment in (None, name))
    showcase = (BENCH,) if moment == BENCH else showcase
    # A moment that is asked for alone has the stage to itself.
    teller = Storyteller(seed, clock.now()) if moment in (None, TALK, BENCH) else None
    if programme is not None:  # It says who plays what, and the talk is a recording.
        showcase, teller = (), None
    history, script = demo_script(
        seed, clock.now().wall, is_quiet=moment is not None, programme=programme
    )
    earlier = earlier_hours(seed, history[0][0], programme) if moment is None else []
    journal = journal_of([*earlier, *history])
    village = Village(clock, seed, journal, demo=True, showcase=showcase, teller=teller)
    if moment == BENCH:
        village.count_stalkers(1)  # It is the director who asks for bench stories.
    for at, signals in history:  # A journal keeps no traffic.
        village.record([signal for signal in signals if isinstance(signal, Traffic)], at)
    return village, script


def live_demo(seed: int, at: datetime | None = None, moment: str | None = None) -> LiveVillage:
    village, script = _with_history(seed, LiveClock(at), moment)
    return LiveVillage(village, [DemoSource(script, moment)])


def recorded_demo(
    seed: int, clock: ScriptedClock, moment: str | None = None, is_filmed: bool = False
) -> Recording:
    village, script = _with_history(seed, clock, moment)
    if is_filmed:
        village.count_stalkers(1)
    showcase = showcase_script(clock.now().wall, moment)
    return Recording(village, clock, heapq.merge(script, showcase, key=lambda timed: timed[0]))


def programmed_demo(
    seed: int, clock: ScriptedClock, programme: Programme, talker: "TalkerFor"
) -> Recording:
    village, script = _with_history(seed, clock, None, programme)
    village.count_stalkers(1)
    rounds = round_script(clock.now().wall, programme.moments, programme.round)
    signals = heapq.merge(script, rounds, key=lambda timed: timed[0])
    return Recording(village, clock, signals, talker)
