"""Each job's last runs."""

from collections.abc import Iterable

from village_server.facts.marks import Outcome
from village_server.model import Model
from village_server.signals.kinds import LATEST
from village_server.world.village import Village

LAST_RUNS = """
    SELECT ended, duration, outcome, tokens FROM runs
    WHERE job = ? AND ended <= ? ORDER BY ended DESC LIMIT ?
"""


class Run(Model):
    started_at: float  # Its end, if its length is not known.
    ended_at: float
    duration: float | None
    outcome: Outcome
    tokens: int | None


class RunHistory(Model):
    runs: dict[str, list[Run]]  # By job, oldest first.


def run_history(
    village: Village, jobs: Iterable[str], limit: int, until: float = LATEST
) -> RunHistory:
    """`jobs` are ids as viewers know them. One that they do not know has no runs."""
    runs: dict[str, list[Run]] = {id: [] for id in jobs}
    if village.journal is None:
        return RunHistory(runs=runs)
    real_ids = {village.names.id_of("jobs", id): id for id in village.tables["jobs"]}
    for id in runs.keys() & real_ids.keys():
        found = village.journal.database.execute(LAST_RUNS, (real_ids[id], until, limit)).fetchall()
        runs[id] = [
            Run(started_at=end - (took or 0), ended_at=end, duration=took, outcome=how, tokens=used)
            for end, took, how, used in reversed(found)
        ]
    return RunHistory(runs=runs)
