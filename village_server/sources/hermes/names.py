"""What each job is called on the island."""

from collections.abc import Iterable, Mapping

from village_server.signals.label import to_label
from village_server.sources.hermes.jobs import Job

CHAT = "chat"
SHORT_ID = 6

Key = tuple[str, str]  # A profile's name and a job's id.


def neutral_label(job: Job) -> str:
    return f"job-{job.code[:SHORT_ID]}"


def owners_name(job: Job, names: Mapping[str, str]) -> str | None:
    keys = (job.id, job.code[:SHORT_ID], neutral_label(job))
    by_key = {key.casefold(): name for key, name in names.items()}
    return next((by_key[key] for key in map(str.casefold, keys) if key in by_key), None)


class Namer:
    """Gives names that are unique in a home, and that do not move when another job goes."""

    def __init__(self) -> None:
        self._given: dict[Key, tuple[str, str]] = {}  # The name it wanted, and the one it got.
        self._copies: set[tuple[Key, str | None]] = set()
        self.neutral: dict[Key, str] = {}  # The short ids of the jobs that have no name to show.

    def name_all(self, jobs: Mapping[Key, Job], names: Mapping[str, str]) -> dict[Key, str]:
        # A name that was once seen to be the prompt stays hidden, whatever the prompt becomes.
        self._copies &= {(key, job.name) for key, job in jobs.items()}
        self._copies |= {(key, job.name) for key, job in jobs.items() if job.is_copy}
        self.neutral = {}
        wanted = {key: self._wanted(key, job, names) for key, job in jobs.items()}
        kept = {key: given for key, given in self._given.items() if given[0] == wanted.get(key)}
        taken = {CHAT, *(label.casefold() for _, label in kept.values())}
        for key, name in wanted.items():
            if key not in kept:
                labels = map(to_label, _candidates(name, jobs[key], len(taken)))
                label = next(label for label in labels if label.casefold() not in taken)
                kept[key] = name, label
                taken.add(label.casefold())
        self._given = kept
        return {key: label for key, (_, label) in kept.items()}

    def _wanted(self, key: Key, job: Job, names: Mapping[str, str]) -> str:
        if names and (own := owners_name(job, names)):
            return own
        name = None if (key, job.name) in self._copies else job.name
        if name is None:
            name = neutral_label(job)
            self.neutral[key] = job.code[:SHORT_ID]
        profile = key[0]
        return f"{to_label(name)} ({to_label(profile)})" if profile else name


def _candidates(name: str, job: Job, rivals: int) -> Iterable[str]:
    yield name
    yield f"{name} #{job.code[:SHORT_ID]}"
    for number in range(2, rivals + 3):
        yield f"{name} #{number}"
