"""All that the story keeps: tables of frozen values, which know what has not been saved yet."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any, Literal, TypeVar, cast

from pydantic import TypeAdapter

from village_server.model import Model
from village_server.story.content.scenes import Line, speakers_of
from village_server.story.content.souls import Soul
from village_server.story.shelf import Row
from village_server.story.terms import (
    SPEAKERS,
    Author,
    BenchStep,
    Flavour,
    Speaker,
    Topic,
    Venue,
)

Value = TypeVar("Value")


class Calendar(Model):
    """The story's own time, in hours. It stands still while the Village is not running."""

    origin: float  # The local time, in hours, at which it was zero: always a midnight.
    hour: float  # Up to which the story has been told.
    season: int = 1
    season_began: float
    talks: int = 0


class Mind(Model):
    cheer: float = 0.0
    is_nettled: bool = False  # A lack of cheer is then crossness, and otherwise gloom.
    moved_by: Speaker | None = None  # In their latest conversation since the night.
    outlook: str = ""
    outlook_from: tuple[str, ...] = ()  # The memories that it was written from.
    dream: str = ""  # Never among the memories, so that it is never retold as fact.
    night_by: Author = "template"


class Feeling(Model):
    fondness: float
    trust: float
    nature: float  # What both drift back to.
    is_bond: bool = False  # An arc has ended in it, and its opinion stands for the season.
    opinion: str = ""
    joke: str | None = None  # The sketch that it began in.
    met: float | None = None


class Memory(Model):
    id: str
    clause: str
    flavour: Flavour
    importance: int
    at: float
    recalled: float
    place: Venue
    witnesses: tuple[Speaker, ...]
    told_by: Speaker | None = None  # None for a witness.
    secrets: tuple[str, ...] = ()  # It is spoken of only among those who know all of these.


class Knowledge(Model):
    """That one resident has a secret or a rumour, and from whom."""

    told_by: Speaker | Literal["owner"] | None
    at: float
    clause: str = ""  # A rumour, as it reached them,
    hops: int = 0  # after so many tellings.


class Rumour(Model):
    about: tuple[Speaker, ...]
    versions: tuple[str, ...]  # A whisper has only its first.
    is_whisper: bool = False
    began: float
    told: float | None = None
    is_over: bool = False


class Conversation(Model):
    id: str
    number: int
    season: int
    day: int
    hour: float
    topic: Topic
    place: Venue
    by: Author
    lines: list[Line]
    arc: str | None = None
    step: BenchStep | None = None
    is_ending: bool = False

    @property
    def speakers(self) -> tuple[Speaker, ...]:
        return speakers_of(self.lines)


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


class Table(dict[str, Value]):
    def __init__(self, kind: type[Value]) -> None:
        self.adapter: TypeAdapter[Value] = _adapter(cast(Any, kind))
        self.unsaved: set[str] = set()

    def __setitem__(self, key: str, value: Value) -> None:
        super().__setitem__(key, value)
        self.unsaved.add(key)

    def __delitem__(self, key: str) -> None:
        super().__delitem__(key)
        self.unsaved.add(key)

    def change(self, key: str, **fields: Any) -> None:
        old: Any = self[key]
        self[key] = old.model_copy(update=fields)


class State:
    def __init__(self, rows: Iterable[Row]) -> None:
        self._tables: dict[str, Table[Any]] = {}
        self.calendars = self._table("calendar", Calendar)
        self.edited_souls = self._table("souls", Soul)  # The last good version of each.
        self.minds = self._table("minds", Mind)
        self.feelings = {who: self._table(f"feelings/{who}", Feeling) for who in SPEAKERS}
        self.memories = {who: self._table(f"memories/{who}", Memory) for who in SPEAKERS}
        self.knowledge = {who: self._table(f"knowledge/{who}", Knowledge) for who in SPEAKERS}
        self.rumours = self._table("rumours", Rumour)
        self.beats = self._table("beats", Conversation)  # This season's, by id.
        self.lately = self._table("lately", Conversation)
        self.said = self._table("said", float)  # When each line, sketch or phrase last was.
        for name, key, value in rows:
            if value is not None and (table := self._tables.get(name)) is not None:
                table.update({key: table.adapter.validate_json(value)})

    def _table(self, name: str, kind: type[Value]) -> Table[Value]:
        self._tables[name] = table = Table(kind)
        return table

    @property
    def calendar(self) -> Calendar:
        return self.calendars["now"]

    def knowers(self, item: str) -> list[Speaker]:
        return [who for who in SPEAKERS if item in self.knowledge[who]]

    def learn(self, who: Speaker, item: str, knowledge: Knowledge) -> None:
        if item not in self.knowledge[who]:
            self.knowledge[who][item] = knowledge

    def unlearn(self, item: str) -> None:
        for who in self.knowers(item):
            del self.knowledge[who][item]

    def take_unsaved(self) -> Iterator[Row]:
        for name, table in self._tables.items():
            keys, table.unsaved = table.unsaved, set()
            for key in keys:
                yield name, key, table.adapter.dump_json(table[key]) if key in table else None
