"""The conversations of one show: plans each, asks the model, and has the stage perform it."""

import math
import re
from dataclasses import dataclass
from functools import partial

from village_server.clock import Now
from village_server.stage.cues import Tone
from village_server.stage.stage import Stage
from village_server.stage.talk import Words
from village_server.story.content.library import the_library
from village_server.story.model.prompts import for_conversation
from village_server.story.model.replies import Draft, read_conversation
from village_server.story.script import Script
from village_server.story.state import Conversation
from village_server.story.terms import SPEAKERS
from village_server.world.telling.carrying_on import carrying_on
from village_server.world.telling.muse import Request
from village_server.world.telling.storyteller import Storyteller

FIRST_AFTER = 3.0
# Seconds from one to the next. A short visit gets several, and a wall display does not use them up.
PAUSES = (15, 45, 90, 150, 300, 600)
DEMO_PAUSE = 10
HEAD_START = 45.0  # For the model, which also has the time that the speakers take to gather.
LOOK_EVERY = 1.0
THINKS_FOR, LEAST_THOUGHT = 60.0, 20  # Seconds and letters.
SENTENCE_ENDS = re.compile(r"(?<=[.!?])\s+(?=[A-Z])")


@dataclass
class Planned:
    script: Script
    gathers_by: float
    request: Request[Draft] | None


class Chatter:
    def __init__(self, teller: Storyteller, stage: Stage, now: Now, is_demo: bool) -> None:
        self._teller, self._stage, self._now, self._is_demo = teller, stage, now, is_demo
        self._held = 0
        self._planned: Planned | None = None
        self._is_performing = self._wants_bench = False
        self._due = now.stage + FIRST_AFTER

    def next_wake(self) -> float:
        return math.inf if self._is_performing else self._due

    def hurry(self, now: Now) -> None:
        """There is something new to talk about, and whatever was planned may be out of date."""
        self._held, self._due = 0, now.stage
        if not self._is_performing:
            self._drop()

    def ask_for_bench(self) -> None:
        """The camera would like a bench story, as soon as the present conversation is over."""
        self._wants_bench = True

    def thought_of(self, actor: str, is_asleep: bool, now: Now) -> str:
        if actor in SPEAKERS:
            with carrying_on(), self._teller.story(now) as story:
                mind = story.state.minds[actor]
                return thought_in(mind.outlook, mind.dream, is_asleep, now)
        return ""

    def close(self) -> None:
        self._drop()

    def advance(self, now: Now) -> None:
        self._now = now
        if self._is_performing and not self._stage.talk.is_on:
            self._is_performing = False
            self._rest(now)
        if self._wants_bench and not self._is_performing:
            self._wants_bench = False
            self._plan_bench(now)
        if self._is_performing or now.stage < self._due:
            return
        self._planned = planned = self._planned or self._plan(now)
        if planned is None:
            self._rest(now)
        elif planned.request and not planned.request.is_done and now.stage < planned.gathers_by:
            self._due = now.stage + LOOK_EVERY
        elif any(who in planned.script.speakers for who in self._stage.residents.busy()):
            if planned.script.is_overdue:
                self._begin(planned)  # Off stage.
            self._rest(now)
        else:
            script, self._is_performing = planned.script, True
            begin = partial(self._begin, planned)
            self._stage.talk.gather(script.speakers, script.place, begin, now.stage, script.step)

    def _plan(self, now: Now) -> Planned | None:
        script = None
        with carrying_on(), self._teller.story(now) as story:
            story.read_souls()
            story.catch_up(now)
            script = story.plan(now, self._stage.residents.busy())
        return self._ask_model(script, now.stage + HEAD_START) if script else None

    def _plan_bench(self, now: Now) -> None:
        """They gather at once, so the model has only their walk and the camera's travel."""
        script, busy = None, self._stage.residents.busy()
        with carrying_on(), self._teller.story(now) as story:
            story.read_souls()
            story.catch_up(now)
            script = (story.hasten_to_bench if self._is_demo else story.plan_bench)(now, busy)
        if script is not None:
            self._drop()
            self._planned, self._due = self._ask_model(script, now.stage), now.stage

    def _ask_model(self, script: Script, gathers_by: float) -> Planned:
        request = None
        if muse := self._teller.muse:
            prompt = for_conversation(script)
            request = muse.converse(prompt, partial(read_conversation, script, prompt))
        return Planned(script, gathers_by, request)

    def _begin(self, planned: Planned) -> Words:
        """The scene waits for no model. A reply that comes after this is dropped."""
        draft = planned.request.reply if planned.request else None
        self._drop()
        self._held += 1
        with carrying_on(), self._teller.story(self._now) as story:
            if conversation := story.commit(planned.script, draft):
                return words_of(conversation)
        return []

    def _drop(self) -> None:
        if self._planned and self._planned.request:
            self._planned.request.withdraw()
        self._planned = None

    def _rest(self, now: Now) -> None:
        self._drop()
        pause = PAUSES[min(max(self._held - 1, 0), len(PAUSES) - 1)]
        self._due = now.stage + (DEMO_PAUSE if self._is_demo else pause)


def thought_in(outlook: str, dream: str, is_asleep: bool, now: Now) -> str:
    """A sentence of a resident's outlook, or the first of its dream."""
    sentences = SENTENCE_ENDS.split(dream if is_asleep else outlook)
    whole = [each for each in sentences if len(each) > LEAST_THOUGHT] or sentences
    return whole[0 if is_asleep else int(now.stage / THINKS_FOR) % len(whole)]


def words_of(conversation: Conversation) -> Words:
    lines, secrets = conversation.lines, the_library().secrets.values()
    tones: list[Tone] = ["talk"] * len(lines)
    if conversation.step == "reveal":
        telling = (n for n, line in enumerate(lines) if any(s.is_in(line.text) for s in secrets))
        tones[next(telling, len(lines) // 2)] = "reveal"
    return list(zip(lines, tones, strict=True))
