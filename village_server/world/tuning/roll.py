"""Every name that the Village knows, with what the owner has said of it. These are real names."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, Literal

from village_server.config import Settings
from village_server.facts.views import Table
from village_server.model import Model
from village_server.signals.label import is_alias, to_label
from village_server.vocabulary import Building, Resident
from village_server.world.village import Village

Kind = Literal["service", "project", "job", "host", "array", "machine"]


class Named(Model):
    name: str  # As the file spells it, if it does.
    kinds: list[Kind]  # Empty if nothing goes by it just now.
    part_of: int  # If so, the number of longer names that hold it.
    shown: str
    was_swapped: bool  # It looked like an address or a key, and so was never kept.
    alias: str | None
    is_hidden: bool
    resident: Resident | None  # Who has the job now,
    chosen_resident: Resident | Literal["robot"] | None  # and whom the owner chose.
    buildings: list[Building]
    chosen_building: Building | None


def _labels(tables: dict[Table, dict[str, Any]]) -> Iterator[tuple[str | None, Kind, Any]]:
    for service in tables["services"].values():
        yield service.name, "service", service
        yield service.project, "project", service
    yield from ((job.name, "job", job) for job in tables["jobs"].values())
    for item in (*tables["services"].values(), *tables["jobs"].values()):
        yield None if item.host == "api" else item.host, "host", item
    yield from ((source.name, "host", source) for source in tables["sources"].values())
    yield from ((array.name, "array", array) for array in tables["storage"].values())
    machines = (machine for machine in tables["machines"].values() if machine.source != "local")
    yield from ((machine.name, "machine", machine) for machine in machines)


def _by_label(names: Iterable[str]) -> dict[str, str]:
    return {to_label(name).casefold(): name for name in names}


def roll_of(village: Village, settings: Settings) -> list[Named]:
    spelled: dict[str, str] = {}
    bearers: defaultdict[str, defaultdict[Kind, list[Any]]] = defaultdict(lambda: defaultdict(list))
    for label, kind, item in _labels(village.tables):
        if label is not None:
            spelled[label.casefold()] = label
            bearers[label.casefold()][kind].append(item)
    aliased, hidden = _by_label(settings.aliases), _by_label(settings.hidden)
    cast, housed = _by_label(settings.residents), _by_label(settings.buildings)

    def named(key: str, name: str) -> Named:
        jobs = bearers[key].get("job", [])
        lodgers = [*bearers[key].get("service", []), *bearers[key].get("project", [])]
        return Named(
            name=name,
            kinds=list(bearers[key]),
            part_of=0 if key in spelled else sum(key in label for label in spelled),
            shown=village.names.shown(spelled.get(key, name)),
            was_swapped=is_alias(name),
            alias=settings.aliases.get(aliased.get(key, "")),
            is_hidden=key in hidden,
            resident=jobs[0].resident if jobs else None,
            chosen_resident=settings.residents.get(cast.get(key, "")),
            buildings=sorted({lodger.building for lodger in lodgers}),
            chosen_building=settings.buildings.get(housed.get(key, "")),
        )

    names = spelled | housed | cast | aliased | hidden
    return sorted((named(*pair) for pair in names.items()), key=lambda n: n.name.casefold())
