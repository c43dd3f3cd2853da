"""The board: the facts as they read now, kept current item by item."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, get_args

from village_server.facts.fold import Facts, Touched
from village_server.facts.names import REAL_NAMES, Names
from village_server.facts.reading import READERS
from village_server.facts.services import service_id
from village_server.facts.views import (
    BuildingView,
    Change,
    ServiceView,
    State,
    Table,
    View,
)
from village_server.signals.kinds import Traffic
from village_server.vocabulary import BuildingState, ServiceState

# A building shows the first of these that any of its services is in. With none, it is shuttered.
WORST_FIRST: dict[ServiceState, BuildingState] = {
    "crashed": "down",
    "restarting": "down",
    "unhealthy": "unhealthy",
    "unknown": "unknown",
    "starting": "starting",
    "up": "fine",
}
ALIVE: tuple[ServiceState, ...] = ("starting", "up", "unhealthy")
MOST_STACKS_NAMED = 6


def _home(view: View | None) -> tuple[str, str | None] | None:
    return (view.site, view.project) if isinstance(view, ServiceView) else None


class Board:
    def __init__(self, facts: Facts, now: float, names: Names = REAL_NAMES) -> None:
        """`state` is for viewers, and goes by `names`. Tables and changes have the real ones."""
        self._facts, self.names = facts, names
        self.tables: dict[Table, dict[str, Any]] = {table: {} for table in get_args(Table)}
        self.needs_you = 0
        self._lodgers: defaultdict[str, dict[str, ServiceView]] = defaultdict(dict)  # By site.
        self._stacks: dict[str, list[str]] = {}  # By site, until any service moves.
        self._deadlines: dict[tuple[Table, str], float] = {}
        self._traffic: dict[str, tuple[float, float]] = {}  # Rate and expiry, by service.
        self._read_at = now
        self.refresh(self._everything(), now)

    def state(self) -> State:
        """Every table, in order of id, so that equal facts give equal bytes."""
        tables: dict[str, Any] = {
            table: [items[id] for id in sorted(items)] for table, items in self.tables.items()
        }
        return self.names.state(State.model_construct(needs_you=self.needs_you, **tables))

    def next_deadline(self) -> float | None:
        """The wall time at which something will read differently with no further signal."""
        return min(self._deadlines.values(), default=None)

    def measure(self, traffic: Traffic, at: float) -> Touched:
        service = self.tables["services"].get(service_id(traffic.host, traffic.name))
        if service is None:
            return {}
        self._traffic[service.id] = traffic.rate, at + traffic.valid_for
        return {("buildings", service.site): None}

    def refresh(self, touched: Touched, now: float) -> list[Change]:
        """Read again what a signal touched or the clock has overtaken, and give what changed."""
        if now < self._read_at:  # The clock was set back, so what had expired may not have.
            touched = touched | self._everything()
        self._read_at = now
        due: Touched = {item: None for item, time in self._deadlines.items() if time <= now}
        changes: list[Change] = []
        sites: dict[str, None] = {}
        for table, id in touched | due:
            if table == "buildings":
                sites[id] = None
                continue
            old, new = self.tables[table].get(id), self._read(table, id, now)
            if self._put(table, id, new, changes) and table == "services":
                if _home(old) != _home(new):
                    self._stacks.clear()
                if old is not None:
                    del self._lodgers[old.site][id]
                    sites[old.site] = None
                if isinstance(new, ServiceView):
                    self._lodgers[new.site][id] = new
                    sites[new.site] = None
                else:
                    self._traffic.pop(id, None)
        if any(change.table in ("crew", "machines") for change in changes):
            sites["workshop"] = None
        for site in sites:
            self._put("buildings", site, self._building(site, now), changes)
        if any(change.table == "cases" for change in changes):
            self.needs_you = sum(case.needs_you for case in self.tables["cases"].values())
        return changes

    def _everything(self) -> Touched:
        return {(table, id): None for table in READERS for id in getattr(self._facts, table)}

    def _put(self, table: Table, id: str, view: View | None, changes: list[Change]) -> bool:
        if self.tables[table].get(id) == view:
            return False
        if view is None:
            del self.tables[table][id]
        else:
            self.tables[table][id] = view
        changes.append(Change(table=table, id=id, value=view))
        return True

    def _read(self, table: Table, id: str, now: float) -> View | None:
        self._deadlines.pop((table, id), None)
        if id not in getattr(self._facts, table):
            return None
        view, deadlines = READERS[table](self._facts, id, now)
        self._watch(table, id, deadlines, now)
        return view

    def _watch(self, table: Table, id: str, times: Iterable[float | None], now: float) -> None:
        ahead = [time for time in times if time is not None and time > now]
        if ahead:
            self._deadlines[table, id] = min(ahead)

    def _traffic_of(self, site: str, now: float) -> float | None:
        """To one significant digit, so that a building does not change with every reading."""
        alive = (id for id, lodger in self._lodgers[site].items() if lodger.state in ALIVE)
        readings = [self._traffic[id] for id in alive if id in self._traffic]
        self._watch("buildings", site, (expires for _, expires in readings), now)
        rates = [rate for rate, expires in readings if now < expires]
        return float(f"{sum(rates):.0e}") if rates else None

    def _workshop_states(self) -> Iterator[ServiceState]:
        """Its crew and the machines that report to it count as its services do."""
        if self.tables["crew"]:
            yield "up"
        for machine in self.tables["machines"].values():
            if machine.source != "local":
                yield "unknown" if machine.load is None else "up"

    def _stacks_of(self, lodgers: list[ServiceView]) -> list[str]:
        titles: dict[str, str] = {}  # Without a project, a stack goes by its shortest name.
        for lodger in sorted(lodgers, key=lambda lodger: (len(lodger.name), lodger.name)):
            stack = self._facts.services[lodger.id].stack_id
            titles.setdefault(stack, lodger.project or lodger.name)
        return sorted(titles.values())[:MOST_STACKS_NAMED]

    def _building(self, site: str, now: float) -> BuildingView | None:
        self._deadlines.pop(("buildings", site), None)
        lodgers = list(self._lodgers[site].values())
        states = Counter(lodger.state for lodger in lodgers)
        running = sum(states[state] for state in ALIVE)
        if site == "workshop":
            states.update(self._workshop_states())
        if not states:
            return None
        worst = next((shown for state, shown in WORST_FIRST.items() if states[state]), None)
        building, services = lodgers[0].building if lodgers else "workshop", self._facts.services
        if building == "cottage" and site not in self._stacks:
            self._stacks[site] = self._stacks_of(lodgers)
        rooms = [lodger for lodger in lodgers if lodger.room]
        rooms.sort(key=lambda room: (services[room.id].first_seen, room.id))
        return BuildingView(
            id=site,
            building=building,
            state=worst or "shuttered",
            stacks=self._stacks.get(site, []),
            services=len(lodgers),
            running=running,
            traffic=self._traffic_of(site, now),
            rooms=[room.state in ALIVE for room in rooms],
        )
