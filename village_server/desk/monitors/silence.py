"""A machine that reports to the Village, and has stopped. A subject is such a machine.

Other monitors find each missing word. This one takes over those that one silence explains."""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import NamedTuple

from village_server.desk.findings import Fact
from village_server.desk.monitors.base import (
    MOST_NAMED,
    TOGETHER,
    Missed,
    Monitor,
    Scene,
    Trouble,
    and_more,
)
from village_server.facts.views import Change

NAMELESS = "/"  # The machine of runs that name none, if several are lost together.
# How long a case may wait to learn whether its machine is alive. Timers at rest need 31 minutes.
LONGEST_WAIT = 2_100.0
ASK_EVERY = 60.0  # A report that changes nothing stirs no monitor.


@dataclass(slots=True)
class Outage:
    start: float = 0.0  # The machine's last word.
    end: float | None = None

    def explains(self, missed: Missed) -> bool:
        if machine_of(missed.host) == NAMELESS:
            return abs((missed.run_heard_at or -math.inf) - self.start) <= TOGETHER
        return self.start <= missed.owed_at and (
            self.end is None or (missed.run_heard_at or missed.owed_at) < self.end
        )


class Word(NamedTuple):
    heard_at: float
    next_by: float  # When the first of its reports expires.


def machine_of(host: str | None) -> str:
    """`village report timers --user` is the same machine. `api` is a service's default host."""
    return NAMELESS if host in (None, "", "api") else str(host).removesuffix(" (user)")


class Silence(Monitor):
    name, tables = "machine", ("services", "jobs", "machines")

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self._outages = scene.memories.of(self.name, Outage)
        self._taken: defaultdict[Hashable, list[tuple[str, Missed]]] = defaultdict(list)
        self._words: tuple[float, dict[str, Word]] = (-math.inf, {})
        self.stirred = set(self._outages.items)

    def hear(self, change: Change, at: float) -> Iterable[str]:
        host = change.id if change.table == "machines" else change.id.rpartition("/")[0]
        if machine_of(host) in self._outages.items:
            self.stirred.add(machine_of(host))
        return []

    def release(self, finder: Hashable) -> None:
        """A monitor is about to say afresh what it misses."""
        self.stirred.update(machine for machine, _ in self._taken.pop(finder, ()))

    def consider(self, finder: Hashable, trouble: Trouble, now: float) -> Trouble | None:
        """The trouble, put off while its machine may be dead, or None if a silence explains it."""
        missed = trouble.missed
        if missed is None or missed.owed_at > now:
            return trouble
        machine = self._outage_of(missed)
        if machine is None and now >= trouble.opens_at and (found := self._suspect(missed, now)):
            machine, word = found
            if now < word.next_by:
                return trouble._replace(opens_at=min(word.next_by, now + ASK_EVERY))
            outage = self._outages.edit(machine)
            outage.start, outage.end = word.heard_at, None
        if machine is None:
            return trouble
        self._taken[finder].append((machine, missed))
        self.stirred.add(machine)
        return None

    def _outage_of(self, missed: Missed) -> str | None:
        for machine, outage in self._outages.items.items():
            if machine_of(missed.host) in (machine, NAMELESS) and outage.explains(missed):
                return machine
        return None

    def _suspect(self, missed: Missed, now: float) -> tuple[str, Word] | None:
        """A machine that would have spoken by now, or soon will, if it were alive."""
        for machine, word in self._last_words(now).items():
            if machine_of(missed.host) in (machine, NAMELESS):
                is_silent = Outage(word.heard_at).explains(missed)
                if is_silent and word.next_by <= missed.owed_at + LONGEST_WAIT:
                    return machine, word
        if not missed.host and missed.run_heard_at is not None:
            jobs = self.scene.tables["jobs"].values()
            lost = [job.heard_at for job in jobs if job.state == "unknown" and not job.host]
            if sum(abs(at - missed.run_heard_at) <= TOGETHER for at in lost) > 1:
                return NAMELESS, Word(missed.run_heard_at, now)
        return None

    def _last_words(self, now: float) -> dict[str, Word]:
        """Worked out once for all the troubles of one moment."""
        if self._words[0] != now:
            reports: defaultdict[str, list[Word]] = defaultdict(list)
            for host, word in self._reports():
                reports[machine_of(host)].append(word)
            reports.pop(NAMELESS, None)
            self._words = now, {machine: _together(words) for machine, words in reports.items()}
        return self._words[1]

    def _reports(self) -> Iterator[tuple[str | None, Word]]:
        facts = self.scene.facts
        for service in facts.services.values():
            if service.expires is not None and service.removed_at is None:
                yield service.seen.host, Word(service.heard_at, service.expires)
        for job in facts.jobs.values():
            if job.source == "api":
                yield job.host, Word(job.heard_at, job.unknown_from or math.inf)
        for name, (load, at) in facts.machines.items():
            if load.source != "local":
                yield name, Word(at, at + load.valid_for)

    def look(self, subject: str, now: float) -> Iterable[Trouble]:
        outage = self._outages.items.get(subject)
        missing = [m for taken in self._taken.values() for who, m in taken if who == subject]
        if outage is None or not missing:
            self._outages.forget(subject)
            return []
        word = self._last_words(now).get(subject)
        if outage.end is None and word is not None and word.heard_at > outage.start:
            self._outages.edit(subject).end = now
        return [self._trouble(subject, outage, missing)]

    def _trouble(self, machine: str, outage: Outage, missing: list[Missed]) -> Trouble:
        names = list(dict.fromkeys(name for missed in missing for name in missed.names))
        title = f"{machine} has gone quiet"
        if machine == NAMELESS:
            title = f"Lost track of {and_more(names, names)}"
        elif outage.end is not None:
            title = f"{machine} is back, with no word of {and_more(names, names)}"
        facts: dict[str, Fact] = {
            "host": None if machine == NAMELESS else machine,
            "no_word_of": [*names[:MOST_NAMED]],
            # As text, so that the next silence is news and the rest of this one is not.
            "last_word": f"{datetime.fromtimestamp(outage.start, UTC):%Y-%m-%d %H:%M} UTC",
        }
        return Trouble(machine, "silent", title, facts, is_ongoing=True, volatile=("no_word_of",))


def _together(reports: list[Word]) -> Word:
    heard_at = max(word.heard_at for word in reports)
    standing = (word.next_by for word in reports if word.next_by > heard_at)
    return Word(heard_at, min(standing, default=math.inf))
