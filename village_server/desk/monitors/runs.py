"""A job that takes far too long, burns tokens, or is sent out again and again."""

from collections.abc import Callable, Iterable, Iterator
from datetime import tzinfo

from village_server.desk.findings import Fact
from village_server.desk.monitors.base import (
    NOT_NOW,
    SETTLING,
    Missed,
    Monitor,
    Scene,
    Trouble,
    is_stalled,
)
from village_server.desk.monitors.history import LEAST_EXCESS_SECONDS, LEAST_EXCESS_TOKENS, History
from village_server.desk.monitors.rhythm import TOLERANCE
from village_server.facts.jobs import GRACE
from village_server.facts.views import Change, JobView
from village_server.vocabulary import SourceKind
from village_server.words import duration_in_words

MOST_ABANDONED = 2  # Runs in a row that a later start may take the place of.
PINGED: tuple[SourceKind, ...] = ("ping", "api")


def is_chat(job: JobView) -> bool:
    """A person's turns are as long, as dear and as frequent as that person likes."""
    return job.source == "hermes" and job.name == "chat"


class Runs(Monitor):
    name, tables = "job", ("jobs",)

    def __init__(self, scene: Scene, zone: Callable[[], tzinfo]) -> None:
        super().__init__(scene)
        self.histories = scene.memories.of(self.name, History)
        self._zone = zone

    def hear(self, change: Change, at: float) -> Iterable[str]:
        job = change.value
        if not isinstance(job, JobView):
            self.histories.forget(change.id)
        elif not is_chat(job):
            history = self.histories.edit(job.id)
            if (began := history.new_start(job)) is not None:
                if job.source in PINGED:
                    history.rhythm.learn(began, self._zone(), self._is_gap_true(history, began))
                history.begin_run(began)
            history.take(job, is_duration_true=not self._began_unseen(job))
        return [change.id]

    def _is_gap_true(self, history: History, began: float) -> bool:
        """Whether no run since the last is likely to have gone unheard."""
        absence, last = self.scene.absence, history.rhythm.last_at or began
        if history.expected_from > last:
            return False
        return absence.end < last or absence.end - absence.start < TOLERANCE * (began - last)

    def _began_unseen(self, job: JobView) -> bool:
        """Its end may have been sent while the Village was away."""
        known = self.scene.facts.jobs.get(job.id)
        is_pushed = known is not None and not known.is_read
        return is_pushed and job.started_at is not None and job.started_at < self.scene.absence.end

    def look(self, subject: str, now: float) -> Iterable[Trouble] | None:
        job, history = self.scene.tables["jobs"].get(subject), self.histories.items.get(subject)
        if job is None or history is None or job.state == "paused":
            return []
        source = self.scene.source(job.source, job.host)
        if source is not None and source.fault:
            return None
        found = [self._slow(job, history, now), _burning(job, history), _repeating(job, history)]
        return [trouble._replace(site=job.site) for troubles in found for trouble in troubles]

    def _slow(self, job: JobView, history: History, now: float) -> Iterator[Trouble]:
        """A run that never ends is first slow and then lost, and that is one case."""
        usual, limit = history.seconds.usual(), history.seconds.limit(LEAST_EXCESS_SECONDS)
        facts = _about(job) | {"usually_takes": usual and duration_in_words(usual)}
        title, opens_at = f"{job.name} is taking far longer than usual", NOT_NOW
        known = self.scene.facts.jobs[job.id]
        is_under_way, overdue_from = job.state in ("running", "unknown"), known.overdue_from()
        if job.state == "running" and history.unended - len(known.runs) > MOST_ABANDONED:
            # Each start renews the belief that it runs, so it would never read as unknown.
            patience = max((run.expires - run.started for run in known.runs), default=0.0)
            title = f"{job.name} keeps starting and never ends"
            opens_at = history.unended_since + patience
        elif job.state == "running":
            if limit is not None and job.started_at is not None:
                opens_at = job.started_at + limit
        elif job.state == "unknown":
            if not known.has_lapsed(now):
                title, opens_at = f"Lost track of {job.name}", job.heard_at + GRACE
        else:
            took = history.seconds.excess(LEAST_EXCESS_SECONDS, is_final=True)
            if took is None or history.failures:
                return
            title, opens_at = f"{job.name} took far longer than usual", 0.0
            facts["took"] = duration_in_words(took)
        owed_at = min([opens_at, *(run.expires for run in known.runs)])
        missed = Missed(job.host, [job.name], owed_at, job.heard_at)
        if self._began_unseen(job):
            # Its end may have gone unheard, but that is no excuse for missing the next run.
            opens_at = max(opens_at, (job.state == "unknown" and overdue_from) or NOT_NOW)
        if is_stalled(self.scene.source(job.source, job.host)):
            opens_at = NOT_NOW
        yield Trouble(
            job.id,
            "slow",
            title,
            facts | {"started_at": job.started_at},
            opens_at=max(opens_at, self.scene.absence.end + SETTLING),
            happened_at=job.started_at or 0.0,
            # A run with no end keeps its job from ever reading as overdue.
            is_ongoing=is_under_way and overdue_from is not None,
            volatile=("usually_takes", "took"),
            missed=missed if is_under_way and job.source in PINGED else None,
        )


def _about(job: JobView) -> dict[str, Fact]:
    return {"job": job.name, "host": job.host}


def _burning(job: JobView, history: History) -> Iterator[Trouble]:
    if spent := history.tokens.excess(LEAST_EXCESS_TOKENS, is_final=job.state != "running"):
        facts = {"tokens": round(spent), "usual_tokens": round(history.tokens.usual() or 0)}
        is_this_run = spent == history.tokens.latest
        yield Trouble(
            job.id,
            "tokens",
            f"{job.name} used far more tokens than usual",
            _about(job) | facts,
            happened_at=(job.started_at or 0.0) if is_this_run else 0.0,
        )


def _repeating(job: JobView, history: History) -> Iterator[Trouble]:
    if history.is_repeating:
        yield Trouble(
            job.id,
            "repeating",
            f"{job.name} is being sent out again and again",
            _about(job) | {"every": duration_in_words(history.burst_gap())},
            ends_at=history.burst_ends(),
            is_ongoing=True,
            volatile=("every",),
        )
