"""The whole state of a Hermes home at one moment."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from village_server.sources.base import UnreadableError
from village_server.sources.hermes import layout
from village_server.sources.hermes.chat import chat_status
from village_server.sources.hermes.database import query
from village_server.sources.hermes.files import stat_of
from village_server.sources.hermes.gateway import STALE
from village_server.sources.hermes.kanban import read_waiting
from village_server.sources.hermes.names import CHAT, Key, Namer
from village_server.sources.hermes.processes import Processes
from village_server.sources.hermes.profile import Profile, ProfileState
from village_server.sources.hermes.runs import Records, status_of
from village_server.sources.hermes.status import Status
from village_server.vocabulary import Scheduler

LINGER = 3_600.0  # How long a one-shot stays listed after its run.
WORST_FIRST: tuple[Scheduler, ...] = ("failing", "stopped", "running")


@dataclass
class Memory:
    """The owner's choices, and what earlier reads saw that the files no longer say."""

    names: Mapping[str, str] = field(default_factory=dict)  # By job id.
    timeouts: Mapping[str, float] = field(default_factory=dict)  # By name, case folded.
    profiles: dict[str, Profile] = field(default_factory=dict)
    processes: Processes = field(default_factory=Processes)
    namer: Namer = field(default_factory=Namer)
    chat: Status | None = None


class Home(NamedTuple):
    jobs: dict[str, Status]  # By label.
    scheduler: Scheduler | None
    waiting: int
    waiting_since: float | None
    next_change: float | None  # When it will read differently with no change to any file.
    # These are for `village check`.
    profiles: int
    neutral: list[str]
    malformed: int
    remedies: list[str]


def read_home(path: Path, now: float, memory: Memory | None = None) -> Home:
    """Raises `UnreadableError`. It blocks, so call it off the event loop."""
    memory = memory or Memory()
    if stat_of(path) is None or not path.is_dir():
        raise UnreadableError("missing", f"there is no folder {path}. Name Hermes's home.")
    memory.processes.look_again()
    memory.profiles = {
        name: memory.profiles.get(name) or Profile(folder)
        for name, folder in layout.profiles_of(path).items()
    }
    states = {name: each.read(memory.processes, now) for name, each in memory.profiles.items()}
    waits = [at for board in layout.boards_of(path) for at in query(board, read_waiting) or ()]

    jobs, neutral = _jobs(states, memory, now)
    errors = [state.sessions_error for state in states.values() if state.sessions_error]
    turns = [(turn, state.gateway) for state in states.values() for turn in state.turns]
    memory.chat = chat_status(turns, memory.chat, memory.timeouts.get(CHAT), now)
    if errors and not (memory.chat and memory.chat.is_busy):
        jobs[CHAT] = Status("unknown")
    elif memory.chat:
        jobs[CHAT] = memory.chat

    changes = [status.until for status in jobs.values()]
    changes += [s.gateway.ticked + STALE for s in states.values() if s.gateway.ticked]
    return Home(
        jobs=jobs,
        scheduler=_scheduler(list(states.values())),
        waiting=len(waits),
        waiting_since=min(filter(None, waits), default=None),
        next_change=min((at for at in changes if at and at > now), default=None),
        profiles=len(states),
        neutral=neutral,
        malformed=sum(state.malformed for state in states.values()),
        remedies=[error.remedy for error in errors if error.remedy],
    )


def _jobs(
    states: Mapping[str, ProfileState], memory: Memory, now: float
) -> tuple[dict[str, Status], list[str]]:
    """The jobs worth listing, and the short ids of those with neutral labels."""
    everything: dict[Key, Records] = {}
    departed: set[Key] = set()
    for profile, state in states.items():
        everything |= {(profile, each.job.id): each for each in (*state.records, *state.departed)}
        departed |= {(profile, each.job.id) for each in state.departed}
    names = memory.namer.name_all({key: r.job for key, r in everything.items()}, memory.names)
    jobs: dict[str, Status] = {}
    neutral = []
    for key, records in everything.items():
        name, job = names[key], records.job
        status = status_of(records, memory.processes, memory.timeouts.get(name.casefold()), now)
        if job.spent and not status.is_busy:
            last_heard = max(status.started_at or 0, status.ended_at or 0)
            if not job.finite or now >= last_heard + LINGER:
                if key in departed:
                    memory.profiles[key[0]].forget(job)
                continue
            status = status._replace(until=last_heard + LINGER)
        jobs[name] = status.without_good_runs() if job.is_dispatcher else status
        if key in memory.namer.neutral:
            neutral.append(memory.namer.neutral[key])
    return jobs, neutral


def _scheduler(states: list[ProfileState]) -> Scheduler | None:
    """The worst of the profiles that have something to start. With none such, the best of all."""
    needed = [state for state in states if any(each.job.next_run for each in state.records)]
    found = {state.gateway.scheduler for state in needed or states}
    order = WORST_FIRST if needed else reversed(WORST_FIRST)
    return next((scheduler for scheduler in order if scheduler in found), None)
