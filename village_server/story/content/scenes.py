"""A scene: a few scripted lines, and what is remembered of them."""

import re
from typing import Annotated, Any, Self, cast

from pydantic import AfterValidator, BeforeValidator, Field, WithJsonSchema, model_validator

from village_server.model import Model
from village_server.story.terms import SPEAKERS, Face, Flavour, Speaker
from village_server.story.wording import SLOT

LONGEST_LINE = 120
_SCRIPTED = rf"^({'|'.join(SPEAKERS)})(?: \((happy|sad)\))?: (.{{1,{LONGEST_LINE}}})$"


class Line(Model):
    speaker: Speaker
    text: str
    face: Face = "neutral"


def _scripted(text: Any) -> dict[str, str]:
    found = re.match(_SCRIPTED, text) if isinstance(text, str) else None
    if found is None:
        raise ValueError(f'write "speaker: words", in at most {LONGEST_LINE} characters')
    return {"speaker": found[1], "face": found[2] or "neutral", "text": found[3]}


def _about_residents(clause: str) -> str:
    for slot in SLOT.finditer(clause):
        if slot["name"] not in SPEAKERS:
            raise ValueError(f"{slot[0]} is no resident")
    return clause


def speakers_of(lines: list[Line]) -> tuple[Speaker, ...]:
    return tuple(dict.fromkeys(line.speaker for line in lines))


def named_in(clause: str) -> tuple[Speaker, ...]:
    return tuple(dict.fromkeys(cast(Speaker, slot["name"]) for slot in SLOT.finditer(clause)))


ScriptedLine = Annotated[
    Line, BeforeValidator(_scripted), WithJsonSchema({"type": "string", "pattern": _SCRIPTED})
]
Lines = Annotated[list[ScriptedLine], Field(min_length=2, max_length=10)]
Clause = Annotated[str, Field(min_length=1, max_length=110), AfterValidator(_about_residents)]


class Scene(Model):
    flavour: Flavour
    memory: Clause
    lines: Lines

    @property
    def speakers(self) -> tuple[Speaker, ...]:
        return speakers_of(self.lines)

    @model_validator(mode="after")
    def _has_two_or_three(self) -> Self:
        if len(self.speakers) not in (2, 3):
            raise ValueError("a scene has two or three speakers")
        return self
