"""Tapes: the stream in one-minute chunks, each of which opens with a snapshot."""

from collections.abc import Iterable
from pathlib import Path

from village_server.stream.messages import Message, TapeIndex

CHUNK_SECONDS = 60.0


def write_tape(chunks: Iterable[list[Message]], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    written = 0
    for chunk in chunks:
        entries = ",\n".join(message.model_dump_json() for message in chunk)
        (folder / f"{written}.json").write_text(f"[{entries}]", encoding="utf-8")
        written += 1
    index = TapeIndex(chunk_seconds=CHUNK_SECONDS, chunks=written)
    (folder / "index.json").write_text(index.model_dump_json(), encoding="utf-8")
