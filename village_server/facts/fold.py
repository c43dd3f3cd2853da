"""The fold: signals in, facts out. The same signals at the same times give the same facts."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field

from village_server import limits
from village_server.errors import LimitError
from village_server.facts.crew import Agent, hear_crew
from village_server.facts.jobs import Job, job_id
from village_server.facts.services import Service, as_container, service_id
from village_server.facts.sorting import has_room, settle_fronts, sort_stack
from village_server.facts.views import Table
from village_server.signals import kinds
from village_server.signals.kinds import Signal
from village_server.vocabulary import Building, Resident, SourceKind

# The layout's plots, in the order that cottages are built on them.
PLOTS = tuple(f"plot_{number}" for number in range(1, 9))
# A removed container is remembered this long, to know it again and to keep its cottage's place.
MEMORY = 7 * 86_400.0
MOST_REMEMBERED = 500
MILESTONES_KEPT = 20

Touched = dict[tuple[Table, str], None]  # A set that keeps its order.


def source_id(kind: SourceKind, name: str) -> str:
    return f"{kind}/{name}"


@dataclass(slots=True)
class Source:
    health: kinds.SourceHealth
    since: float  # When it last became readable, or stopped being so.


@dataclass
class Facts:
    services: dict[str, Service] = field(default_factory=dict)
    removed: list[str] = field(default_factory=list)  # Of `services`, oldest first.
    stacks: dict[str, list[str]] = field(default_factory=dict)
    plots: dict[str, str] = field(default_factory=dict)  # Each cottage's plot, by stack.
    jobs: dict[str, Job] = field(default_factory=dict)
    cases: dict[str, tuple[kinds.CaseMoved, float]] = field(default_factory=dict)
    storage: dict[str, tuple[kinds.StorageReport, float]] = field(default_factory=dict)
    crew: dict[str, Agent] = field(default_factory=dict)
    machines: dict[str, tuple[kinds.Load, float]] = field(default_factory=dict)
    milestones: dict[str, tuple[kinds.MilestoneReached, float]] = field(default_factory=dict)
    sources: dict[str, Source] = field(default_factory=dict)
    chosen_buildings: dict[str, Building] = field(default_factory=dict)
    chosen_residents: dict[str, Resident | None] = field(default_factory=dict)
    chosen_timeouts: dict[str, float] = field(default_factory=dict)
    running: bool = False  # Whether the Village itself is,
    stopped_at: float | None = None  # and when it last ceased to.

    def admit(self, signals: Sequence[Signal]) -> None:
        """Refuse a batch that would pass a limit, before any of it is stored."""
        services, jobs, cases, arrays, machines = set(), set(), set(), set(), set()
        for signal in signals:
            if isinstance(signal, kinds.Container | kinds.ServiceReport):
                known = self.services.get(service_id(signal.host, signal.name))
                if known is None or known.removed_at is not None:
                    services.add((signal.host, signal.name))
            elif isinstance(signal, kinds.JobSignal) and signal.kind != "job_removed":
                jobs.add(job_id(signal.host, signal.name))
            elif isinstance(signal, kinds.CaseMoved) and signal.state != "closed":
                cases.add(str(signal.number))
            elif isinstance(signal, kinds.StorageReport):
                arrays.add(signal.name)
            elif isinstance(signal, kinds.Load):
                machines.add(signal.name)
        # A table that is full, as with our own load among the machines, refuses only newcomers.
        tables: list[tuple[str, int, int, Collection[object]]] = [
            ("arrays", limits.ARRAYS, len(self.storage), arrays.difference(self.storage)),
            ("machines", limits.MACHINES, len(self.machines), machines.difference(self.machines)),
            ("services", limits.SERVICES, len(self.services) - len(self.removed), services),
            ("jobs", limits.JOBS, len(self.jobs), jobs.difference(self.jobs)),
            ("open cases", limits.CASES, len(self.cases), cases.difference(self.cases)),
        ]
        for what, limit, held, new in tables:
            if new and held + len(new) > limit:
                raise LimitError(f"The Village holds at most {limit:,} {what}.")

    def apply(self, signals: Iterable[Signal], at: float) -> Touched:
        """Fold in a batch, and say which items may now read differently."""
        touched: Touched = {}
        unsorted: dict[str, None] = {}
        for signal in signals:
            match signal:
                case kinds.Container() | kinds.ServiceReport():
                    self._hear_service(signal, at, touched, unsorted)
                case kinds.ServiceRemoved():
                    self._remove([service_id(signal.host, signal.name)], at, touched)
                case kinds.RollCall():
                    present = set(signal.names)
                    absent = [
                        s.id for s in self._on_host(signal.host) if s.seen.name not in present
                    ]
                    self._remove(absent, at, touched)
                case kinds.JobRemoved():
                    self._remove_jobs([job_id(signal.host, signal.name)], touched)
                case kinds.JobList():
                    listed = {job_id(signal.host, name) for name in signal.names}
                    self._remove_jobs(self._read_jobs(signal.source, signal.host, listed), touched)
                case kinds.JobExpected():
                    id = job_id(signal.host, signal.name)
                    unheard = Job(signal.name, signal.host, source="schedule", heard_at=at)
                    self.jobs.setdefault(id, unheard).expect(signal)
                    touched["jobs", id] = None
                case kinds.JobSignal():
                    id = job_id(signal.host, signal.name)
                    job = self.jobs.setdefault(id, Job(signal.name, signal.host))
                    job.hear(signal, at, self.chosen_timeouts.get(job.name.casefold()))
                    touched["jobs", id] = None
                case kinds.CrewEvent():
                    touched.update({("crew", id): None for id in hear_crew(self.crew, signal, at)})
                case kinds.Load():
                    self.machines[signal.name] = signal, at
                    touched["machines", signal.name] = None
                case kinds.MilestoneReached():
                    self._add_milestone(signal, at, touched)
                case kinds.CaseMoved():
                    self.cases[str(signal.number)] = signal, at
                    if signal.state == "closed":
                        del self.cases[str(signal.number)]
                    touched["cases", str(signal.number)] = None
                case kinds.StorageReport():
                    self.storage[signal.name] = signal, at
                    touched["storage", signal.name] = None
                case kinds.SourceHealth():
                    self._set_health(signal, at, touched)
                case kinds.SourceRemoved():
                    self._remove_source(signal.source, signal.name, at, touched)
                case kinds.Assignments():
                    self.chosen_buildings = {n.casefold(): b for n, b in signal.buildings}
                    self.chosen_residents = {n.casefold(): r for n, r in signal.residents}
                    self.chosen_timeouts = {n.casefold(): t for n, t in signal.timeouts}
                    unsorted.update(dict.fromkeys(self.stacks))
                    touched.update({("jobs", name): None for name in self.jobs})
                case kinds.ClockSetBack():
                    self._set_back(signal.seconds, touched)
                case kinds.VillageStarted():
                    self._start(signal, at, touched)
                case kinds.VillageStopped():
                    self.running, self.stopped_at = False, at
                    for source in list(self.sources.values()):
                        self._await(source.health.source, source.health.name, at, touched)
        self._forget(at, touched)
        for stack in unsorted:
            self._sort(stack, touched)
        return touched

    def containers(self, host: str, removed_too: bool = False) -> list[kinds.Container]:
        """A host's containers as last seen, for its source to carry on from."""
        return [s.seen for s in self._on_host(host) if removed_too or s.removed_at is None]

    def watches(self, host: str | None) -> bool:
        return any(source.health.name == host for source in self.sources.values())

    def _read_jobs(self, source: SourceKind, host: str, but: Collection[str] = ()) -> list[str]:
        return [
            id
            for id, job in self.jobs.items()
            if job.is_read and (job.source, job.host) == (source, host) and id not in but
        ]

    def _remove_jobs(self, ids: Iterable[str], touched: Touched) -> None:
        for id in ids:
            self.jobs.pop(id, None)
            touched["jobs", id] = None

    def _add_milestone(self, signal: kinds.MilestoneReached, at: float, touched: Touched) -> None:
        number = int(next(reversed(self.milestones), 0)) + 1
        self.milestones[str(number)] = signal, at
        touched["milestones", str(number)] = None
        if self.milestones.pop(str(number - MILESTONES_KEPT), None):
            touched["milestones", str(number - MILESTONES_KEPT)] = None

    def _on_host(self, host: str) -> list[Service]:
        return [s for s in self.services.values() if s.seen.host == host and s.source == "docker"]

    def _hear_service(
        self,
        signal: kinds.Container | kinds.ServiceReport,
        at: float,
        touched: Touched,
        unsorted: dict[str, None],
    ) -> None:
        id = service_id(signal.host, signal.name)
        service = self.services.get(id)
        before = service.sorted_by() if service else None
        if service is None:
            service = self.services[id] = Service(as_container(signal, at), first_seen=at)
        elif service.removed_at is not None:
            self.removed.remove(id)
        old_stack = service.stack_id
        service.hear(signal, at)
        if before is None or service.stack_id != old_stack:
            if before is not None:
                self._leave_stack(id, old_stack)
                unsorted[old_stack] = None
            self.stacks.setdefault(service.stack_id, []).append(id)
        if service.sorted_by() != before:
            unsorted[service.stack_id] = None
        touched["services", id] = None

    def _leave_stack(self, id: str, stack: str) -> None:
        self.stacks[stack].remove(id)
        if not self.stacks[stack]:
            del self.stacks[stack]
            self.plots.pop(stack, None)

    def _remove(self, ids: Iterable[str], at: float, touched: Touched) -> None:
        """Its stack is not sorted again, so a database stays put while its app is recreated."""
        for id in ids:
            service = self.services.get(id)
            if service is not None and service.removed_at is None:
                service.removed_at = at
                self.removed.append(id)
                touched["services", id] = None

    def _forget(self, at: float, touched: Touched) -> None:
        while self.removed:
            oldest = self.services[self.removed[0]]
            if len(self.removed) <= MOST_REMEMBERED and at < (oldest.removed_at or 0) + MEMORY:
                return
            del self.services[self.removed.pop(0)]
            self._leave_stack(oldest.id, oldest.stack_id)
            touched["services", oldest.id] = None

    def _sort(self, stack: str, touched: Touched) -> None:
        members = [self.services[id] for id in self.stacks.get(stack, [])]
        present = [service for service in members if service.removed_at is None]
        containers = settle_fronts([service.seen for service in present])
        homes = sort_stack(containers, self.chosen_buildings)
        if "cottage" in homes.values():
            self.plots[stack] = self.plots.get(stack) or self._emptiest_plot()
        elif present:
            self.plots.pop(stack, None)
        for service, container in zip(present, containers, strict=True):
            service.building = homes[service.seen.name]
            service.site = self.plots[stack] if service.building == "cottage" else service.building
            service.room = has_room(container, self.chosen_buildings)
            touched["services", service.id] = None

    def _emptiest_plot(self) -> str:
        """A free plot, then one that is only being kept for someone, then the least crowded."""
        kept = Counter(self.plots.values())
        gone = {self.services[id].stack_id for id in self.removed}
        empty = Counter(
            self.plots[stack]
            for stack in gone & self.plots.keys()
            if all(self.services[id].removed_at is not None for id in self.stacks[stack])
        )
        return min(PLOTS, key=lambda plot: (kept[plot] - empty[plot], kept[plot]))

    def _set_health(self, health: kinds.SourceHealth, at: float, touched: Touched) -> None:
        id = source_id(health.source, health.name)
        before = self.sources.get(id)
        unchanged = before is not None and (before.health.fault is None) == (health.fault is None)
        self.sources[id] = Source(health, before.since if before and unchanged else at)
        touched["sources", id] = None
        if not unchanged:
            touched.update({("services", s.id): None for s in self._on_host(health.name)})
            touched.update({("jobs", j): None for j in self._read_jobs(health.source, health.name)})

    def _set_back(self, seconds: float, touched: Touched) -> None:
        self.storage = {id: (report, at - seconds) for id, (report, at) in self.storage.items()}
        self.machines = {id: (load, at - seconds) for id, (load, at) in self.machines.items()}
        for items in (self.services, self.jobs, self.crew):
            for item in items.values():
                item.set_back(seconds)
        expiring: tuple[Table, ...] = ("services", "jobs", "crew", "storage", "machines")
        touched.update({(table, id): None for table in expiring for id in getattr(self, table)})

    def _await(self, kind: SourceKind, name: str, at: float, touched: Touched) -> None:
        self._set_health(
            kinds.SourceHealth(source=kind, name=name, fault="connecting"), at, touched
        )

    def _remove_source(self, kind: SourceKind, name: str, at: float, touched: Touched) -> None:
        self.sources.pop(source_id(kind, name), None)
        touched["sources", source_id(kind, name)] = None
        self._remove_jobs(self._read_jobs(kind, name), touched)
        if kind == "docker":
            self._remove([service.id for service in self._on_host(name)], at, touched)

    def _start(self, signal: kinds.VillageStarted, at: float, touched: Touched) -> None:
        self.running = True
        for source in list(self.sources.values()):
            kind, name = source.health.source, source.health.name
            if (kind, name) not in signal.sources:
                self._remove_source(kind, name, at, touched)
        for kind, name in signal.sources:
            self._await(kind, name, at, touched)
