"""Everything that is scripted, read once."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from pydantic import Field, RootModel

from village_server import files
from village_server.model import Model
from village_server.story.content.arcs import Arc, Secret
from village_server.story.content.reading import read_as
from village_server.story.content.scenes import Lines, Scene
from village_server.story.lines import LineFile, Text, read_lines
from village_server.story.terms import SPEAKERS, Phrase, Speaker, TimeOfDay, Venue, Warmth, Weather


class When(Model):
    time: TimeOfDay | None = None
    weather: Weather | None = None
    feeling: Warmth | None = None
    place: Venue | None = None


class Joke(Model):
    name: str
    again: list[Lines] = Field(min_length=1)


class Sketch(Scene):
    id: str
    when: When = When()
    joke: Joke | None = None


class SketchFile(Model):
    """Small talk for particular friends."""

    sketch: list[Sketch]


class News(Model):
    phrase: str
    teller: Speaker
    tells: list[Text] = Field(min_length=1)
    replies: dict[Speaker, list[Text]] = Field(min_length=1)
    closes: list[Text] = Field(min_length=1)


class NewsFile(RootModel[dict[Phrase, News]]):
    """What is said of each story phrase."""


class Oddments(Model):
    places: dict[Venue, str]
    dream_things: list[str]
    exaggerations: list[list[str]]
    embroidery: list[str]
    first_names: frozenset[str]


@dataclass(frozen=True)
class Library:
    moves: dict[Speaker, LineFile]
    sketches: dict[str, Sketch]
    news: dict[Phrase, News]
    arcs: dict[str, Arc]
    oddments: Oddments

    @cached_property
    def secrets(self) -> dict[str, Secret]:
        return {
            f"{name}/{id}": secret
            for name, arc in self.arcs.items()
            for id, secret in arc.secrets.items()
        }

    @cached_property
    def _casts(self) -> list[tuple[frozenset[Speaker], Sketch]]:
        return [(frozenset(sketch.speakers), sketch) for sketch in self.sketches.values()]

    def sketches_for(self, one: Speaker, other: Speaker) -> list[Sketch]:
        return [sketch for cast, sketch in self._casts if one in cast and other in cast]

    def lines(self) -> Iterator[str]:
        for moves in self.moves.values():
            for lines in moves.root.values():
                yield from (line if isinstance(line, str) else line.text for line in lines)
        for news in self.news.values():
            for told in (news.tells, news.closes, *news.replies.values()):
                yield from told
        for sketch in self.sketches.values():
            for exchange in (sketch.lines, *(sketch.joke.again if sketch.joke else ())):
                yield from (line.text for line in exchange)
        for arc in self.arcs.values():
            for beat in (*arc.beats, *arc.endings):
                yield from (line.text for version in beat.versions for line in version.lines)

    @cached_property
    def plain_words(self) -> frozenset[str]:
        """Words that are written here without a capital, and so are nobody's name."""
        return frozenset(re.findall(r"\b[a-z]+\b", " ".join(self.lines())))

    @cached_property
    def proper_words(self) -> frozenset[str]:
        """Those that are written here with one in mid-sentence, such as Fang and Easter."""
        found = re.findall(r"(?<=[a-z,] )[A-Z][a-z]+", "\n".join(self.lines()))
        return frozenset(word.lower() for word in found)


@cache
def the_library() -> Library:
    sketch_files = sorted((files.SOULS / "sketches").glob("*.toml"))
    return Library(
        moves={who: read_lines(files.SOULS / "talk" / f"{who}.toml") for who in SPEAKERS},
        sketches={s.id: s for path in sketch_files for s in read_as(SketchFile, path).sketch},
        news=read_as(NewsFile, files.SOULS / "news.toml").root,
        arcs={path.stem: read_as(Arc, path) for path in sorted(files.ARCS.glob("*.toml"))},
        oddments=read_as(Oddments, Path(__file__).with_name("oddments.toml")),
    )
