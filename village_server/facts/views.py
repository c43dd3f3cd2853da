"""The facts as viewers get them, from `/api/state` and the stream."""

from typing import Literal

from village_server.model import Model
from village_server.vocabulary import (
    Building,
    BuildingState,
    CaseRole,
    CaseState,
    CodingTool,
    CrewRole,
    CrewState,
    Fault,
    JobState,
    Lane,
    Milestone,
    Resident,
    Scheduler,
    ServiceState,
    SourceKind,
    SourceState,
)


class ServiceView(Model):
    id: str
    name: str
    host: str
    state: ServiceState
    building: Building
    site: str  # Where it stands in the layout: the building's name, or a cottage's plot.
    room: bool  # Whether it has a room of its own in the hotel.
    project: str | None
    source: SourceKind
    since: float | None  # When it last started or ended.
    since_is_rough: bool
    exit_code: int | None
    restarts: int  # Automatic restarts in a row.
    recreated: int  # Times that a new container has taken over its name.


class BuildingView(Model):
    """A building with at least one service. Any other is shuttered."""

    id: str  # The site in the layout.
    building: Building
    state: BuildingState
    stacks: list[str]  # Who lives in a cottage.
    services: int
    running: int
    traffic: float | None  # Bytes a second, if it has been measured lately.
    rooms: list[bool]  # The hotel's rooms, oldest first, and whether each is lit.


class JobView(Model):
    id: str
    name: str
    host: str | None
    state: JobState
    resident: Resident | None  # None is a worker robot's job.
    site: str
    source: SourceKind
    started_at: float | None
    ended_at: float | None
    failed: bool  # This and the next three are of the last run that ended.
    undelivered: bool
    duration: float | None
    exit_code: int | None
    tool_calls: int | None
    tokens: int | None
    subagents: int | None
    next_run: float | None
    heard_at: float


class CaseView(Model):
    id: str
    number: int
    lane: Lane
    state: CaseState
    role: CaseRole | None
    personal: bool
    needs_you: bool
    heard_at: float


class SourceView(Model):
    id: str
    kind: SourceKind
    name: str
    state: SourceState
    fault: Fault | None
    since: float
    scheduler: Scheduler | None
    waiting: int  # Its tasks that wait for a person.
    waiting_since: float | None


class CrewView(Model):
    id: str
    tool: CodingTool
    parent: str | None  # A sub-agent's session.
    role: CrewRole
    state: CrewState
    since: float
    heard_at: float


class MachineView(Model):
    id: str
    name: str
    source: SourceKind
    load: float | None  # Per cent of all its cores. None once its last report has expired.
    heard_at: float


class MilestoneView(Model):
    id: str
    what: Milestone
    title: str | None
    ok: bool
    at: float


class StorageView(Model):
    id: str
    name: str
    running: bool
    paused: bool
    percent: float | None
    eta_seconds: float | None
    errors: int | None
    known: bool  # False once its last report has expired. It then has no progress.
    heard_at: float


Table = Literal[
    "services", "buildings", "jobs", "cases", "sources", "crew", "storage", "machines", "milestones"
]
View = (
    ServiceView
    | BuildingView
    | JobView
    | CaseView
    | SourceView
    | CrewView
    | StorageView
    | MachineView
    | MilestoneView
)


class State(Model):
    services: list[ServiceView]
    buildings: list[BuildingView]
    jobs: list[JobView]
    cases: list[CaseView]
    sources: list[SourceView]
    crew: list[CrewView]
    storage: list[StorageView]
    machines: list[MachineView]
    milestones: list[MilestoneView]
    needs_you: int


class Change(Model):
    """One item's new value, or with no value, its removal."""

    table: Table
    id: str
    value: View | None
