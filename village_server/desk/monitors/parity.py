"""Errors found by a parity check or scrub."""

from collections.abc import Iterable

from village_server.desk.monitors.base import Monitor, Trouble
from village_server.facts.views import StorageView


class Parity(Monitor):
    name, tables = "parity", ("storage",)

    def look(self, subject: str, now: float) -> Iterable[Trouble] | None:
        array: StorageView | None = self.scene.tables["storage"].get(subject)
        if array is None:
            return []
        if array.errors:
            title = f"The check of {array.name} found errors"
            return [
                Trouble(subject, "errors", title, {"array": array.name, "errors": array.errors})
            ]
        # Every check starts from none, so only a finished one shows that they are gone.
        is_over = array.known and not (array.running or array.paused)
        return [] if is_over and array.errors == 0 else None
