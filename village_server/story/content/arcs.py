"""An arc of the soap opera. Reading one proves that nobody in it speaks out of turn."""

from itertools import pairwise
from typing import Literal, Self, get_args

from pydantic import Field, model_validator

from village_server.model import Model
from village_server.story.content.scenes import Clause, Scene
from village_server.story.terms import CHICKS, NEST, BenchStep, Phrase, Speaker, TimeOfDay, Venue


class Secret(Model):
    text: str
    known_by: list[Speaker] = Field(min_length=1)
    words: list[str] = Field(min_length=1, description="A line with any of these speaks of it.")

    def is_in(self, text: str) -> bool:
        return any(words.casefold() in text.casefold() for words in self.words)


class ArcRumour(Model):
    about: list[Speaker]
    versions: list[Clause] = Field(min_length=2)


class Version(Scene):
    gist: str = Field(description="What a model is asked to word.")


class Needs(Model):
    who: Speaker
    towards: Speaker
    feeling: Literal["fondness", "trust"]
    at_least: float


class Beat(Version):
    id: str
    day: int = Field(ge=1)
    time: TimeOfDay | None = None
    place: Venue
    step: BenchStep | None = None
    secrets: dict[str, Speaker] = Field(default_factory=dict)
    starts: str | None = None
    waits_for: Phrase | None = None
    instead: Version | None = None
    needs: Needs | None = None
    bond: dict[Speaker, str] = Field(default_factory=dict)
    dearness: float = Field(default=5, ge=0, le=10)

    @property
    def versions(self) -> list[Version]:
        return [self, self.instead] if self.instead else [self]

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        if (self.waits_for is None) != (self.instead is None):
            raise ValueError("give both waits_for and instead, or neither")
        if any(set(version.speakers) != set(self.speakers) for version in self.versions):
            raise ValueError("instead must have the same speakers")
        if CHICKS in self.speakers and self.place != NEST:
            raise ValueError(f"the chicks speak only at the {NEST}")
        if self.bond and len(self.bond.keys() & set(self.speakers)) != 2:
            raise ValueError("a bond is between two of the speakers")
        if self.step and (self.place != "bench" or len(self.speakers) != 2):
            raise ValueError("a bench step is for two, at the bench")
        return self


class Arc(Model):
    """One story, told over days."""

    title: str
    secrets: dict[str, Secret] = Field(default_factory=dict)
    rumours: dict[str, ArcRumour] = Field(default_factory=dict)
    beats: list[Beat] = Field(min_length=6)
    endings: list[Beat] = Field(min_length=2)

    @model_validator(mode="after")
    def _is_in_order(self) -> Self:
        every = [*self.beats, *self.endings]
        if len({beat.id for beat in every}) < len(every):
            raise ValueError("two beats have one id")
        if any(before.day > after.day for before, after in pairwise(self.beats)):
            raise ValueError("the beats must be in order of day")
        steps = [beat for beat in self.beats if beat.step]
        is_one_pair = len({frozenset(beat.speakers) for beat in steps}) == 1
        if tuple(beat.step for beat in steps) != get_args(BenchStep) or not is_one_pair:
            raise ValueError("there must be a recap, a tension and a reveal, for the same two")
        if [beat for beat in every if beat.needs] != self.endings[:-1]:
            raise ValueError("every ending but the last has needs, and no other beat")
        for beat in every:
            if beat.starts not in (None, *self.rumours):
                raise ValueError(f"{beat.id} starts a rumour that is not listed")
        return self

    @model_validator(mode="after")
    def _keeps_its_secrets(self) -> Self:
        knowers = {id: set(secret.known_by) for id, secret in self.secrets.items()}
        for beat in [*self.beats, *self.endings]:
            for id, teller in beat.secrets.items():
                if teller not in knowers.get(id, set()) & set(beat.speakers):
                    raise ValueError(f"in {beat.id}, {teller} cannot bring up the secret {id}")
            for id, secret in self.secrets.items():
                _check_telling(beat, id, secret, knowers[id])
            if beat not in self.endings:
                for id in beat.secrets:
                    knowers[id].update(beat.speakers)
        return self


def _check_telling(beat: Beat, id: str, secret: Secret, knowers: set[Speaker]) -> None:
    for version in beat.versions:
        tellers = [line.speaker for line in version.lines if secret.is_in(line.text)]
        if (tellers or secret.is_in(version.memory)) and id not in beat.secrets:
            raise ValueError(f"{beat.id} speaks of the secret {id}, and must list it")
        if tellers and tellers[0] not in knowers:
            raise ValueError(f"in {beat.id}, {tellers[0]} does not yet know the secret {id}")
