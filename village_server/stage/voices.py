"""Speech: the plain fact, then a remark in character, with a face to match."""

import random

from village_server.clock import Now
from village_server.stage.book import Book
from village_server.stage.cast import the_cast
from village_server.stage.cues import Expression, Face, Look, Profile, Say, Tone
from village_server.stage.steps import Item
from village_server.story.content.scenes import Line
from village_server.story.lines import Dealer, lines_of
from village_server.story.terms import time_of_day

SECONDS_TO_NOTICE, SECONDS_TO_FOLLOW, SECONDS_A_LETTER = 3.0, 1.8, 0.055
BAD_NEWS: tuple[Tone, ...] = ("trouble", "unknown")
STAND_INS = {"work": "job_started", "good": "job_finished", "trouble": "needs_you"}
FACES: dict[Tone, Expression] = {
    "work": "neutral",
    "good": "happy",
    "trouble": "sad",
    "unknown": "sad",
    "chat": "neutral",
}


def profiles() -> list[Profile]:
    return [
        Profile(
            look=look,
            name=character.name,
            about=character.about,
            tapped_working=lines_of(look).suited("tapped_working", {}),
            tapped_idle=lines_of(look).suited("tapped_idle", {}),
            tapped_asleep=lines_of(look).suited("tapped_asleep", {}),
            opinions=lines_of(look).suited("opinion", {}),
        )
        for look, character in the_cast().cast.items()
    ]


def _gravity(item: Item) -> tuple[bool, bool, bool]:
    return item.tone in BAD_NEWS, item.tone == "trouble", item.occasion == "service_down"


class Voices:
    def __init__(self, book: Book, seed: int) -> None:
        self._book = book
        self._subjects: dict[str, str] = {}  # What each last spoke of.
        self._dealer = Dealer(random.Random(f"{seed} voices"))

    def forget(self, actor: str) -> None:
        self._subjects.pop(actor, None)

    def say(self, look: Look, items: list[Item], now: Now) -> None:
        """Tell the gravest of one actor's items, and count the rest."""
        items = [item for item in items if item.tone != "chat"] or items[:1]
        item = max(reversed(items), key=_gravity)
        speaking = self._book.playing(item.actor, "speech", now.stage)
        telling_bad_news = isinstance(speaking, Say) and speaking.tone in BAD_NEWS
        # Bad news is not talked over, unless it has just stopped being true.
        overtaken = self._subjects.get(item.actor) == item.subject
        if telling_bad_news and item.tone not in BAD_NEWS and not overtaken:
            return
        if not item.fact and isinstance(speaking, Say) and speaking.fact:
            return
        self._subjects[item.actor] = item.subject
        fact = item.fact if len(items) == 1 else f"{item.fact} And {len(items) - 1} more."
        # The crier has no lines of her own for the news of those she speaks for.
        occasion = item.occasion if item.occasion in lines_of(look).root else STAND_INS[item.tone]
        remark = self._dealer.deal(look, occasion, {"time": time_of_day(now.hour)})
        seconds = SECONDS_TO_NOTICE + SECONDS_A_LETTER * len(fact + remark)
        words = {"fact": fact, "remark": remark, "tone": item.tone}
        self._speak(item.actor, look, words, FACES[item.tone], now.stage, seconds)

    def recite(self, line: Line, tone: Tone, now: float) -> float:
        """Say a line of a conversation. Gives the time at which it ends."""
        seconds = SECONDS_TO_FOLLOW + SECONDS_A_LETTER * len(line.text)
        words = {"fact": "", "remark": line.text, "tone": tone}
        return self._speak(line.speaker, line.speaker, words, line.face, now, seconds)

    def _speak(
        self,
        actor: str,
        look: Look,
        words: dict[str, str],
        face: Expression,
        now: float,
        seconds: float,
    ) -> float:
        times = {"start": now, "end": round(now + seconds, 3)}
        home = the_cast().cast[look].home
        self._book.issue(Say, actor, now, look=look, home=home, **words, **times)
        self._book.issue(Face, actor, now, expression=face, **times)
        return times["end"]
