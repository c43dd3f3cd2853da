"""The closed union of signals. Fields are enums, numbers, times and labels, and nothing else."""

from typing import Annotated, Literal

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from village_server.model import Model
from village_server.signals.label import Label
from village_server.vocabulary import (
    Building,
    CaseRole,
    CaseState,
    Fault,
    Lane,
    Resident,
    ServiceRole,
    ServiceState,
    SourceKind,
)

Time = Annotated[float, Field(ge=0, le=1e10, strict=True)]  # Unix seconds.
Seconds = Annotated[float, Field(ge=0, le=1e9, strict=True)]
Count = Annotated[int, Field(ge=0, lt=2**53, strict=True)]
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
    running: Annotated[bool, Field(strict=True)]
    paused: Annotated[bool, Field(strict=True)] = False
    percent: Annotated[float, Field(ge=0, le=100, strict=True)] | None = None
    eta_seconds: Seconds | None = None
    errors: Count | None = None
    valid_for: Seconds = 900


class JobSignal(Model):
    name: Label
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
    ok: Annotated[bool, Field(strict=True)]
    exit_code: ExitCode | None = None
    duration: Seconds | None = None  # The sender's own measure, where it has one.


class JobPlanned(JobSignal):
    kind: Literal["job_planned"] = "job_planned"
    plan: Literal["idle", "queued", "paused"] = "idle"
    next_run: Time | None = None


class JobRemoved(JobSignal):
    kind: Literal["job_removed"] = "job_removed"


class CaseMoved(Model):
    """All that the island learns of a case."""

    kind: Literal["case"] = "case"
    number: Count
    lane: Lane
    state: CaseState
    role: CaseRole | None = None
    personal: bool = False


class SourceHealth(Model):
    kind: Literal["source"] = "source"
    source: SourceKind
    name: Label
    fault: Fault | None = None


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


JobNews = RunStarted | RunProgress | RunEnded | JobPlanned | JobRemoved
# What other systems may send to `/api/signals`.
Sendable = ServiceReport | ServiceRemoved | JobNews | StorageReport
Watched = Container | RollCall | SourceHealth | Traffic
Signal = Sendable | Watched | CaseMoved | Assignments | VillageStarted | VillageStopped
BY_KIND = Field(discriminator="kind")
