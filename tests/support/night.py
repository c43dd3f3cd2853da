"""A night's journal, written by a real village as it would have lived it."""

from contextlib import closing

from tests.support.world import container
from village_server.clock import ScriptedClock
from village_server.signals import kinds
from village_server.store.database import open_database
from village_server.store.journal import Journal
from village_server.world.village import Village

HOUR = 3_600
LENGTH = 10 * HOUR


def live_through(village, batches):
    """Each batch has its stage time. Deadlines between them are met as the timer would."""
    clock = village.clock
    for seconds, signals in batches:
        while clock.stage + (wake := village.seconds_to_wake()) < seconds:
            clock.stage += wake + 0.001
            village.advance()
        clock.stage = seconds
        village.record(signals)


def _run(name, began, seconds, ok=True, tokens=None):
    yield began, [kinds.RunStarted(name=name), kinds.RunProgress(name=name, tokens=tokens)]
    yield began + seconds, [kinds.RunEnded(name=name, ok=ok, exit_code=0 if ok else 1)]


def _service(name, state):
    return container(name, state, host="nas", family="cinema")


def a_night():
    """The backup fails after two hours, and is mended after nine. The Village is off for one."""
    yield 0, [kinds.VillageStarted(), _service("jellyfin", "up"), _service("sonarr", "up")]
    for began in range(60, LENGTH - 600, 1_200):
        if not 6 * HOUR <= began <= 7 * HOUR:
            yield from _run("mail-digest", began, 40 + began % 70, tokens=1_200)
    yield from _run("nightly-backup", 2 * HOUR - 300, 300, ok=False)
    yield 4 * HOUR, [_service("jellyfin", "crashed")]
    yield 4.5 * HOUR, [_service("jellyfin", "up")]
    yield from _run("security-scan", 5 * HOUR, 420)
    yield 6 * HOUR, [kinds.VillageStopped()]
    yield 7 * HOUR, [kinds.VillageStarted()]
    yield 8 * HOUR, [kinds.MilestoneReached(what="release", title="Brighter lamps")]
    yield from _run("nightly-backup", 9 * HOUR, 610)
    yield LENGTH, [kinds.VillageStopped()]


def write_night(folder, ends):
    """Gives the wall time at which it began."""
    with closing(open_database(folder)) as database:
        village = Village(ScriptedClock(ends - LENGTH), journal=Journal(database))
        live_through(village, sorted(a_night(), key=lambda batch: batch[0]))
    return ends - LENGTH
