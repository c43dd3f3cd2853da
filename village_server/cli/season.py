"""`village season record`."""

import asyncio
import json
from collections import Counter
from pathlib import Path
from typing import TextIO

import click

from village_server.clock import ScriptedClock
from village_server.config import Settings
from village_server.errors import VillageError
from village_server.story.model.refusals import RefusedError
from village_server.story.shelf import Shelf
from village_server.story.state import Conversation
from village_server.world.telling.muse import Muse
from village_server.world.telling.ollama import Ollama
from village_server.world.telling.season import FIRST_MIDNIGHT, tell_days
from village_server.world.telling.storyteller import Storyteller


def _entry(conversation: Conversation) -> str:
    entry = conversation.model_dump(include={"day", "topic", "by", "place", "arc"})
    entry["lines"] = [{"speaker": line.speaker, "text": line.text} for line in conversation.lines]
    return json.dumps(entry, ensure_ascii=False)


async def _write(
    teller: Storyteller, clock: ScriptedClock, days: int, seed: int, talk: TextIO, minds: TextIO
) -> Counter[str]:
    authors: Counter[str] = Counter()
    async for conversations, story in tell_days(teller, clock, days, seed):
        talk.writelines(f"{_entry(conversation)}\n" for conversation in conversations)
        residents = [resident.model_dump() for resident in story.residents]
        print(json.dumps({"day": story.day - 1, "residents": residents}), file=minds)
        authors.update(conversation.by for conversation in conversations)
    return authors


def record_season(days: int, seed: int, folder: Path, settings: Settings) -> None:
    """It reads the owner's souls, and changes nothing in the data folder."""
    if folder.is_file() or (folder / "conversations.jsonl").exists():
        raise VillageError(f"{folder} is a file, or holds a season already. Give a new folder.")
    clock, muse = ScriptedClock(FIRST_MIDNIGHT), None
    if settings.ollama:
        ollama = Ollama(settings.ollama, settings.model)
        try:
            asyncio.run(ollama.find_model())
        except RefusedError as error:
            raise VillageError(error.reason) from None
        muse = Muse(ollama.ask, settings.model, settings.model_calls, Shelf(), clock)
    teller = Storyteller(seed, clock.now(), souls=settings.souls, muse=muse)
    if faults := teller.for_owner(clock.now()).faults:
        raise VillageError(faults[0])
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with (
            (folder / "conversations.jsonl").open("w", encoding="utf-8") as talk,
            (folder / "days.jsonl").open("w", encoding="utf-8") as minds,
        ):
            authors = asyncio.run(_write(teller, clock, days, seed, talk, minds))
    except OSError as error:
        raise VillageError(f"{folder} cannot be written: {error.strerror}.") from None
    by_model = f", {authors['model']} of them by {settings.model}" if muse else ""
    click.echo(f"Wrote {authors.total()} conversations to {folder}{by_model}.")
    if muse and (failure := muse.health().usage.last_failure):
        click.echo(f"Scripted lines stood in for the rest. The last reason: {failure.reason}")
