"""Who each resident is. An owner's copy in the data folder takes the place of ours."""

import re
from collections import Counter
from collections.abc import MutableMapping
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    BeforeValidator,
    ConfigDict,
    Field,
    StringConstraints,
    ValidationInfo,
    model_validator,
)

from village_server import files
from village_server.errors import VillageError
from village_server.model import Model
from village_server.story.content.reading import read_as
from village_server.story.terms import SPEAKERS, Speaker


def _not_empty(text: str) -> str:
    if not text:
        raise ValueError("it needs some words")
    return text


def _on_one_line(text: str) -> str:
    return _not_empty(" ".join(re.sub(r"[\x00-\x1f\x7f]", " ", text).split()))


def _words(most: int) -> Any:
    return StringConstraints(strip_whitespace=True, min_length=1, max_length=most)


def _as_an_aim(goal: str) -> str:
    goal = re.sub(r"(?i)^((i )?(wants?|would like|hopes?) )?to ", "", goal).rstrip(".! ")
    return _not_empty(goal[:1].lower() + goal[1:])


def _any_case(word: Any) -> Any:
    if not isinstance(word, str):
        return word
    word = word.strip().casefold()
    return "chick" if word in ("chicks", "the chicks") else word


OneLine, AnyCase = AfterValidator(_on_one_line), BeforeValidator(_any_case)
EachOnce = AfterValidator(lambda names: list(dict.fromkeys(names)))
Residents = Annotated[list[Annotated[Speaker, AnyCase]], EachOnce, Field(default_factory=list)]


class Soul(Model):
    """One resident's character. An owner's file needs only the keys that it changes."""

    model_config = ConfigDict(json_schema_extra=lambda schema: schema.pop("required"))

    pronoun: Annotated[Literal["he", "she", "they"], AnyCase]
    voice: Annotated[str, _words(300), OneLine] = Field(description="How they talk.")
    quirks: list[Annotated[str, _words(100), OneLine]] = Field(max_length=8)
    goal: Annotated[str, _words(60), OneLine, AfterValidator(_as_an_aim)] = Field(
        description='It follows "I want to".'
    )
    secret: Annotated[str, _words(300), OneLine] = Field(description="Only the owner reads it.")
    catchphrases: list[Annotated[str, _words(40), OneLine]] = Field(default=[], max_length=8)
    fond_of: Residents
    wary_of: Residents

    @model_validator(mode="before")
    @classmethod
    def _over_the_original(cls, table: Any, info: ValidationInfo) -> Any:
        if not isinstance(table, dict):
            return table
        keys = [key.casefold() for key in table]
        if twice := [key for key, count in Counter(keys).items() if count > 1]:
            raise ValueError(f"{twice[0]} is given twice")
        return dict(info.context or {}) | dict(zip(keys, table.values(), strict=True))


@cache
def original(speaker: Speaker) -> Soul:
    return read_as(Soul, files.SOULS / f"{speaker}.toml")


def file_of(folder: Path, speaker: Speaker) -> Path:
    """The one that is read, however its name is spelt, or else where a new one goes."""
    found = (path for path in _files_in(folder) if _any_case(path.stem) == speaker)
    return next(found, folder / f"{speaker}.toml")


def _files_in(folder: Path) -> list[Path]:
    """An editor's backups are passed over."""
    found = sorted(folder.glob("[!.]*.[tT][oO][mM][lL]*"))
    return [path for path in found if path.suffix.casefold() in (".toml", ".txt")]


def read_edits(folder: Path, last_good: MutableMapping[str, Soul]) -> list[str]:
    """Bring `last_good` into line with the owner's files, and give the faults in them."""
    faults, seen = [], set()
    for path in _files_in(folder):
        speaker = _any_case(path.stem)
        try:
            if path.suffix.casefold() == ".txt":
                raise VillageError(f"{path} is not read. Rename it to {path.stem}.")
            if speaker not in SPEAKERS:
                raise VillageError(f"{path} is nobody's soul. There are: {', '.join(SPEAKERS)}.")
            if speaker in seen:
                raise VillageError(f"{path} is a second soul for {speaker}. Remove one.")
            seen.add(speaker)
            soul = read_as(Soul, path, context=original(speaker))
            if last_good.get(speaker) != soul:
                last_good[speaker] = soul
        except VillageError as error:
            faults.append(str(error))
    for speaker in last_good.keys() - seen:
        del last_good[speaker]
    return faults
