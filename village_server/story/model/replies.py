"""Checking a model's reply. One that fails any check is dropped whole."""

from typing import NamedTuple, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from village_server.story.content.library import Library, the_library
from village_server.story.content.scenes import Line
from village_server.story.feelings import Nudge
from village_server.story.model.checks import looks_like_code, strangers_in, tidied, words_in
from village_server.story.model.prompts import LINES_TO_WRITE, Prompt, label, turns
from village_server.story.model.refusals import RefusedError
from village_server.story.script import Script
from village_server.story.terms import SPEAKERS, Speaker

LINE, OUTLOOK, DREAM = (4, 160), (20, 500), (20, 300)  # Characters, at least and at most.
SHARED_WORDS = 4  # With its script, for a retold beat.

Reply = TypeVar("Reply", bound=BaseModel)


class Draft(NamedTuple):
    lines: list[Line]
    nudges: dict[Speaker, Nudge]


class NightDraft(NamedTuple):
    outlook: str
    dream: str


class _Strict(BaseModel):
    model_config = ConfigDict(strict=True, defer_build=True)


class _Nudge(_Strict):
    mood: int
    fondness: int
    trust: int


class _Lines(_Strict):
    lines: list[str]


class _Talk(_Lines):
    nudges: dict[str, _Nudge]


class _Night(_Strict):
    outlook: str
    dream: str


def _parsed(kind: type[Reply], text: str) -> Reply:
    try:
        return kind.model_validate_json(text)
    except ValidationError:
        raise RefusedError(
            "read_reply", "The reply was cut off, or not in the shape asked for."
        ) from None


def _checked(
    text: str,
    size: tuple[int, int],
    library: Library,
    prompt: Prompt,
    secrets: tuple[str, ...] = (),
) -> str:
    text, (least, most) = tidied(text), size
    if not least <= len(text) <= most:
        raise RefusedError("check_words", "A line was too long or too short.")
    if looks_like_code(text):
        raise RefusedError("check_words", "A line held a figure, or something like a link or code.")
    if strangers_in(text, library, words_in(prompt.user)):
        raise RefusedError("check_words", "A line named a stranger.")
    if any(secret.is_in(text) for id, secret in library.secrets.items() if id not in secrets):
        raise RefusedError("check_words", "A line gave away a secret.")
    return text


def _subject_words(lines: list[Line]) -> set[str]:
    words = words_in(" ".join(line.text for line in lines))
    return {word for word in words if len(word) > 4 and word not in SPEAKERS}


def read_conversation(script: Script, prompt: Prompt, text: str) -> Draft:
    reply, order = _parsed(_Talk, text), turns(script)
    is_in_turn = all(
        line.startswith(label(who)) for who, line in zip(order, reply.lines, strict=False)
    )
    if (
        len(reply.lines) != len(order)
        or not is_in_turn
        or reply.nudges.keys() != set(script.speakers)
    ):
        raise RefusedError("read_reply", "The reply had the wrong speakers, or number of lines.")
    library, lines = script.moment.library, script.lines[: script.kept]
    for who, line in zip(order, reply.lines, strict=True):
        words = _checked(line.removeprefix(label(who)), LINE, library, prompt, script.secrets)
        lines.append(Line(speaker=who, text=words))
    if len({line.text for line in lines}) < len(lines):
        raise RefusedError("check_words", "A line was said twice.")
    if script.arc and len(_subject_words(lines) & _subject_words(script.lines)) < SHARED_WORDS:
        raise RefusedError("check_words", "The reply strayed from the story.")
    return Draft(lines, {who: Nudge(**reply.nudges[who].model_dump()) for who in script.speakers})


def read_night(library: Library, prompt: Prompt, text: str) -> NightDraft:
    reply = _parsed(_Night, text)
    outlook = _checked(reply.outlook, OUTLOOK, library, prompt)
    return NightDraft(outlook, _checked(reply.dream, DREAM, library, prompt))


def read_audition(who: Speaker, prompt: Prompt, text: str) -> list[str]:
    lines = _parsed(_Lines, text).lines
    if len(lines) != LINES_TO_WRITE:
        raise RefusedError("read_reply", "The reply had the wrong number of lines.")
    return [_checked(line.removeprefix(label(who)), LINE, the_library(), prompt) for line in lines]
