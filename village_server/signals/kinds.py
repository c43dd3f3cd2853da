"""The closed union of signals. Fields are enums, numbers, times and labels, and nothing else."""

from typing import Annotated, Literal

from pydantic import Field, field_validator
from pydantic.json_schema import SkipJsonSchema

from village_server.model import Model
from village_server.signals.label import Label
from village_server.signals.shapes import plain_title
from village_server.vocabulary import (
    Building,
    CaseRole,
    CaseState,
    CodingTool,
    CrewRole,
    Fault,
    Lane,
    Milestone,
    Resident,
    Scheduler,
    ServiceRole,
    ServiceState,
    SourceKind,
)

LATEST = 1e10
Time = Annotated[float, Field(ge=0, le=LATEST, strict=True)]  # Unix seconds.
Seconds = Annotated[float, Field(ge=0, le=1e9, strict=True)]
Count = Annotated[int, Field(ge=0, lt=2**53, strict=True)]
Flag = Annotated[bool, Field(strict=True)]
Percent = Annotated[float, Field(ge=0, le=100, strict=True)]
ExitCode = Annotated[int, Field(ge=-(2**31), lt=2**32, strict=True)]


class ServiceReport(Model):
    """A service, as anyone may report it. Unless repeated within `valid_for`, it reads unknown."""

    kind: Literal["service"] = "service"
    name: Label
    host: Label = "api"
    state: ServiceState
    project: Label | None = None
    building: Building | None = None
    valid_for: Seconds = 900


class ServiceRemoved(Model):
    kind: Literal["service_removed"] = "service_removed"
    name: Label
    host: Label = "api"


class Container(Model):
    """A container on a watched host. It holds for as long as its source can be read."""

    kind: Literal["container"] = "container"
    name: Label
    host: Label
    state: ServiceState
    instance: Count  # Differs when a new container has taken the name.
    since: Time | None = None
    since_slack: Seconds = 0  # How far `since` may be out.
    exit_code: ExitCode | None = None
    stack: Label
    composed: bool = False  # Whether `stack` is a Compose project or only a name prefix.
    role: ServiceRole = "app"
    family: Building | None = None  # What its image or name suggests.
    pinned: Building | None = None  # What its own label demands.


class RollCall(Model):
    """Every container that a host has. Any other is gone."""

    kind: Literal["roll_call"] = "roll_call"
    host: Label
    names: tuple[Label, ...]


class Traffic(Model):
    kind: Literal["traffic"] = "traffic"
    name: Label
    host: Label
    rate: Annotated[float, Field(ge=0, strict=True)]  # Bytes a second, in and out together.
    valid_for: Seconds


class StorageReport(Model):
    """A parity check or scrub. Unless repeated within `valid_for`, it is no longer shown."""

    kind: Literal["storage"] = "storage"
    name: Label
    running: Flag
    paused: Flag = False
    percent: Percent | None = None
    eta_seconds: Seconds | None = None
    errors: Count | None = None
    valid_for: Seconds = 900


class JobSignal(Model):
    name: Label
    host: Label | None = None  # Jobs on two hosts may share a name.
    source: SkipJsonSchema[SourceKind] = "api"  # Set by our own sources, and by no sender.


class RunStarted(JobSignal):
    kind: Literal["run_started"] = "run_started"
    run: Count | None = None  # Pairs a start with its end where runs overlap.
    valid_for: Seconds | None = None


class RunProgress(JobSignal):
    """Word that a run is still going, with its totals so far."""

    kind: Literal["run_progress"] = "run_progress"
    run: Count | None = None
    valid_for: Seconds | None = None
    tool_calls: Count | None = None
    tokens: Count | None = None
    subagents: Count | None = None


class RunEnded(JobSignal):
    kind: Literal["run_ended"] = "run_ended"
    run: Count | None = None
    ok: Flag
    exit_code: ExitCode | None = None
    duration: Seconds | None = None  # The sender's own measure, where it has one.


class JobPlanned(JobSignal):
    kind: Literal["job_planned"] = "job_planned"
    plan: Literal["idle", "queued", "paused"] = "idle"
    next_run: Time | None = None


class JobReading(JobSignal):
    """A job's whole state, from a scheduler that keeps its own records. It replaces the last."""

    kind: Literal["job"] = "job"
    state: Literal["idle", "queued", "running", "paused", "unknown"]
    valid_for: Seconds | None = 900  # It then reads unknown. None lasts while its source is read.
    started_at: Time | None = None
    ended_at: Time | None = None
    failed: Flag = False  # This and the next three are of the last run that ended.
    undelivered: Flag = False  # The work was done, and its result never arrived.
    duration: Seconds | None = None
    exit_code: ExitCode | None = None
    tool_calls: Count | None = None
    tokens: Count | None = None
    subagents: Count | None = None  # While it runs, only those that are still going.
    next_run: Time | None = None


class JobList(Model):
    """Every job that a scheduler has. Any other reading of that host's is gone."""

    kind: Literal["job_list"] = "job_list"
    host: Label
    names: tuple[Label, ...]
    source: SkipJsonSchema[SourceKind] = "api"


class JobRemoved(JobSignal):
    kind: Literal["job_removed"] = "job_removed"


class JobExpected(JobSignal):
    """When the desk expects a job whose source does not say. It is no word from the job itself."""

    kind: Literal["job_expected"] = "job_expected"
    due: Time | None
    grace: Seconds
    is_exact: Flag  # By a cron line. A learned rhythm gives only the latest time to expect.


class CrewEvent(Model):
    """One step of a coding agent's. Its ids are hashes."""

    kind: Literal["crew"] = "crew"
    tool: CodingTool
    session: Count
    agent: Count | None = None  # A sub-agent of the session.
    event: Literal["opened", "prompted", "busy", "called", "answered", "asked", "stopped", "closed"]
    sent: Time  # By the sender's clock, and only for putting events in order.
    role: CrewRole | None = None
    call: Count | None = None  # Pairs `called` with `answered`.
    background: tuple[Count, ...] | None = None  # On `stopped`, the sub-agents that go on.


class Load(Model):
    kind: Literal["load"] = "load"
    name: Label
    percent: Percent
    valid_for: Seconds = 100
    source: SkipJsonSchema[SourceKind] = "api"


class MilestoneReached(Model):
    """An order, a test result, a merge or a release."""

    kind: Literal["milestone"] = "milestone"
    what: Milestone
    title: Label | None = None
    ok: Flag = True

    @field_validator("title", mode="before")
    @classmethod
    def _filter(cls, title: object) -> object:
        return plain_title(title) if isinstance(title, str) else title


class CaseMoved(Model):
    """All that the island learns of a case."""

    kind: Literal["case"] = "case"
    number: Count
    lane: Lane
    state: CaseState
    role: CaseRole | None = None
    personal: bool = False
    acknowledged: bool = False


class SourceHealth(Model):
    kind: Literal["source"] = "source"
    source: SourceKind
    name: Label
    fault: Fault | None = None
    scheduler: Scheduler | None = None
    waiting: Count = 0  # Its tasks that wait for a person,
    waiting_since: Time | None = None  # and since when the oldest has.


class SourceRemoved(Model):
    """The owner has taken it out of the settings. All that it told of goes with it."""

    kind: Literal["source_removed"] = "source_removed"
    source: SourceKind
    name: Label


class Assignments(Model):
    """The owner's choices, whole. They replace the ones before."""

    kind: Literal["assignments"] = "assignments"
    buildings: tuple[tuple[Label, Building], ...] = ()
    residents: tuple[tuple[Label, Resident | None], ...] = ()
    timeouts: tuple[tuple[Label, Seconds], ...] = ()


class VillageStarted(Model):
    kind: Literal["village_started"] = "village_started"
    sources: tuple[tuple[SourceKind, Label], ...] = ()  # Any other is no longer configured.


class VillageStopped(Model):
    kind: Literal["village_stopped"] = "village_stopped"


class ClockSetBack(Model):
    """The wall clock has jumped back. No report may be believed any longer for that."""

    kind: Literal["clock_set_back"] = "clock_set_back"
    seconds: Time


JobNews = RunStarted | RunProgress | RunEnded | JobPlanned | JobReading | JobRemoved | JobList
WorkshopNews = Load | MilestoneReached
# What other systems may send to `/api/signals`.
Sendable = ServiceReport | ServiceRemoved | JobNews | StorageReport | WorkshopNews
Watched = Container | RollCall | SourceHealth | SourceRemoved | Traffic
OfTheDesk = CaseMoved | JobExpected
OfTheVillage = Assignments | VillageStarted | VillageStopped | ClockSetBack
Signal = Sendable | Watched | CrewEvent | OfTheDesk | OfTheVillage
BY_KIND = Field(discriminator="kind")
