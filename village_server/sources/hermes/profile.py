"""One profile's files, read together, and what must be remembered from one read to the next."""

import sqlite3
from functools import partial
from pathlib import Path
from typing import NamedTuple

from village_server.sources.base import UnreadableError
from village_server.sources.hermes import layout
from village_server.sources.hermes.chat import Turn, read_turns
from village_server.sources.hermes.database import query
from village_server.sources.hermes.gateway import Gateway, read_gateway
from village_server.sources.hermes.jobs import Job, JobsFile
from village_server.sources.hermes.ledger import Ledger, Run, read_ledger
from village_server.sources.hermes.processes import Processes
from village_server.sources.hermes.runs import Records
from village_server.sources.hermes.sessions import Effort, Sessions

SETTLING = 60.0  # A session that ended this long ago is not read again.


class ProfileState(NamedTuple):
    records: list[Records]  # Of the jobs in `jobs.json`,
    departed: list[Records]  # and of those that have left it, which are worth listing for a while.
    turns: list[Turn]
    gateway: Gateway
    malformed: int
    sessions_error: UnreadableError | None


class Profile:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._jobs_file = JobsFile(folder / layout.JOBS)
        self._jobs: dict[str, Job] = {}
        self._efforts: dict[str, Effort] = {}  # By job.
        self._turns: dict[str, Turn] = {}

    def read(self, processes: Processes, now: float) -> ProfileState:
        # A run's end is written to its session, then `jobs.json`, then the ledger. Reading them
        # the other way round never finds an end without its details.
        ledger = query(self._folder / layout.LEDGER, read_ledger)
        listed, malformed = self._jobs_file.read()
        departed = self._departed(listed, ledger or {})
        self._jobs = {job.id: job for job in (*listed, *departed)}
        gateway = read_gateway(self._folder, processes, now)
        found = sessions_error = None
        try:
            found = query(self._folder / layout.SESSIONS, partial(self._sessions, ledger, now))
        except UnreadableError as error:
            if ledger is None and self._jobs:
                raise  # Nothing else can say what is running.
            sessions_error = error
        self._efforts, self._turns = found or ({}, {})

        def records_of(job: Job) -> Records:
            runs = None if ledger is None else ledger.get(job.id, [])
            return Records(job, runs, self._efforts.get(job.id), gateway)

        return ProfileState(
            records=[records_of(job) for job in listed],
            departed=[records_of(job) for job in departed],
            turns=list(self._turns.values()),
            gateway=gateway,
            malformed=malformed,
            sessions_error=sessions_error,
        )

    def forget(self, job: Job) -> None:
        del self._jobs[job.id]

    def _departed(self, listed: list[Job], ledger: Ledger) -> list[Job]:
        """Hermes deletes a one-shot just before its run ends, and a job's owner may at any time."""
        jobs = dict(self._jobs)
        for id, runs in ledger.items():
            if id not in jobs and runs[0].status in ("claimed", "running"):
                jobs[id] = Job(id)
        for job in listed:
            jobs.pop(job.id, None)
        return [job._replace(spent=True, paused=False, next_run=None) for job in jobs.values()]

    def _sessions(
        self, ledger: Ledger | None, now: float, database: sqlite3.Connection
    ) -> tuple[dict[str, Effort], dict[str, Turn]] | None:
        sessions = Sessions(database)
        if not sessions.is_ready:
            return None
        efforts: dict[str, Effort] = {}
        for job in self._jobs:
            runs = ledger.get(job) if ledger else None
            if effort := self._effort(sessions, job, runs[0] if runs else None, now):
                efforts[job] = effort
        of_jobs = {effort.session for effort in efforts.values()}
        return efforts, read_turns(sessions, of_jobs, self._turns, now)

    def _effort(self, sessions: Sessions, job: str, run: Run | None, now: float) -> Effort | None:
        known = self._efforts.get(job)
        is_settled = known is not None and known.ended is not None and known.ended < now - SETTLING
        if known and is_settled and run and known.started >= run.began:
            return known
        id = sessions.newest_of(job, run.id if run else None)
        if known and known.session != id:
            known = None
        if known and is_settled:
            return known
        session = sessions.get(id) if id else None
        effort = sessions.effort(session) if session else None
        if known and effort:
            # Old versions store messages only at the end, so growing tokens are the sign of life.
            is_silent = effort.active == effort.started and effort.tokens > known.tokens
            return effort._replace(active=now if is_silent else max(known.active, effort.active))
        return effort
