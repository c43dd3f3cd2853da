"""What monitors have learned, kept across restarts. A new field needs a default."""

import sqlite3
from functools import cached_property
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter

Learned = TypeVar("Learned")


class Memory(Generic[Learned]):
    """One dataclass for each item of one kind."""

    def __init__(self, database: sqlite3.Connection, name: str, shape: type[Learned]) -> None:
        self._database, self._prefix, self._shape = database, f"{name}:", shape
        rows = database.execute(
            "SELECT subject, memory FROM monitor_memory WHERE subject GLOB ?", (f"{name}:*",)
        )
        self.items: dict[str, Learned] = {
            subject.removeprefix(self._prefix): self._adapter.validate_json(saved)
            for subject, saved in rows
        }
        self.unsaved: set[str] = set()

    @cached_property
    def _adapter(self) -> TypeAdapter[Learned]:
        return TypeAdapter(self._shape)

    def edit(self, id: str) -> Learned:
        self.unsaved.add(id)
        if id not in self.items:
            self.items[id] = self._shape()
        return self.items[id]

    def forget(self, id: str) -> None:
        if self.items.pop(id, None) is not None:
            self.unsaved.add(id)

    def save(self) -> None:
        for id in self.unsaved:
            subject = self._prefix + id
            if id not in self.items:
                self._database.execute("DELETE FROM monitor_memory WHERE subject = ?", (subject,))
                continue
            self._database.execute(
                "INSERT INTO monitor_memory VALUES (?, ?) ON CONFLICT (subject) "
                "DO UPDATE SET memory = excluded.memory WHERE memory != excluded.memory",
                (subject, self._adapter.dump_json(self.items[id]).decode()),
            )


class Memories:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        self._all: list[Memory[Any]] = []

    def of(self, name: str, shape: type[Learned]) -> Memory[Learned]:
        memory = Memory(self._database, name, shape)
        self._all.append(memory)
        return memory

    def save(self) -> None:
        for memory in self._all:
            memory.save()

    def mark_saved(self) -> None:
        """Only once the transaction has committed."""
        for memory in self._all:
            memory.unsaved.clear()
