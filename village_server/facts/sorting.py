"""Which building each container of a stack belongs in."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import takewhile
from operator import eq

from village_server.signals.kinds import Container
from village_server.vocabulary import Building
from village_server.words import words_of

Chosen = Mapping[str, Building]  # The owner's word, by name or project, in lower case.
# What a site keeps beside it: a proxy, a monitor, a tunnel. No web server fronts these.
NO_FRONT: set[Building | None] = {None, "hotel", "town_hall", "mill", "gatehouse", "bridge_house"}


def settle_fronts(stack: Sequence[Container]) -> list[Container]:
    """A bare web server supports its stack's one known app. Anywhere else it is a site."""
    families = {member.family for member in stack if member.role == "app"} - NO_FRONT
    settled = {"role": "support" if len(families) == 1 else "app"}
    return [m.model_copy(update=settled) if m.role == "front" else m for m in stack]


def sort_stack(stack: Sequence[Container], chosen: Chosen) -> dict[str, Building]:
    """Give a building for each container's name."""
    own = {member.name: _own_building(member, chosen) for member in stack}
    known = Counter(building for building in own.values() if building is not None)
    # One project that holds the whole server has no majority, and its strangers get a cottage.
    majority = next((b for b, count in known.items() if count > known.total() / 2), None)

    apps = [member for member in stack if member.role == "app"]
    homes: dict[str, Building] = {app.name: own[app.name] or majority or "cottage" for app in apps}
    for member in stack:
        if member.role == "support":
            served = {homes[app.name] for app in _nearest_by_name(member, apps)}
            with_its_app = served.pop() if len(served) == 1 else majority
            homes[member.name] = own[member.name] or with_its_app or member.family or "cottage"
    return homes


def has_room(member: Container, chosen: Chosen) -> bool:
    """Whether it is a site itself. A site's database lives in the hotel, but has no room."""
    if member.role == "support":
        return (chosen.get(member.name.casefold()) or member.pinned) == "hotel"
    return _own_building(member, chosen) == "hotel"


def _own_building(member: Container, chosen: Chosen) -> Building | None:
    by_project = chosen.get(member.stack.casefold()) if member.composed else None
    ordered = chosen.get(member.name.casefold()) or member.pinned or by_project
    return ordered or (member.family if member.role == "app" else None)


def _nearest_by_name(support: Container, apps: Sequence[Container]) -> list[Container]:
    """The apps whose names begin most like a database's or cache's."""
    words = words_of(support.name)
    shared = [sum(takewhile(bool, map(eq, words, words_of(app.name)))) for app in apps]
    most = max(shared, default=0)
    return [app for app, count in zip(apps, shared, strict=True) if count == most]
