"""A recorded season: the lines of its two files, and the story as it stood at any of its hours."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from village_server.model import Model
from village_server.story.content.library import the_library
from village_server.story.content.scenes import Line
from village_server.story.state import Conversation
from village_server.story.terms import (
    DAY,
    NIGHT_HOUR,
    Author,
    BenchStep,
    Face,
    Mood,
    Speaker,
    Topic,
    Venue,
)
from village_server.story.views import CHATS_SHOWN, AboutMe, ArcSoFar, Friendship, StorySoFar

CONVERSATIONS, DAYS = "conversations.jsonl", "days.jsonl"


class Said(Model):
    speaker: Speaker
    text: str


class Moved(Model):
    """How a conversation has left one of its speakers."""

    who: Speaker
    mood: Mood
    mood_after: Speaker | None
    friendships: list[Friendship]  # With the others in it.

    def onto(self, about: AboutMe) -> AboutMe:
        held = {each.other: each for each in (*about.friendships, *self.friendships)}
        dearest = sorted(held.values(), key=lambda each: -each.fondness)
        moved = {"mood": self.mood, "mood_after": self.mood_after, "friendships": dearest}
        return about.model_copy(update=moved)


class RecordedTalk(Model):
    day: int
    hour: float  # Of that day.
    topic: Topic
    by: Author
    place: Venue
    arc: str | None
    step: BenchStep | None
    is_ending: bool
    lines: list[Said]
    faces: list[Face]  # One for each line.
    after: list[Moved]

    @classmethod
    def of(cls, conversation: Conversation, residents: Iterable[AboutMe]) -> Self:
        """`residents` are its speakers, as it has left them."""
        lines = conversation.lines
        after = [
            Moved(
                **about.model_dump(include={"who", "mood", "mood_after"}),
                friendships=[
                    each for each in about.friendships if each.other in conversation.speakers
                ],
            )
            for about in residents
        ]
        return cls(
            **conversation.model_dump(include=cls.model_fields.keys() - {"hour", "lines"}),
            hour=conversation.hour % DAY,
            lines=[Said(speaker=line.speaker, text=line.text) for line in lines],
            faces=[line.face for line in lines],
            after=after,
        )

    def numbered(self, number: int) -> Conversation:
        return Conversation(
            **self.model_dump(exclude={"hour", "lines", "faces", "after"}),
            id=f"recorded/{number}",
            number=number,
            season=1,
            hour=(self.day - 1) * DAY + self.hour,
            lines=[
                Line(speaker=line.speaker, text=line.text, face=face)
                for line, face in zip(self.lines, self.faces, strict=True)
            ],
        )


class RecordedDay(Model):
    day: int
    waking: list[AboutMe]  # Once the night has been passed,
    residents: list[AboutMe]  # and at midnight.


@dataclass(frozen=True)
class Season:
    """Its hours are counted from the midnight at which its first day begins."""

    days: list[RecordedDay]
    conversations: list[Conversation]
    moves: list[list[Moved]]  # Of each conversation.

    @classmethod
    def read(cls, folder: Path) -> Self:
        days = map(RecordedDay.model_validate_json, (folder / DAYS).read_bytes().splitlines())
        lines = (folder / CONVERSATIONS).read_bytes().splitlines()
        talks = [RecordedTalk.model_validate_json(line) for line in lines]
        conversations = [talk.numbered(number) for number, talk in enumerate(talks, start=1)]
        return cls(list(days), conversations, [talk.after for talk in talks])

    def held_by(self, hour: float) -> list[Conversation]:
        return [each for each in self.conversations if each.hour <= hour]

    def residents_at(self, hour: float) -> list[AboutMe]:
        nights = min(max(0, int((hour - NIGHT_HOUR) // DAY)), len(self.days) - 1)
        residents = {about.who: about for about in self.days[nights].waking}
        for conversation, moves in zip(self.conversations, self.moves, strict=True):
            if nights * DAY + NIGHT_HOUR < conversation.hour <= hour:
                residents |= {moved.who: moved.onto(residents[moved.who]) for moved in moves}
        return list(residents.values())

    def so_far(self, hour: float, on_stage: Sequence[Conversation] = ()) -> StorySoFar:
        """What is `on_stage` heads the latest talk, whichever day it is from."""
        held = self.held_by(hour)
        arcs = []
        for name, arc in the_library().arcs.items():
            beats = [each for each in held if each.arc == name]
            is_over = any(beat.is_ending for beat in beats)
            arcs.append(ArcSoFar(id=name, title=arc.title, is_over=is_over, beats=beats))
        earlier = [each for each in held[-CHATS_SHOWN:] if each not in on_stage]
        return StorySoFar(
            season=1,
            day=min(int(hour // DAY) + 1, len(self.days)),
            residents=self.residents_at(hour),
            arcs=arcs,
            whispers=[],
            lately=list({each.id: each for each in (*earlier, *on_stage)}.values())[::-1],
        )

    def bench_stories(self) -> list[list[Conversation]]:
        """Each arc's recap, tension and reveal, in the order in which the reveals come."""
        steps = [each for each in self.conversations if each.step]
        reveals = (each for each in steps if each.step == "reveal")
        return [[each for each in steps if each.arc == reveal.arc] for reveal in reveals]
