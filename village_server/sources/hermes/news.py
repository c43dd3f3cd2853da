"""The signals that bring the village from one reading of a home to the next."""

from village_server.signals.kinds import JobList, JobReading, Signal, SourceHealth
from village_server.sources.hermes.home import Home
from village_server.sources.hermes.status import Status

# A reading outlasts its deadline by this much, so that the source's own look comes first.
GRACE = 5.0
LONGEST = 1e9


def news(host: str, before: Home | None, home: Home, now: float) -> list[Signal]:
    signals: list[Signal] = []
    if before is None or before.jobs.keys() != home.jobs.keys():
        signals.append(JobList(source="hermes", host=host, names=tuple(home.jobs)))
    for name, status in home.jobs.items():
        if before is None or before.jobs.get(name) != status:
            signals.append(_reading(host, name, status, now))
    if before is None or _health(host, before) != _health(host, home):
        signals.append(_health(host, home))
    return signals


def _reading(host: str, name: str, status: Status, now: float) -> JobReading:
    fields = status._asdict()
    until = fields.pop("until")
    valid_for = min(until - now + GRACE, LONGEST) if status.is_busy else None
    return JobReading(source="hermes", host=host, name=name, valid_for=valid_for, **fields)


def _health(host: str, home: Home) -> SourceHealth:
    return SourceHealth(
        source="hermes",
        name=host,
        scheduler=home.scheduler,
        waiting=home.waiting,
        waiting_since=home.waiting_since,
    )
