"""A profile's gateway: whether it still starts jobs, and whether it is in a chat."""

import math
from pathlib import Path
from typing import Any, NamedTuple

from village_server.sources.base import UnreadableError
from village_server.sources.hermes import layout
from village_server.sources.hermes.files import parse_json, read_text
from village_server.sources.hermes.processes import Processes, to_process
from village_server.sources.hermes.values import expiry, to_time
from village_server.vocabulary import Scheduler

TICK = 60.0
STALE = 3 * TICK


class Gateway(NamedTuple):
    scheduler: Scheduler | None  # None if it has never ticked, as before Hermes 0.18.
    ticked: float | None
    has_died: bool
    platforms: frozenset[str]  # The sources of the chats that it runs.
    at_rest_since: float | None  # When it said that no turn is going on.

    def vouches_until(self, began: float, active: float, now: float) -> float:
        """How long its heartbeat speaks for work that it started."""
        if self.ticked is None or self.ticked + STALE < began:
            return math.inf  # Something else started it, such as `hermes cron tick`.
        return expiry(max(self.ticked, active), STALE, now)


def read_gateway(profile: Path, processes: Processes, now: float) -> Gateway:
    # Its own `gateway_state` field is no use: that says "running" for ever after a kill.
    state = _hints(profile / layout.GATEWAY)
    has_died = processes.has_died(to_process(state.get("pid"), state.get("start_time")))
    ticked = _stamp(profile / layout.TICKED)
    scheduler: Scheduler | None = None
    if has_died or (ticked is not None and now >= expiry(ticked, STALE, now)):
        scheduler = "stopped"
    elif ticked is not None:
        scheduler = "failing" if _is_failing(profile, ticked) else "running"
    platforms = state.get("platforms")
    return Gateway(
        scheduler=scheduler,
        ticked=ticked,
        has_died=has_died,
        platforms=frozenset(platforms if isinstance(platforms, dict) else ()),
        at_rest_since=to_time(state.get("updated_at")) if state.get("active_agents") == 0 else None,
    )


def _is_failing(profile: Path, ticked: float) -> bool:
    if ticked - (_stamp(profile / layout.TICKED_WELL) or 0) < STALE:
        return False
    # A gateway's first heartbeat comes before its first tick.
    started = to_time(_hints(profile / layout.GATEWAY_PULSE).get("start_time"))
    return started is None or ticked - started >= TICK


def _stamp(path: Path) -> float | None:
    words = (read_text(path) or "").split()  # Later versions add a process id.
    try:
        return to_time(float(words[0]))
    except (IndexError, ValueError):
        return None


def _hints(path: Path) -> dict[str, Any]:
    """A file that only sharpens the picture, and so may be unreadable."""
    try:
        document = parse_json(read_text(path) or "{}", path)
    except UnreadableError:
        return {}
    return document if isinstance(document, dict) else {}
