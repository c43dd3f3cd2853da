"""The few fields that are read from Docker's replies. Everything else is dropped on parsing."""

import re
from typing import Any, NamedTuple, get_args

from pydantic import AliasChoices, AliasPath, BaseModel, ConfigDict, Field

from village_server.catalogue import catalogue, image_path
from village_server.signals.label import to_label
from village_server.vocabulary import Building, ServiceState
from village_server.words import words_of

HEALTH: dict[str | None, ServiceState] = {
    "starting": "starting",
    "healthy": "up",
    "unhealthy": "unhealthy",
}
# Clean, or ended by the signals that an ordinary stop sends: INT, KILL and TERM.
STOP_CODES = frozenset({0, 130, 137, 143})
_OTHER_STATES: dict[str, ServiceState] = {
    "created": "stopped",
    "initialized": "stopped",
    "removing": "stopped",
    "removal": "stopped",
    "restarting": "restarting",
    "dead": "crashed",
}
_UNIT_SECONDS = {
    "second": 1,
    "minute": 60,
    "hour": 3_600,
    "day": 86_400,
    "week": 7 * 86_400,
    "month": 30 * 86_400,
    "year": 365 * 86_400,
}
_AGE = re.compile(rf"(\d{{1,4}}|an?) ({'|'.join(_UNIT_SECONDS)})")
_HEALTH_SUFFIX = re.compile(r"\((?:health: )?(starting|healthy|unhealthy)\)")
_EXIT_CODE = re.compile(r"\((-?\d{1,9})\)")
# While recreating, Compose names one of the two containers "<old id>_name".
_STAND_IN = re.compile(r"^[0-9a-f]{12}_(?=.)")
_SWARM_TASK = re.compile(r"\.[0-9a-z]{25}$")


class Reading(BaseModel):
    model_config = ConfigDict(hide_input_in_errors=True, defer_build=True)


class Tags(Reading):
    """The labels that matter. An event has them among its attributes."""

    project: str | None = Field(
        default=None,
        validation_alias=AliasChoices("com.docker.compose.project", "com.docker.stack.namespace"),
    )
    one_off: str = Field(default="", validation_alias="com.docker.compose.oneoff")
    building: str = Field(default="", validation_alias="village.building")
    site: str = Field(default="", validation_alias="village.site")


class Row(Reading):
    """One container of the list."""

    id: str = Field(validation_alias="Id", pattern="^[0-9a-f]{12}")
    names: list[str] | None = Field(default=None, validation_alias="Names")
    image: str = Field(default="", validation_alias="Image")
    tags: Tags | None = Field(default=None, validation_alias="Labels")
    phase: str = Field(default="", validation_alias="State")
    status: str = Field(default="", validation_alias="Status")
    health: str | None = Field(default=None, validation_alias=AliasPath("Health", "Status"))

    @property
    def name(self) -> str:
        # A linked container is also listed as "/other/alias".
        return min(self.names or [self.id[:12]], key=lambda name: name.count("/")).lstrip("/")

    @property
    def exit_code(self) -> int | None:
        found = _EXIT_CODE.search(self.status)
        return int(found[1]) if found else None

    @property
    def verdict(self) -> ServiceState | None:
        """What its health check says, if the list tells."""
        suffix = _HEALTH_SUFFIX.search(self.status)
        return HEALTH.get(self.health) or HEALTH.get(suffix[1] if suffix else None)

    @property
    def state(self) -> ServiceState:
        # Old engines have no State field, and the status then begins with the same word.
        phase = self.phase.casefold() or self.status.casefold().partition(" ")[0]
        if phase == "paused" or "(Paused)" in self.status:
            return "paused"
        if phase in ("running", "up", "stopping"):
            return self.verdict or "up"
        if phase in ("exited", "stopped"):
            return "stopped" if (self.exit_code or 0) in STOP_CODES else "crashed"
        return _OTHER_STATES.get(phase, "unknown")

    def since(self, now: float) -> tuple[float | None, float]:
        """When it started or ended, and how far out that may be: the list has rounded prose."""
        found = _AGE.search(self.status)
        if found is None:
            return None, 0
        unit = _UNIT_SECONDS[found[2]]
        count = int(found[1]) if found[1].isdigit() else 1
        return max(0.0, now - count * unit), unit + 3  # A little more for the request's own time.


class Attributes(Tags):
    name: str = ""
    image: str = ""
    signal: str = ""
    exit_code: int | None = Field(
        default=None,
        validation_alias=AliasChoices("exitCode", "containerExitCode"),
        ge=-(2**31),
        lt=2**32,
    )
    podman_exit_code: int | None = Field(default=None, validation_alias="containerExitCode")


class Event(Reading):
    id: str = Field(validation_alias=AliasPath("Actor", "ID"), pattern="^[0-9a-f]{12}")
    action: str = Field(validation_alias="Action")
    attributes: Attributes = Field(
        default_factory=Attributes, validation_alias=AliasPath("Actor", "Attributes")
    )
    podman_health: str | None = Field(default=None, validation_alias="HealthStatus")

    @property
    def verb(self) -> str:
        return self.action.partition(":")[0]

    @property
    def verdict(self) -> ServiceState | None:
        return HEALTH.get(self.action.partition(": ")[2] or self.podman_health)


def instance_of(container_id: str) -> int:
    return int(container_id[:12], 16)


class Identity(NamedTuple):
    fields: dict[str, Any]  # Of a `Container` signal.
    stand_in: bool
    image_known: bool


def identify(name: str, image: str, tags: Tags) -> Identity | None:
    """Whitelist a container's name, image and labels. None is a container that is no service."""
    path = image_path(image)
    is_pod_shell = name.endswith("-infra") and (not image or "pause" in image)
    lasting = _SWARM_TASK.sub("", _STAND_IN.sub("", name))
    if not lasting.strip() or is_pod_shell or tags.one_off.casefold() == "true":
        return None
    label = to_label(lasting)
    project = (tags.project or "").strip() or None
    family, role = catalogue().guess(image, lasting, project)
    # No part of a private name may be kept, so it shares a stack with nobody.
    prefix = catalogue().prefix(label) if label == lasting else label
    fields = {
        "name": label,
        "stack": to_label(project or prefix),
        "composed": project is not None,
        "family": family,
        "role": role,
        "pinned": _pinned(tags),
    }
    return Identity(fields, stand_in=bool(_STAND_IN.match(name)), image_known=bool(path))


def _pinned(tags: Tags) -> Building | None:
    wanted = "_".join(words_of(tags.building))
    buildings: tuple[Building, ...] = get_args(Building)
    marked_site: Building | None = "hotel" if tags.site.casefold() == "true" else None
    return next((building for building in buildings if building == wanted), marked_site)
