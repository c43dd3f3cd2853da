"""What the soul editor may ask about one resident. Only saving and restoring change anything."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from village_server.clock import Now
from village_server.errors import ConflictError, NotFoundError, VillageError
from village_server.model import Model
from village_server.story.audition import Sample, scripted_samples
from village_server.story.content.souls import Soul, original
from village_server.story.model.prompts import for_audition
from village_server.story.model.replies import read_audition
from village_server.story.moment import soul_of
from village_server.story.terms import Speaker
from village_server.world.telling.muse import Request
from village_server.world.telling.soul_file import SoulFile
from village_server.world.telling.storyteller import Storyteller

LONGEST_AUDITION = 150.0  # Seconds, with the wait for a request that is ahead of it.


class SoulSheet(Model):
    soul: Soul  # As it is in use.
    version: str
    file: str | None  # The owner's, if there is one,
    fault: str | None  # and why it cannot be used.
    has_model: bool


class Flaw(Model):
    field: str
    item: int | None  # Of a list.
    cause: str


class SoulCheck(Model):
    flaws: list[Flaw]
    samples: list[Sample]  # Empty while there are flaws.


class Audition(Model):
    lines: list[str]


class Tailor:
    def __init__(self, teller: Storyteller, who: Speaker, now: Now) -> None:
        self._teller, self._who, self._now = teller, who, now

    def sheet(self) -> SoulSheet:
        file = self._file()
        with self._teller.story(self._now) as story:
            story.read_souls()
            return SoulSheet(
                soul=soul_of(story.state, self._who),
                version=file.version,
                file=str(file.path.absolute()) if file.path.exists() else None,
                fault=file.fault,
                has_model=self._teller.muse is not None,
            )

    def check(self, fields: Mapping[str, Any]) -> SoulCheck:
        try:
            soul = Soul.model_validate(fields, context=original(self._who))
        except ValidationError as error:
            return SoulCheck(flaws=[_flaw(problem) for problem in error.errors()], samples=[])
        return SoulCheck(flaws=[], samples=scripted_samples(self._who, soul))

    async def audition(self, fields: Mapping[str, Any]) -> Audition:
        """It counts among the day's calls."""
        muse, prompt = self._teller.muse, for_audition(self._who, self._soul(fields))
        if muse is None:
            raise ConflictError("No model is configured. Choose one in Settings.")
        request = Request(prompt, partial(read_audition, self._who, prompt), is_a_check=True)
        muse.dream(request)
        try:
            with suppress(TimeoutError):
                await asyncio.wait_for(request.ended.wait(), LONGEST_AUDITION)
        finally:
            request.withdraw()
        if request.reply is None:
            raise VillageError(request.refusal or "The model did not answer in time.")
        return Audition(lines=request.reply)

    def save(self, fields: Mapping[str, Any], version: str) -> None:
        self._file().save(self._soul(fields), version)

    def restore(self, version: str) -> None:
        self._file().restore(version)

    def _soul(self, fields: Mapping[str, Any]) -> Soul:
        if flaws := self.check(fields).flaws:
            raise VillageError(f"{flaws[0].field}: {flaws[0].cause}.")
        return Soul.model_validate(fields, context=original(self._who))

    def _file(self) -> SoulFile:
        if self._teller.souls is None:
            raise NotFoundError("This village has no folder for souls.")
        return SoulFile(self._teller.souls, self._who)


def _flaw(problem: ErrorDetails) -> Flaw:
    field, item = (*problem["loc"], None, None)[:2]
    most = problem.get("ctx", {}).get("max_length")
    cause = problem["msg"].removeprefix("Value error, ")
    if problem["type"] == "string_too_short":
        cause = "it cannot be left empty"
    elif problem["type"] == "string_too_long":
        cause = f"{most} characters fit, and this has {len(problem['input'].strip())}"
    elif problem["type"] == "too_long":
        cause = f"there is room for {most}, and these are {len(problem['input'])}"
    return Flaw(
        field=str(field or "soul"), item=item if isinstance(item, int) else None, cause=cause
    )
