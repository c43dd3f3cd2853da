"""The demo: the same village over a made-up server, live or recorded."""

from collections.abc import Iterator
from datetime import datetime

from village_server.clock import Clock, LiveClock, ScriptedClock
from village_server.sources.demo import DemoSource, Timed, demo_script
from village_server.world.live import LiveVillage
from village_server.world.recording import Recording
from village_server.world.village import Village


def _with_history(seed: int, clock: Clock) -> tuple[Village, Iterator[Timed]]:
    village = Village(clock, seed, demo=True)
    history, script = demo_script(seed, clock.now().wall)
    for at, signals in history:
        village.record(signals, at)
    return village, script


def live_demo(seed: int, at: datetime | None = None) -> LiveVillage:
    village, script = _with_history(seed, LiveClock(at))
    return LiveVillage(village, [DemoSource(script)])


def recorded_demo(seed: int, clock: ScriptedClock) -> Recording:
    village, script = _with_history(seed, clock)
    return Recording(village, clock, script)
