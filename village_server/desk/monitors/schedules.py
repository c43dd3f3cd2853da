"""When to expect a job whose source does not say: by its cron line, or else by its rhythm."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime, tzinfo

from village_server.desk.monitors.base import Scene, contained
from village_server.desk.monitors.history import History
from village_server.desk.monitors.memory import Memory
from village_server.desk.monitors.rhythm import Expectation, Rhythm
from village_server.errors import LimitError
from village_server.facts.jobs import GRACE, PATIENCE, Job
from village_server.signals.kinds import LATEST, JobExpected, JobRemoved, Signal
from village_server.signals.label import STORED, to_label

SKEW = 30.0  # A sender's clock may be this far ahead of ours.


class Schedules:
    """What it expects goes into the facts, so that the island shows a job as overdue too."""

    def __init__(
        self, scene: Scene, histories: Memory[History], zone: Callable[[], tzinfo]
    ) -> None:
        self._scene, self._histories, self._zone = scene, histories, zone
        self._lines = {to_label(name): line for name, line in scene.desk.settings.schedules.items()}
        self._stirred = dict.fromkeys(self._lines)

    def stir(self, id: str) -> None:
        self._stirred[id] = None

    def stir_all(self) -> None:
        self._stirred.update(dict.fromkeys(self._scene.facts.jobs))

    def forget_rhythm(self, id: str) -> None:
        self._histories.edit(id).rhythm = Rhythm()
        self.stir(id)

    def tell(self, record: Callable[[Sequence[Signal]], None]) -> None:
        for id in self._stirred:
            # The limit is met by a cron line for one job more than the Village holds.
            with contained(), suppress(LimitError):
                record(list(self._news_of(id)))
        self._stirred.clear()

    def _news_of(self, id: str) -> Iterator[Signal]:
        line, known = self._lines.get(id), self._scene.facts.jobs.get(id)
        if known is None and line is None:
            return
        job = known or Job(id, source="schedule")
        which = {"name": job.name, "host": job.host}
        if job.source == "schedule" and line is None:
            yield JobRemoved.model_validate(which, context=STORED)
            return
        expected = None if job.is_read else self._expect(id, job, line)
        if expected and expected.due > LATEST:  # A sender gave a time centuries ahead.
            expected = None
        due, grace = (expected.due, expected.grace) if expected else (None, GRACE)
        if due != job.expected or (due is not None and grace != job.grace):
            fields = {"due": due, "grace": grace, "is_exact": line is not None}
            yield JobExpected.model_validate(which | fields, context=STORED)

    def _expect(self, id: str, job: Job, line: str | None) -> Expectation | None:
        history, absence = self._histories.edit(id), self._scene.absence
        if line != history.cron_line:
            history.cron_line, history.expected_from = line, self._scene.desk.now()
        expected = self._next(job, history)
        if expected and expected.earliest <= absence.end:
            could_be_missed = absence.start < expected.due + expected.grace
            if could_be_missed and history.expected_from < absence.end:
                history.expected_from = absence.end
                return self._next(job, history)
        return expected

    def _next(self, job: Job, history: History) -> Expectation | None:
        since = max([history.expected_from, *history.starts[-1:]])
        if history.cron_line is not None:
            return self._by_line(job, history.cron_line, max(since, job.ended_at or 0.0))
        expected = history.rhythm.expect(since, self._zone()) if history.rhythm.gaps else None
        # A run that overran held the next one back.
        return expected and expected._replace(due=max(expected.due, job.ended_at or 0.0))

    def _by_line(self, job: Job, line: str, since: float) -> Expectation | None:
        from cronsim import CronSim

        local = CronSim(line, datetime.fromtimestamp(since + SKEW, self._zone()))
        # In the hour that comes twice, cronsim may give a time that has passed.
        times = (time.timestamp() for time in local if time.timestamp() > since + SKEW)
        due, following, grace = next(times, None), next(times, None), GRACE
        if due is None or following is None:
            return None
        if job.started_at is None:  # It may report only its end, and so needs time to run.
            timeout = self._scene.facts.chosen_timeouts.get(job.name.casefold())
            grace = max(GRACE, timeout or min(PATIENCE, following - due))
        return Expectation(due - SKEW, due, grace)
