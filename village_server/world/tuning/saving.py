"""Saves a change to `village.toml`, if the Village could start from the result."""

import tomllib
from typing import Any

from village_server import files, limits
from village_server.config import Settings, SettingsOrigin, fault_in
from village_server.errors import ConflictError, LimitError, VillageError
from village_server.world.tuning.editing import Patch, differences, edited, merged, value_in
from village_server.world.tuning.tuner import LIVE, check_demo


def written_in(origin: SettingsOrigin) -> tuple[str, dict[str, Any]]:
    text = files.read_text(origin.path) if origin.path.exists() else ""
    return text, files.parse_toml(text, origin.path)


def save(origin: SettingsOrigin, version: str, patch: Patch) -> Settings:
    """Gives the settings as the file now has them. With an empty patch nothing is written."""
    for name in patch:
        if name not in LIVE:
            raise VillageError(f"Only these can be changed here: {', '.join(sorted(LIVE))}.")
        if name in origin.locks:
            raise VillageError(f"{name} is fixed by {origin.locks[name]}.")
    if _values_in(dict(patch)) > limits.SETTINGS_SENT:
        raise LimitError(f"A change holds at most {limits.SETTINGS_SENT} values, in lists too.")
    _check_version(origin, version)
    text, before = written_in(origin)
    after = merged(before, patch)
    settings = _settle(origin, after)
    if "ntfy_token" not in patch and _server_of(before) not in (None, _server_of(after)):
        # A token must never follow the topic to another server.
        after = merged(after, {"ntfy_token": None})
        settings = _settle(origin, after)
    changes = list(differences(before, after))
    if len(changes) > limits.SETTINGS_AT_ONCE:
        raise LimitError(f"At most {limits.SETTINGS_AT_ONCE} values can be changed at once.")
    for path, value in changes:
        text = edited(text, path, value)
    if changes:
        _check_reading(text, after)
        _check_version(origin, version)
        files.write_text(origin.path, text)
    return settings


def _values_in(value: Any) -> int:
    """Each is compared with every other, so they are counted first."""
    parts = list(value.values()) if isinstance(value, dict) else value
    return max(1, sum(map(_values_in, parts))) if isinstance(parts, list) else 1


def _settle(origin: SettingsOrigin, written: dict[str, Any]) -> Settings:
    try:
        settings = origin.settle(written)
    except ValueError as error:
        raise VillageError(fault_in(error)) from None
    check_demo(settings)
    return settings


def _server_of(written: dict[str, Any]) -> str | None:
    topic = value_in(written, "ntfy")
    return None if topic is None else str(topic).rpartition("/")[0]


def _check_version(origin: SettingsOrigin, version: str) -> None:
    if files.version_of(origin.path) != version:
        raise ConflictError(f"Someone else has changed {origin.path.name}, so nothing was saved.")


def _check_reading(text: str, meant: dict[str, Any]) -> None:
    """One library writes the file and another reads it, and TOML has many ways to say one thing."""
    try:
        is_faithful = not any(differences(tomllib.loads(text), meant))
    except tomllib.TOMLDecodeError:
        is_faithful = False
    if not is_faithful:
        raise VillageError(
            "This change does not fit the file's layout. Make it in the file itself."
        )
