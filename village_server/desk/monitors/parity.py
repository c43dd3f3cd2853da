"""Errors found by a parity check or scrub."""

from collections.abc import Iterable
from dataclasses import dataclass

from village_server.desk.findings import Fact
from village_server.desk.monitors.base import Monitor, Scene, Trouble
from village_server.facts.views import Change, StorageView


@dataclass(slots=True)
class Count:
    errors: int = 0
    changed_at: float = 0.0


class Parity(Monitor):
    name, tables = "parity", ("storage",)

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self._counts = scene.memories.of(self.name, Count)

    def hear(self, change: Change, at: float) -> Iterable[str]:
        array = change.value
        if not isinstance(array, StorageView):
            self._counts.forget(change.id)
        elif array.errors is not None or array.running:
            count, errors = self._counts.edit(change.id), array.errors or 0
            if errors != count.errors:
                count.errors, count.changed_at = errors, at
        return [change.id]

    def look(self, subject: str, now: float) -> Iterable[Trouble] | None:
        array: StorageView | None = self.scene.tables["storage"].get(subject)
        if array is None:
            return []
        if array.errors:
            title = f"The check of {array.name} found errors"
            facts: dict[str, Fact] = {"array": array.name, "errors": array.errors}
            found_at = self._counts.items[subject].changed_at
            return [Trouble(subject, "errors", title, facts, happened_at=found_at)]
        # Every check starts from none, so only a finished one shows that they are gone.
        is_over = array.known and not (array.running or array.paused)
        return [] if is_over and array.errors == 0 else None
