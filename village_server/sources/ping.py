"""The Healthchecks ping protocol. Only the slug, the verb and the run id are looked at."""

import re
from uuid import UUID

from village_server.errors import VillageError
from village_server.signals.kinds import RunEnded, RunStarted, Signal

_SLUG = re.compile(r"[a-z0-9_-]+")
_EXIT_CODE = re.compile(r"[0-9]{1,3}")


def read_ping(slug: str, verb: str | None, run_id: str | None) -> list[Signal]:
    if not _SLUG.fullmatch(slug):
        raise VillageError("A slug may hold only a-z, 0-9, hyphens and underscores.")
    run = _run_number(run_id) if run_id else None
    if verb == "log":
        return []
    if verb == "start":
        return [RunStarted(name=slug, source="ping", run=run)]
    if verb in (None, "fail"):
        return [RunEnded(name=slug, source="ping", run=run, ok=verb is None)]
    if verb is None or not _EXIT_CODE.fullmatch(verb) or int(verb) > 255:
        raise VillageError("A ping ends in /start, /fail, /log or an exit code from 0 to 255.")
    return [RunEnded(name=slug, source="ping", run=run, ok=int(verb) == 0, exit_code=int(verb))]


def _run_number(run_id: str) -> int:
    try:
        return UUID(run_id).int % (2**53 - 111)  # A prime, so that every digit counts.
    except ValueError:
        raise VillageError("rid must be a UUID.") from None
