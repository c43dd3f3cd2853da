"""Which changes are worth a speech bubble, who says them, and the plain fact in words."""

from typing import NamedTuple

from village_server.facts.casting import keepers
from village_server.facts.views import JobView, ServiceView, SourceView, State, View
from village_server.stage.cues import Tone
from village_server.stage.duties import actor_for
from village_server.words import duration_in_words

CRIER = "less"  # She speaks for whatever has no keeper.


class Item(NamedTuple):
    actor: str
    subject: str
    template: str  # The plain fact, with {} for the subject.
    occasion: str  # Of the remark that follows, in the speaker's line file.
    tone: Tone

    @property
    def fact(self) -> str:
        return self.template.format(self.subject)


TROUBLES = {
    "crashed": ("{} has crashed.", "service_down"),
    "restarting": ("{} went down and is restarting.", "service_down"),
    "unhealthy": ("{} is unhealthy.", "service_unhealthy"),
}


def job_news(old: JobView | None, new: JobView) -> Item | None:
    actor, name = actor_for(new), new.name
    if new.ended_at != (old.ended_at if old else None):
        if new.undelivered:
            return Item(actor, name, "{} was not delivered.", "job_failed", "trouble")
        if new.failed:
            code = f" with exit code {new.exit_code}" if new.exit_code else ""
            return Item(actor, name, f"{{}} failed{code}.", "job_failed", "trouble")
        if new.state != "running":
            took = "" if new.duration is None else f" in {duration_in_words(new.duration)}"
            return Item(actor, name, f"{{}} finished{took}.", "job_finished", "good")
    if new.state == "running" and new.started_at != (old.started_at if old else None):
        return Item(actor, name, "{} has started.", "job_started", "work")
    if new.state != (old.state if old else None):
        if new.state == "unknown":
            return Item(actor, name, "No word from {}.", "job_lost", "unknown")
        if new.state == "overdue":
            return Item(actor, name, "{} is overdue.", "job_lost", "trouble")
    return None


class Newsdesk:
    """Remembers which services and sources are in trouble, so that each trouble is told once."""

    def __init__(self, state: State) -> None:
        self._troubles: dict[str, str] = {
            service.id: service.state for service in state.services if service.state in TROUBLES
        }
        self._blind = {source.id for source in state.sources if _is_lost(source)}

    def of_service(self, id: str, service: View | None) -> Item | None:
        if not isinstance(service, ServiceView) or service.state == "stopped":
            self._troubles.pop(id, None)
            return None
        keeper = keepers().get(service.site, CRIER)
        if service.state in TROUBLES and self._troubles.get(id) != service.state:
            self._troubles[id] = service.state
            fact, occasion = TROUBLES[service.state]
            return Item(keeper, service.name, fact, occasion, "trouble")
        if service.state == "up" and id in self._troubles:
            del self._troubles[id]
            return Item(keeper, service.name, "{} is up again.", "service_recovered", "good")
        return None

    def of_source(self, source: SourceView) -> Item | None:
        if _is_lost(source) and source.id not in self._blind:
            self._blind.add(source.id)
            return Item(CRIER, source.name, "Host {} cannot be read.", "source_lost", "unknown")
        if source.state == "ok" and source.id in self._blind:
            self._blind.remove(source.id)
            return Item(CRIER, source.name, "Host {} is back.", "source_back", "good")
        return None


def _is_lost(source: SourceView) -> bool:
    return source.fault not in (None, "connecting")
