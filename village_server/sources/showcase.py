"""The demo's moments, as signals that come round for ever."""

import heapq
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import count
from pathlib import Path
from typing import Annotated, Any

from pydantic import TypeAdapter

from village_server.files import read_toml
from village_server.signals.kinds import BY_KIND, JobSignal, Signal

ROUND = 660.0
FIRST_AFTER = 1.0

Timed = tuple[float, list[Signal]]
_SIGNAL = TypeAdapter[Signal](Annotated[Signal, BY_KIND])


@cache
def moments() -> dict[str, Any]:
    return read_toml(Path(__file__).with_suffix(".toml"))


def _repeated(signals: list[dict[str, Any]], first: float, every: float) -> Iterator[Timed]:
    for began in count(first, every):
        for entry in signals:
            fields = dict(entry)
            at = began + fields.pop("at")
            sent = {"sent": at} if fields["kind"] == "crew" else {}
            if "next_run" in fields:
                fields["next_run"] += began
            signal = _SIGNAL.validate_python(fields | sent)
            if isinstance(signal, JobSignal):
                signal = signal.model_copy(update={"source": "demo"})
            yield at, [signal]


def round_script(start: float, starts: Mapping[str, list[float]], every: float) -> Iterator[Timed]:
    """These moments, each so many seconds into every round."""
    scripts = [
        _repeated(moments()[name]["signals"], start + FIRST_AFTER + after, every)
        for name, times in starts.items()
        for after in times
    ]
    return heapq.merge(*scripts, key=lambda timed: timed[0])


def showcase_script(start: float, alone: str | None) -> Iterator[Timed]:
    """Every moment in turn, or one alone. A name that is not here has no signals."""
    if alone is None:
        starts = {name: [each["starts"]] for name, each in moments().items() if "starts" in each}
        return round_script(start, starts, ROUND)
    if alone not in moments():
        return iter(())
    return round_script(start, {alone: [0]}, moments()[alone]["lasts"])
