"""Errors whose message is written for the owner, and holds nothing that came from outside."""

from collections.abc import Collection
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pydantic import ValidationError


class VillageError(Exception):
    """Something that the owner can put right."""


class LimitError(VillageError):
    """A stated limit would be passed."""


class ConflictError(VillageError):
    """What was to be changed has changed since it was read."""


class NotFoundError(VillageError):
    """There is no such thing, or none that the asker may know of."""


class StorageError(VillageError):
    """The data folder cannot be written."""


# pydantic quotes the input in the message for the first of these, and in no other that we can meet.
_REWORDED = {
    "union_tag_invalid": "unknown kind. There are: {expected_tags}",
    "union_tag_not_found": "kind: Field required",
    "extra_forbidden": "unknown field",
}
_MOST_SHOWN = 5


def explain(
    error: "ValidationError", known: Collection[str] | None = None, only: int | None = None
) -> str:
    """Say what is wrong and where. Given `known`, no other field name is repeated."""
    problems = []
    found = error.errors(include_input=False, include_url=False)
    for problem in found[:_MOST_SHOWN] if only is None else [found[only]]:
        steps = [s for s in problem["loc"] if known is None or isinstance(s, int) or s in known]
        where = ".".join(map(str, steps))
        what = problem["msg"].removeprefix("Value error, ")
        if problem["type"] in _REWORDED:
            what = _REWORDED[problem["type"]].format(**problem.get("ctx", {}))
        problems.append(f"{where}: {what}" if where else what)
    return "; ".join(problems)
