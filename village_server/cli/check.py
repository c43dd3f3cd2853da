"""`village check`: reads everything once, changes nothing, and gives a remedy for each fault."""

import asyncio
import os
import socket
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from village_server import files
from village_server.config import Settings, load_settings
from village_server.errors import VillageError
from village_server.sources.configured import configured_sources, try_source
from village_server.store.database import check_database
from village_server.story.content.library import the_library
from village_server.story.content.souls import Soul, read_edits
from village_server.story.lines import read_lines
from village_server.story.model.refusals import RefusedError
from village_server.vocabulary import EVERYWHERE
from village_server.world.telling.ollama import Ollama
from village_server.world.tuning.tuner import check_demo

Finding = tuple[bool, str]


def run_checks(flags: dict[str, Any]) -> Iterator[Finding]:
    try:
        settings = load_settings(**flags)
        check_demo(settings)
    except VillageError as error:
        yield False, f"Config: {error}"
        return
    yield True, "Config"
    yield _address(settings.host)
    yield _data_folder(settings.data)
    yield from _souls(settings.souls)
    if settings.ollama:
        yield _model(Ollama(settings.ollama, settings.model))
    yield from _pushes(settings)
    yield from _disks(settings.disks or [])
    sources = configured_sources(settings)
    if not sources:
        yield True, "No Docker host is configured. Add one in Settings, or with --docker."
    for source in sources:
        ok, says = try_source(source)
        yield ok, f"Source {source.name}: {says}"


def _address(host: str) -> Finding:
    try:
        with socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET) as probe:
            probe.bind(("" if host == EVERYWHERE else host, 0))
    except (OSError, TypeError):
        return False, f"Address: {host} is not this machine's. Try 127.0.0.1, or * for all."
    return True, f"Address: {host}"


def _data_folder(folder: Path) -> Finding:
    nearest = next(path for path in (folder, *folder.absolute().parents) if os.path.exists(path))
    if not (nearest.is_dir() and os.access(nearest, os.W_OK | os.X_OK)):
        return False, f"Data folder: {nearest} must be a folder that user {os.getuid()} can write."
    try:
        check_database(folder)
    except VillageError as error:
        return False, f"Data folder: {error}"
    return True, f"Data folder: {folder}"


def _pushes(settings: Settings) -> Iterator[Finding]:
    """Nothing is sent. The page's Send test does that."""
    if settings.ntfy is None and settings.ntfy_token is not None:
        yield False, "Pushes: there is an ntfy_token, and no ntfy address to use it with."
    elif settings.ntfy is not None:
        links = "with links" if settings.public_url else "with no links until public_url is set"
        yield True, f"Pushes: by ntfy, {links}. Try Send test on the Needs you page."


def _disks(folders: list[Path]) -> Iterator[Finding]:
    for folder in folders:
        if not os.path.isdir(folder):
            yield False, f"Disks: there is no folder {folder}, so its space is not watched."


def _souls(folder: Path) -> Iterator[Finding]:
    try:
        speakers = [read_lines(path) for path in sorted(files.LINES.glob("*.toml"))]
        count = len(list(the_library().lines()))
    except VillageError as error:
        yield False, f"Souls: {error}"
        return
    count += sum(len(lines) for speaker in speakers for lines in speaker.root.values())
    edited: dict[str, Soul] = {}
    faults = read_edits(folder, edited)
    yield from ((False, f"Souls: {fault}") for fault in faults)
    if not faults:
        yours = f"; your own for {', '.join(edited)}" if edited else ""
        yield True, f"Souls: {count} lines in {len(speakers)} voices{yours}"


def _model(ollama: Ollama) -> Finding:
    try:
        asyncio.run(ollama.find_model())
    except RefusedError as error:
        return False, f"Model: {error.reason}"
    return True, f"Model: {ollama.model} is installed. Settings can try it with a dream."
