"""The demo's journal, which is kept in memory and opens with some made-up hours in it."""

from collections.abc import Sequence
from itertools import takewhile

from village_server.clock import ScriptedClock
from village_server.signals.kinds import JobPlanned, RunEnded, RunStarted, Signal
from village_server.sources.demo import HISTORY, demo_script
from village_server.sources.programme import Programme
from village_server.sources.showcase import Timed
from village_server.store.database import database_in_memory
from village_server.store.journal import Journal
from village_server.world.village import Village

EARLIER = 4 * 3_600.0


def earlier_hours(seed: int, until: float, programme: Programme | None) -> list[Timed]:
    """The same server's jobs and mishaps, by other dice. The demo's own script starts afresh."""
    start = until - EARLIER + HISTORY
    first, rest = demo_script(seed + 1, start, is_calm=True, programme=programme)
    script = [*first, *takewhile(lambda timed: timed[0] < until, rest)]
    ends = {s.name: at for at, signals in script for s in signals if isinstance(s, RunEnded)}

    def is_kept(signal: Signal, at: float) -> bool:
        """No job may be left running, or due, for the script that follows knows nothing of it."""
        if isinstance(signal, RunStarted):
            return at < ends.get(signal.name, 0)
        return not isinstance(signal, JobPlanned)

    return [(at, [signal for signal in signals if is_kept(signal, at)]) for at, signals in script]


def journal_of(history: Sequence[Timed]) -> Journal:
    journal, clock = Journal(database_in_memory()), ScriptedClock(history[0][0])
    village = Village(clock, journal=journal)
    for at, signals in history:
        clock.stage = at - clock.start
        village.record(signals, at)
    return journal
