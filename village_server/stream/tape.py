"""Tapes: the stream in one-minute chunks, each of which opens with a snapshot."""

import gzip
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Literal

from village_server.model import Model
from village_server.story.terms import Speaker
from village_server.stream.messages import Message

CHUNK_SECONDS = 60.0


class Drift(Model):
    between: tuple[Speaker, Speaker]
    is_closer: bool


class DayGuide(Model):
    begins: float  # The tape's time at its midnight,
    opens: float  # and where a visitor who asks for it is put.
    reveals: list[str]  # The arcs whose secret comes out.
    drifts: list[Drift]


class BenchScene(Model):
    """A step of a bench story, which is played out of its turn."""

    begins: float
    ends: float
    arc: str
    day: int


class SeasonGuide(Model):
    days: list[DayGuide]
    conversations: int
    by_model: int
    bench: list[BenchScene]


class TapeIndex(Model):
    """`index.json` of a tape. Chunk N is `N.bin`: a list of messages, a snapshot first."""

    version: Literal[2] = 2
    chunk_seconds: float
    chunks: int
    season: SeasonGuide | None


def write_packed(folder: Path, name: str, json: str) -> None:
    """Gzipped, since a file server may not compress. Some would unpack a `.gz` on the way."""
    (folder / f"{name}.bin").write_bytes(gzip.compress(json.encode(), 6, mtime=0))


def write_tape(
    chunks: Iterable[list[Message]],
    folder: Path,
    guide: Callable[[], SeasonGuide | None] = lambda: None,
) -> None:
    """`guide` is asked once every chunk has been played."""
    folder.mkdir(parents=True, exist_ok=True)
    written = 0
    for chunk in chunks:
        entries = ",\n".join(message.model_dump_json() for message in chunk)
        write_packed(folder, str(written), f"[{entries}]")
        written += 1
    index = TapeIndex(chunk_seconds=CHUNK_SECONDS, chunks=written, season=guide())
    (folder / "index.json").write_text(index.model_dump_json(), encoding="utf-8")
