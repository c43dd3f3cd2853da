"""Which resident takes a job, and where."""

import re
from collections.abc import Mapping
from functools import cache, cached_property, lru_cache
from pathlib import Path

from village_server import limits
from village_server.catalogue import catalogue
from village_server.files import read_toml
from village_server.model import Model
from village_server.vocabulary import Resident, SourceKind
from village_server.words import words_of

ANY_OTHER_SITE = "town_hall"


class Part(Model):
    resident: Resident | None = None
    site: str
    words: list[str]

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        """Matches any of its words. One that ends in "*" is a stem."""
        return re.compile("|".join(re.escape(own).replace(r"\*", ".*") for own in self.words))


class Casting(Model):
    part: list[Part]
    workplaces: dict[Resident, str]


@cache
def casting() -> Casting:
    return Casting.model_validate(read_toml(Path(__file__).with_suffix(".toml")))


@cache
def keepers() -> dict[str, Resident]:
    """Who answers for each site."""
    return {site: resident for resident, site in reversed(casting().workplaces.items())}


@lru_cache(maxsize=limits.JOBS)
def _by_name(name: str) -> tuple[Resident | None, str]:
    """By a telling word, or else by the family of an app that the name mentions."""
    words = words_of(name)
    for part in casting().part:
        if any(map(part.pattern.fullmatch, words)):
            return part.resident, part.site
    family = catalogue().app_in(name)
    if family is None or family == ANY_OTHER_SITE:
        return None, ANY_OTHER_SITE
    return keepers().get(family), family


def cast(
    name: str, source: SourceKind, chosen: Mapping[str, Resident | None]
) -> tuple[Resident | None, str]:
    """A job's resident, or None for a worker robot, and the site where it is done."""
    resident, site = _by_name(name)
    resident = chosen.get(name.casefold(), None if source == "otlp" else resident)
    return resident, (casting().workplaces[resident] if resident else site)
