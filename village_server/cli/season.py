"""`village season record`."""

import asyncio
from collections import Counter
from pathlib import Path

import click

from village_server.clock import ScriptedClock
from village_server.config import Settings
from village_server.errors import VillageError
from village_server.story.model.refusals import RefusedError
from village_server.story.recorded import CONVERSATIONS, DAYS
from village_server.story.shelf import Shelf
from village_server.world.telling.muse import Muse
from village_server.world.telling.ollama import Ollama
from village_server.world.telling.season import FIRST_MIDNIGHT, lines_for, tell_days
from village_server.world.telling.storyteller import Storyteller


async def _write(
    teller: Storyteller, clock: ScriptedClock, days: int, seed: int, folder: Path
) -> Counter[str]:
    authors: Counter[str] = Counter()
    async for day in tell_days(teller, clock, days, seed):
        for name, lines in lines_for(day).items():
            with (folder / name).open("a", encoding="utf-8") as file:
                file.write(lines)
        authors.update(conversation.by for conversation in day.conversations)
    return authors


def record_season(days: int, seed: int, folder: Path, settings: Settings) -> None:
    """It reads the owner's souls, and changes nothing in the data folder."""
    if folder.is_file() or any((folder / name).exists() for name in (CONVERSATIONS, DAYS)):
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
        authors = asyncio.run(_write(teller, clock, days, seed, folder))
    except OSError as error:
        raise VillageError(f"{folder} cannot be written: {error.strerror}.") from None
    by_model = f", {authors['model']} of them by {settings.model}" if muse else ""
    click.echo(f"Wrote {authors.total()} conversations to {folder}{by_model}.")
    if muse and (failure := muse.health().usage.last_failure):
        click.echo(f"Scripted lines stood in for the rest. The last reason: {failure.reason}")
