"""Services that are down, stopped or silent. A subject is a host, so that one cause is one case."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from village_server.desk.findings import Fact
from village_server.desk.monitors.base import NOT_NOW, TOGETHER, Missed, Monitor, Scene, Trouble
from village_server.desk.monitors.service_history import ServiceHistory
from village_server.facts.views import Change, ServiceView, SourceView

FEWEST_OF_A_HOST = 3
# What is said of one, and of several.
WORDS = {
    "crashed": ("has crashed", "are down"),
    "restarting": ("keeps restarting", "are down"),
    "unhealthy": ("is unhealthy", "are unhealthy"),
    "stopped": ("has been stopped for over an hour", "have been stopped for over an hour"),
    "unknown": ("has gone quiet", "have gone quiet"),
}


class Member(NamedTuple):
    view: ServiceView
    history: ServiceHistory

    def is_with(self, other: "Member") -> bool:
        is_alike = self.history.condition == other.history.condition
        return is_alike and abs(self.history.since - other.history.since) <= TOGETHER

    def shares_project(self, other: "Member") -> bool:
        return self.view.project is not None and self.view.project == other.view.project


class Services(Monitor):
    name, tables = "service", ("services", "sources")

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self._histories = scene.memories.of(self.name, ServiceHistory)
        self._troubled: defaultdict[str, set[str]] = defaultdict(set)  # By host.

    def subject_of(self, resource: str) -> str:
        return resource.partition("/")[0]

    def hear(self, change: Change, at: float) -> Iterable[str]:
        view, host = change.value, self.subject_of(change.id)
        if change.table == "sources":
            return [view.name] if isinstance(view, SourceView) else []
        if not isinstance(view, ServiceView):
            self._histories.forget(change.id)
        elif view.state != "unknown" or view.source == "api":
            self._histories.edit(view.id).take(view, at)
        history = self._histories.items.get(change.id)
        if history is not None and history.condition is not None:
            self._troubled[host].add(change.id)
        else:
            self._troubled[host].discard(change.id)
        return [host]

    def look(self, subject: str, now: float) -> Iterable[Trouble] | None:
        source = self.scene.source("docker", subject)
        if source is not None and source.fault:
            return None  # That is the cause, and has a case of its own.
        views, histories = self.scene.tables["services"], self._histories.items
        members = [Member(views[id], histories[id]) for id in sorted(self._troubled[subject])]
        members = [member for member in members if now < (member.history.over_at or NOT_NOW)]
        for member in members:
            if member.history.case is None and now >= self._opens_at(member):
                self._assign(member, members)
        cases: defaultdict[tuple[str, str | None], list[Member]] = defaultdict(list)
        for member in members:
            cases[member.history.case or member.view.id, member.history.condition].append(member)
        return [self._trouble(resource, together) for (resource, _), together in cases.items()]

    def _opens_at(self, member: Member) -> float:
        return self.scene.after_absence(member.history.since) + member.history.patience(member.view)

    def _assign(self, member: Member, members: list[Member]) -> None:
        near = [other for other in members if member.is_with(other)]
        joining = [other for other in near if other.history.case is None]
        if len(joining) < FEWEST_OF_A_HOST:
            joining = [
                other for other in joining if other is member or member.shares_project(other)
            ]
        resource = self._case_to_join(member, near) or _resource_for([m.view for m in joining])
        for each in joining:
            self._histories.edit(each.view.id).case = resource

    def _case_to_join(self, member: Member, near: list[Member]) -> str | None:
        told = [other for other in near if other.history.case is not None]
        if len(told) + 1 < FEWEST_OF_A_HOST:
            told = [other for other in told if member.shares_project(other)]
        cases = dict.fromkeys(other.history.case or "" for other in told)
        condition = member.history.condition or ""
        return next((case for case in cases if not self.is_closed(case, condition)), None)

    def _trouble(self, resource: str, members: list[Member]) -> Trouble:
        worst = max(members, key=lambda member: member.history.gravity())
        view, history = worst
        of_one, of_several = WORDS[history.worst]
        names = [member.view.name for member in members]
        roster = self.roster(resource, history.condition or "", "services", names)
        facts: dict[str, Fact] = {
            "services": [*roster],
            "not_yet_back": [*names] if len(names) < len(roster) else None,
            "host": view.host,
            "state": history.worst,
            "exit_code": history.exit_code,
            "since": min(member.history.since for member in members),
        }
        title = f"{view.name} {of_one}"
        if len(roster) > 1:
            title = f"{max(len(roster), len(names))} services on {view.host} {of_several}"
        return Trouble(
            resource,
            history.condition or "",
            title,
            facts,
            opens_at=0.0 if history.case else min(map(self._opens_at, members)),
            ends_at=max(member.history.over_at or NOT_NOW for member in members),
            is_ongoing=True,
            volatile=("exit_code", "not_yet_back"),
            site=view.site,
            missed=self._missed(members) if history.condition == "silent" else None,
        )

    def _missed(self, members: list[Member]) -> Missed:
        services = [self.scene.facts.services[member.view.id] for member in members]
        owed_at = max(service.expires or 0.0 for service in services)
        return Missed(members[0].view.host, [member.view.name for member in members], owed_at)


def _resource_for(views: list[ServiceView]) -> str:
    """The same services give the same case, so what is meant to be off hides no others."""
    if len(views) == 1:
        return views[0].id
    names = "/".join(view.name for view in views)
    return f"{views[0].host}/several/{hashlib.sha256(names.encode()).hexdigest()[:8]}"
