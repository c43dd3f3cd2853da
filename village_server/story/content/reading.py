"""Reading a TOML file as a model, with the line and the reason for any fault."""

import math
import re
from itertools import pairwise
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from village_server import files
from village_server.errors import VillageError, explain

Content = TypeVar("Content", bound=BaseModel)
MOST_SOUGHT = 20  # Each fault takes a search of the whole text.


def read_as(kind: type[Content], path: Path, context: Any = None) -> Content:
    try:
        return kind.model_validate(files.read_toml(path), context=context)
    except ValidationError as error:
        text = files.read_text(path)
        # A misspelt key is both missing and unknown, and only the unknown one has a line.
        lines = [_line_of(problem["loc"], text) for problem in error.errors()[:MOST_SOUGHT]]
        first = min(range(len(lines)), key=lambda index: lines[index] or math.inf)
        where = f"{path}, line {lines[first]}" if lines[first] else path
        raise VillageError(f"{where}: {explain(error, only=first)}.") from None


def _line_of(steps: tuple[int | str, ...], text: str) -> int | None:
    """Follow keys and tables down the text, as far as they can be found."""
    found = None
    for step, following in pairwise([*steps, None]):
        if not isinstance(step, str):
            continue
        key = re.compile(rf"""(?im)^[ \t]*(\[+(\w+\.)*)?["']?{re.escape(step)}["']?[ \t]*[=\].]""")
        matches = list(key.finditer(text, found or 0))
        if matches and matches[0][1] == "[[" and isinstance(following, int):
            matches = [match for match in matches if match[0].endswith("]")][following:]
        found = matches[0].start() if matches else found
    return None if found is None else text.count("\n", 0, found) + 1
