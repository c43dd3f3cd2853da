"""What a container's image and name say about its family."""

from collections.abc import Container as Lookup
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

from village_server.files import read_toml
from village_server.vocabulary import Building, ServiceRole
from village_server.words import words_of

Kind = Literal["images", "supporting", "web_servers"]
LONGEST_ENTRY = 4  # In words.


class Entry(NamedTuple):
    family: Building
    kind: Kind


class Guess(NamedTuple):
    family: Building | None
    role: ServiceRole


def image_path(image: str) -> list[str]:
    """`host:5000/team/app:tag@sha256:…` gives `team` and `app`. An image id gives nothing."""
    if image.startswith("sha256:"):
        return []
    *folders, last = image.casefold().partition("@")[0].split("/")
    if folders and ("." in folders[0] or ":" in folders[0]):
        del folders[0]
    return [*folders, last.partition(":")[0]]


class Catalogue:
    def __init__(self, path: Path) -> None:
        data = read_toml(path)
        kinds: tuple[Kind, ...] = ("images", "supporting", "web_servers")
        self.entries: dict[str, Entry] = {}
        for kind in kinds:
            for family, names in data[kind].items():
                self.entries |= dict.fromkeys(names, Entry(family, kind))
        self._phrases = {
            " ".join(words_of(name)): entry
            for name, entry in self.entries.items()
            if "/" not in name
        }
        self._words = {word: family for family, words in data["words"].items() for word in words}
        self._supporting = frozenset(data["names"]["supporting"])
        self._ambiguous = frozenset(data["names"]["ambiguous"])
        self._fronts = frozenset(data["names"]["fronts"])
        self._weak_prefixes = frozenset(data["names"]["weak_prefixes"])

    def guess(self, image: str, name: str, project: str | None) -> Guess:
        """Judge by the image first, then by the apps and plain words in the names."""
        path = image_path(image)
        words, project_words = words_of(name), words_of(project or "")
        # Compose puts the project first in a name, and only the rest speaks of this container.
        own = words[len(project_words) :] if words[: len(project_words)] == project_words else words
        named = self._phrase_in(own, self._ambiguous)
        entry = self._by_image(path) or named
        if entry is None:
            family = self._word_in(own) or self._word_in(words_of(path[-1]) if path else ())
            if self._supporting.intersection(own):
                return Guess(family, "support")
            stack = self._phrase_in(project_words, self._ambiguous)
            is_app = stack is not None and stack.kind == "images"
            return Guess(family or (stack.family if stack and is_app else None), "app")
        if entry.kind == "images":
            return Guess(entry.family, "app")
        # `immich_postgres` and `nextcloud-web` serve an app, whatever their images are.
        app = self._phrase_in(words, self._ambiguous, only="images")
        if entry.kind == "supporting" or (app and app.family != "hotel"):
            return Guess(app.family if app else entry.family, "support")
        if project and all(word in self._fronts or word.isdigit() for word in own):
            return Guess(entry.family, "front")
        purpose = self._word_in(own, only=("hotel", "town_hall"))
        return Guess(purpose or entry.family, "app")

    def app_in(self, name: str) -> Building | None:
        """The family of the app that a name mentions, if it mentions one."""
        entry = self._phrase_in(words_of(name), self._ambiguous, only="images")
        return entry.family if entry else None

    def prefix(self, name: str) -> str:
        """The start of a name that its stack would share, where there is no Compose project."""
        words = words_of(name)
        strong = next((i for i, word in enumerate(words) if word not in self._weak_prefixes), None)
        return name if strong is None else "-".join(words[: strong + 1])

    def _by_image(self, path: list[str]) -> Entry | None:
        if not path:
            return None
        *folders, last = path
        exact = ["/".join(path[-2:]), last, *(f"{folder}/*" for folder in reversed(folders))]
        found = next((self.entries[name] for name in exact if name in self.entries), None)
        # `immich-app/postgres` is a database; `nextcloud/aio-apache` is part of Nextcloud.
        by_folder = (self._phrase_in(words_of(f), self._ambiguous, "images") for f in folders)
        return found or self._phrase_in(words_of(last)) or next(filter(None, by_folder), None)

    def _phrase_in(
        self, words: tuple[str, ...], skip: Lookup[str] = (), only: Kind | None = None
    ) -> Entry | None:
        """The longest entry that the words spell out, and of those the first."""
        for length in range(min(len(words), LONGEST_ENTRY), 0, -1):
            for start in range(len(words) - length + 1):
                phrase = " ".join(words[start : start + length])
                entry = self._phrases.get(phrase)
                # An everyday word counts only when it is the whole name.
                doubtful = phrase in skip and sum(not word.isdigit() for word in words) > 1
                if entry and not doubtful and only in (None, entry.kind):
                    return entry
        return None

    def _word_in(
        self, words: tuple[str, ...], only: tuple[Building, ...] | None = None
    ) -> Building | None:
        # The last word says what a thing is: a "photo-backup" is a backup.
        families = (self._words[word] for word in reversed(words) if word in self._words)
        return next((family for family in families if only is None or family in only), None)


@cache
def catalogue() -> Catalogue:
    return Catalogue(Path(__file__).with_suffix(".toml"))
