"""Changes a few values in TOML text, and leaves every other line as it was written."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

import tomlkit

from village_server.signals.label import to_label
from village_server.world.toml_lists import edit_list

# A JSON merge patch (RFC 7386): null removes, a table is merged, and anything else replaces.
Patch = Mapping[str, Any]
_LINE = re.compile(r".*\n|.+")


def _key_in(table: Mapping[str, Any], name: str) -> str:
    """Keys are read without regard to case, and one that looks like a secret by its stand-in."""
    if name in table or not name.strip():
        return name
    label = to_label(name).casefold()
    return next((key for key in table if key.strip() and to_label(key).casefold() == label), name)


def value_in(table: Mapping[str, Any], name: str) -> Any:
    return table.get(_key_in(table, name))


def merged(table: Any, patch: Patch) -> dict[str, Any]:
    result = dict(table) if isinstance(table, dict) else {}
    for name, value in patch.items():
        key = _key_in(result, name)
        if value is None:
            result.pop(key, None)
        elif not isinstance(value, dict):
            result[key] = value
        elif (inner := merged(result.get(key), value)) or key in result:
            result[key] = inner
    return result


def differences(old: Any, new: Patch) -> Iterator[tuple[tuple[str, ...], Any]]:
    """The path and new value of each thing that has changed. None is its removal."""
    for key in old | new:
        before, after = old.get(key), new.get(key)
        if isinstance(before, dict) and isinstance(after, dict):
            yield from (((key, *path), value) for path, value in differences(before, after))
        elif before != after and (before, after) != (None, {}):
            yield (key,), after


def edited(text: str, path: tuple[str, ...], value: Any) -> str:
    if text and not text.endswith("\n"):
        text += "\n"
    document = tomlkit.parse(text)
    table: Any = document
    for step in path[:-1]:
        table = table.setdefault(step, {})  # One of dotted keys goes with its last key.
    key, is_new = path[-1], path[-1] not in table
    if value is None:
        del table[key]
    elif isinstance(value, list) and isinstance(table.get(key), list):
        edit_list(table[key], value)
    else:
        table[key] = value
    return _tidied(text, document.as_string()) if is_new else document.as_string()


def _tidied(before: str, after: str) -> str:
    """tomlkit puts a new line last in its table, which parts the next heading from its comment."""
    old, new = _LINE.findall(before), _LINE.findall(after)
    at = next((i for i, line in enumerate(old) if line != new[i]), len(old))
    added = [line for line in new[at : at + len(new) - len(old)] if line.strip()]
    if old[at:] != new[len(new) - len(old) + at :]:
        return after  # It went into a line that was there.
    if added[0].startswith("["):
        added = ["\n", *added] if at and old[at - 1].strip() else added
    elif at < len(old):
        while at and old[at - 1].lstrip().startswith("#"):
            at -= 1
        if any(line.strip()[:1] not in ("", "#") for line in old[:at]):
            while not old[at - 1].strip():
                at -= 1
        else:
            added.append("\n")
    return "".join([*old[:at], *added, *old[at:]])
