"""Runs the monitors: hands them changes, and turns what they find into cases."""

import math
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from datetime import tzinfo
from functools import cache
from typing import Any

from village_server.clock import LEAST_JUMP, Now
from village_server.desk import intake
from village_server.desk.cases import Case
from village_server.desk.desk import Desk
from village_server.desk.monitors.base import Absence, Monitor, Scene, Trouble, contained
from village_server.desk.monitors.crew import CaseRobots, Crew
from village_server.desk.monitors.disks import Disk, Disks
from village_server.desk.monitors.failures import Failures
from village_server.desk.monitors.lateness import Lateness
from village_server.desk.monitors.memory import Memories
from village_server.desk.monitors.parity import Parity
from village_server.desk.monitors.runs import Runs
from village_server.desk.monitors.schedules import Schedules
from village_server.desk.monitors.services import Services
from village_server.desk.monitors.silence import Silence
from village_server.desk.monitors.sources import Blindness, Schedulers
from village_server.errors import LimitError
from village_server.facts.fold import Facts
from village_server.facts.views import Change, Table
from village_server.signals.kinds import Signal

MONITOR = "village"
FULL_DESK_RETRY = 60.0
HOUR, DAY = 3_600.0, 86_400.0

Subject = tuple[Monitor, str]
Told = dict[str, Trouble | None]  # By fingerprint. None is one from before this start.


class Watch:
    def __init__(
        self,
        desk: Desk,
        facts: Facts,
        tables: dict[Table, dict[str, Any]],
        record: Callable[[Sequence[Signal]], None],
        zone: Callable[[], tzinfo],
    ) -> None:
        self._desk, self._record = desk, record
        scene = self._scene = Scene(desk, facts, tables, Memories(desk.database))
        zone = cache(zone)
        runs = Runs(scene, zone)
        self._schedules = Schedules(scene, runs.histories, zone)
        self._disks, self._lateness = Disks(scene), Lateness(scene)
        self._silence = Silence(scene)
        others = (Services, Blindness, Schedulers, Parity, Crew, CaseRobots)
        self._monitors = [runs, Failures(scene, runs.histories), self._disks, self._lateness]
        self._monitors += [self._silence, *(kind(scene) for kind in others)]
        self._heard = {table for monitor in self._monitors for table in monitor.tables}
        self._news: deque[tuple[Change, float]] = deque()
        self._stirred: dict[Subject, None] = {}
        self._deadlines: dict[Subject, float] = {}
        self._told: defaultdict[Subject, Told] = defaultdict(dict)
        self._last_run: Now | None = None
        desk.add_chore(self._run)
        desk.on_change.append(self._let_retire)

    def _let_retire(self, before: Case | None, case: Case) -> None:
        """A job that the owner does not miss has no rhythm to keep, and its animal may get up."""
        if case.outcome in ("wont_do", "not_relevant"):
            for id in self._lateness.jobs_in(case.fingerprint):
                self._schedules.forget_rhythm(id)

    def notice(self, changes: Sequence[Change], at: float) -> None:
        """This is on a signal's way to the stream, so the work is left for the timer."""
        if news := [(change, at) for change in changes if change.table in self._heard]:
            self._news.extend(news)
            self._desk.stir(self._run)

    def take_disks(self, disks: Sequence[Disk]) -> None:
        subjects = self._disks.take(disks, self._desk.now())
        self._stirred.update({(self._disks, subject): None for subject in subjects})
        self._desk.stir(self._run)

    def _run(self, now: float) -> float | None:
        self._mind_the_clock()
        self._hear_news()
        # A signal may save a checkpoint, which is a transaction of its own.
        self._schedules.tell(self._record)
        self._hear_news()
        self._stirred.update(
            {subject: None for subject, at in self._deadlines.items() if at <= now}
        )
        if self._stirred or self._silence.stirred:
            told: dict[Subject, Told] = {}
            with self._desk.transaction():
                for subject in self._in_turn():
                    with contained():
                        told[subject] = self._look(subject, now)
                self._scene.memories.save()
            self._scene.memories.mark_saved()
            self._stirred.clear()
            self._silence.stirred.clear()
            for subject, troubles in told.items():
                self._told[subject] = troubles
                if not troubles:
                    del self._told[subject]
        return min(self._deadlines.values(), default=None)

    def _in_turn(self) -> Iterator[Subject]:
        """Silent machines come last, since the other monitors hand their troubles to those."""
        for monitor, subject in self._stirred:
            if monitor is self._silence:
                self._silence.stirred.add(subject)
            else:
                yield monitor, subject
        yield from ((self._silence, machine) for machine in sorted(self._silence.stirred))

    def _mind_the_clock(self) -> None:
        now = self._desk.clock.now()
        before, self._last_run = self._last_run, now
        if before is None:
            self._begin(now.wall)
        elif abs((now.wall - before.wall) - (now.stage - before.stage)) >= LEAST_JUMP:
            # The clock was set, or the machine slept, at some moment since the last run.
            self._scene.absence = Absence(min(before.wall, now.wall), now.wall)
            self._schedules.stir_all()
            self._stirred.update(dict.fromkeys(self._deadlines))

    def _begin(self, now: float) -> None:
        scene = self._scene
        if scene.facts.stopped_at is not None:
            scene.absence = Absence(scene.facts.stopped_at, now)
        self._news.extend(
            (Change(table=table, id=id, value=view), now)
            for table in self._heard
            for id, view in scene.tables[table].items()
        )
        by_name = {f"{MONITOR}.{monitor.name}": monitor for monitor in self._monitors}
        for case in self._desk.cases.select("WHERE monitor = ? AND present", MONITOR):
            detector, _, rest = case.fingerprint.partition(":")
            monitor = by_name[detector]
            subject = monitor, monitor.subject_of(rest.rpartition(":")[0])
            self._told[subject][case.fingerprint] = self._stirred[subject] = None

    def _hear_news(self) -> None:
        while self._news:
            change, at = self._news.popleft()
            if change.table == "jobs":
                self._schedules.stir(change.id)
            for monitor in self._monitors:
                if change.table in monitor.tables:
                    with contained():
                        self._stirred.update({(monitor, s): None for s in monitor.hear(change, at)})

    def _look(self, subject: Subject, now: float) -> Told:
        monitor, before = subject[0], self._told.get(subject, {})
        self._deadlines.pop(subject, None)
        troubles = monitor.look(subject[1], now)
        if troubles is None:
            return before
        told: Told = {}
        self._silence.release(subject)
        for found in troubles:
            fingerprint = monitor.fingerprint(found.resource, found.condition)
            is_open = fingerprint in before
            trouble = found if is_open else self._silence.consider(subject, found, now)
            if trouble is None or now >= trouble.ends_at:
                continue
            self._look_again(subject, trouble.ends_at)
            if trouble.is_ongoing:
                hour = now - now % HOUR
                trouble = trouble._replace(happened_at=max(trouble.happened_at, hour - DAY))
                self._look_again(subject, hour + HOUR)
            if now < trouble.opens_at:
                self._look_again(subject, trouble.opens_at)
                if is_open:
                    told[fingerprint] = before[fingerprint]
            elif trouble == before.get(fingerprint) or self._report(monitor, trouble):
                told[fingerprint] = trouble
            else:
                self._look_again(subject, now + FULL_DESK_RETRY)
        for fingerprint in before.keys() - told.keys():
            intake.clear(self._desk, fingerprint)
        return told

    def _look_again(self, subject: Subject, at: float) -> None:
        if at < self._deadlines.get(subject, math.inf):
            self._deadlines[subject] = at

    def _report(self, monitor: Monitor, trouble: Trouble) -> bool:
        try:
            intake.report(
                self._desk,
                monitor.finding(trouble),
                MONITOR,
                for_owner=trouble.for_owner,
                happened_at=trouble.happened_at,
            )
        except LimitError:
            return False
        return True
