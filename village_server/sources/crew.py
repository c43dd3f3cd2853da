"""Coding agents' hooks: what our own hook has filtered, or a raw payload, by the same filter."""

import json

from pydantic import ValidationError

from village_server import limits
from village_server.errors import VillageError, explain
from village_server.signals.kinds import CrewEvent, Signal
from village_server.sources.base import Delivery, Inlet, WayIn
from village_server.sources.hook import whitelist


def read_hook(delivery: Delivery) -> list[Signal]:
    try:
        payload = json.loads(delivery.body)
    except (ValueError, RecursionError):
        raise VillageError("The body is not JSON.") from None
    try:
        if not (isinstance(payload, dict) and payload.get("kind") == "crew"):
            payload = whitelist(payload, "claude_code", delivery.at)
        return [] if payload is None else [CrewEvent.model_validate(payload)]
    except ValidationError as error:
        raise VillageError(explain(error, CrewEvent.model_fields)) from None
    except ValueError:
        raise VillageError("A hook's payload has a session_id and a hook_event_name.") from None


HOOK = Inlet(
    "hook",
    WayIn(
        "Coding agents",
        (CrewEvent,),
        "Prompts, answers, tool names, commands, file names and folders. Ids become hashes.",
    ),
    "/api/in/claude-code",
    "crew",
    read_hook,
    limit=limits.DROPPED_BODY_BYTES,
)
