"""Changing a list in a file that its owner has written comments in."""

from difflib import SequenceMatcher
from typing import Any


def edit_list(items: Any, wanted: list[Any]) -> None:
    """Item by item, since each may have a comment."""
    steps = SequenceMatcher(a=list(map(str, items)), b=wanted, autojunk=False).get_opcodes()
    for verb, start, end, new_start, new_end in reversed(steps):
        if verb == "equal":
            continue
        new = wanted[new_start:new_end]
        for index in reversed(range(start + len(new), end)):
            del items[index]
        for index, item in enumerate(new, start):
            if index < end:
                items[index] = item
            else:
                items.insert(index, item)
