"""A whole season told at once, with made-up news of work."""

import random
from collections.abc import AsyncIterator, Iterable
from functools import partial
from typing import NamedTuple, get_args

from village_server.clock import ScriptedClock
from village_server.story.model.prompts import for_conversation
from village_server.story.model.replies import Draft, read_conversation
from village_server.story.recorded import CONVERSATIONS, DAYS, RecordedDay, RecordedTalk
from village_server.story.script import Script
from village_server.story.state import Conversation
from village_server.story.terms import NIGHT_HOUR, SPEAKERS, Phrase, Speaker
from village_server.story.views import AboutMe, StorySoFar, about_me
from village_server.world.telling.storyteller import Storyteller

FIRST_MIDNIGHT = 1_809_129_600.0  # Of 1 May 2027.
NEWS_CHANCE = 0.008  # For each phrase, each hour.


class Day(NamedTuple):
    conversations: list[Conversation]
    at_its_end: StorySoFar
    waking: list[AboutMe]
    talks: list[RecordedTalk]


async def _draft(teller: Storyteller, script: Script) -> Draft | None:
    if teller.muse is None:
        return None
    prompt = for_conversation(script)
    request = teller.muse.converse(prompt, partial(read_conversation, script, prompt))
    await teller.muse.drain()
    return request.reply


async def tell_days(
    teller: Storyteller, clock: ScriptedClock, days: int, seed: int, news: float = NEWS_CHANCE
) -> AsyncIterator[Day]:
    rng = random.Random(f"{seed} news")
    with teller.story(clock.now()) as story:

        def about(speakers: Iterable[Speaker]) -> list[AboutMe]:
            hour = story.hour_at(clock.now())
            return [about_me(story.state, story.library, who, hour) for who in speakers]

        for _ in range(days):
            held, talks, waking = [], [], []
            for hour in range(1, 25):
                for phrase in get_args(Phrase):
                    if rng.random() < news:
                        teller.hear(phrase, clock.now())
                clock.stage += 3_600
                for script in story.meetings(clock.now()):
                    if conversation := story.commit(script, await _draft(teller, script)):
                        held.append(conversation)
                        talks.append(RecordedTalk.of(conversation, about(script.speakers)))
                teller.advance(clock.now())
                if teller.muse is not None:
                    await teller.muse.drain()
                if hour == NIGHT_HOUR:
                    waking = about(SPEAKERS)
            yield Day(held, teller.so_far(clock.now()), waking, talks)


def lines_for(day: Day) -> dict[str, str]:
    """What a day adds to each of a season's files."""
    story = day.at_its_end
    minds = RecordedDay(day=story.day - 1, waking=day.waking, residents=story.residents)
    return {
        CONVERSATIONS: "".join(f"{talk.model_dump_json()}\n" for talk in day.talks),
        DAYS: f"{minds.model_dump_json()}\n",
    }
