"""A whole season told at once, with made-up news of work."""

import random
from collections.abc import AsyncIterator
from functools import partial
from typing import NamedTuple, get_args

from village_server.clock import ScriptedClock
from village_server.story.model.prompts import for_conversation
from village_server.story.model.replies import Draft, read_conversation
from village_server.story.script import Script
from village_server.story.state import Conversation
from village_server.story.terms import Phrase
from village_server.story.views import StorySoFar
from village_server.world.telling.storyteller import Storyteller

FIRST_MIDNIGHT = 1_809_129_600.0  # Of 1 May 2027.
NEWS_CHANCE = 0.008  # For each phrase, each hour.


class Day(NamedTuple):
    conversations: list[Conversation]
    at_its_end: StorySoFar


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
        for _ in range(days):
            held = []
            for _ in range(24):
                for phrase in get_args(Phrase):
                    if rng.random() < news:
                        teller.hear(phrase, clock.now())
                clock.stage += 3_600
                for script in story.meetings(clock.now()):
                    held.append(story.commit(script, await _draft(teller, script)))
                teller.advance(clock.now())
                if teller.muse is not None:
                    await teller.muse.drain()
            yield Day(list(filter(None, held)), teller.so_far(clock.now()))
