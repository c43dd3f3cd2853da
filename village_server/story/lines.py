"""Line files: what each speaker can say, by occasion, and the dealing of those lines.

A file is TOML. Each key is an occasion and holds a list of lines. A line is a string, or a table
with `text` and `when`, a set of facts that must all hold.
"""

import random
from collections import Counter
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Annotated

from pydantic import Field, RootModel

from village_server import files
from village_server.errors import VillageError
from village_server.model import Model
from village_server.story.content.reading import read_as

Text = Annotated[str, Field(min_length=1, max_length=120)]
Occasion = Annotated[str, Field(pattern="^[a-z][a-z_]*$")]


class ConditionalLine(Model):
    text: Text
    when: dict[str, str]


class LineFile(RootModel[dict[Occasion, list[Text | ConditionalLine]]]):
    """One speaker's lines, by occasion."""

    def suited(self, occasion: str, facts: Mapping[str, str]) -> list[str]:
        """The lines whose conditions hold."""
        return [
            line if isinstance(line, str) else line.text
            for line in self.root.get(occasion, [])
            if isinstance(line, str) or line.when.items() <= facts.items()
        ]


def read_lines(path: Path) -> LineFile:
    lines = read_as(LineFile, path)
    for occasion in lines.root:
        if not lines.suited(occasion, {}):
            raise VillageError(f"{path}: {occasion} needs a line with no condition.")
    return lines


@cache
def lines_of(speaker: str) -> LineFile:
    return read_lines(files.LINES / f"{speaker}.toml")


class Dealer:
    """Deals the least used line, so that none comes round again until the others have."""

    def __init__(self, rng: random.Random) -> None:
        self._rng = rng
        self._uses: Counter[str] = Counter()
        self._last: dict[tuple[str, str], str] = {}

    def deal(self, speaker: str, occasion: str, facts: Mapping[str, str]) -> str:
        lines = lines_of(speaker).suited(occasion, facts)
        lines = [line for line in lines if line != self._last.get((speaker, occasion))] or lines
        fewest = min(self._uses[line] for line in lines)
        line = self._rng.choice([line for line in lines if self._uses[line] == fewest])
        self._last[speaker, occasion] = line
        # Level with the rest, or a line for the small hours would be said all night to catch up.
        self._uses[line] = max(fewest + 1, *(self._uses[other] for other in lines))
        return line
