"""The queue for the language model: one request at a time, and nothing ever waits for it."""

import asyncio
import hashlib
import json
from collections import deque
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from village_server.clock import Clock
from village_server.story.model.refusals import RefusedError, Step
from village_server.story.shelf import Shelf
from village_server.world.telling.carrying_on import carrying_on
from village_server.world.telling.muse_health import Check, MuseHealth, Usage

if TYPE_CHECKING:
    from village_server.story.model.prompts import Prompt

Reply = TypeVar("Reply")
Ask = Callable[["Prompt"], Awaitable[str]]

CACHED_REPLIES = 200
# Seconds for which the model is left alone after so many failures in a row to get any answer.
BACK_OFF = (0, 30, 120, 600, 1_800)
UNANSWERED: tuple[Step, ...] = ("connect", "find_model", "answer")


@dataclass(eq=False)
class Request(Generic[Reply]):
    prompt: "Prompt"
    read: Callable[[str], Reply]  # Raises `RefusedError` for a reply that will not do.
    keep: Callable[[Reply], None] | None = (
        None  # A dream's. Whoever asks for talk looks at `reply`.
    )
    is_a_check: bool = False  # The owner's own, which is made even while backing off.
    reply: Reply | None = None
    refusal: str | None = None  # Why there is none.
    ended: asyncio.Event = field(default_factory=asyncio.Event)
    task: asyncio.Task[None] | None = None

    @property
    def is_done(self) -> bool:
        return self.ended.is_set()

    def withdraw(self) -> None:
        """Hanging up makes Ollama stop, so a late reply costs no more of its time."""
        self.ended.set()
        if self.task is not None:
            self.task.cancel()


class Muse:
    def __init__(self, ask: Ask, model: str, daily_calls: int, shelf: Shelf, clock: Clock) -> None:
        self._ask, self._model, self._daily_calls = ask, model, daily_calls
        self._shelf, self._clock = shelf, clock
        saved = (Usage.model_validate_json(value or "") for _, _, value in shelf.load("model"))
        self._usage = next(saved, Usage())
        self._queue: deque[Request[Any]] = deque()
        self._current: Request[Any] | None = None
        self._stirred = asyncio.Event()
        self._failures, self._rests_until = 0, 0.0
        self.last_asked: tuple[float, Prompt] | None = None  # For the owner to read. Never saved.

    def converse(self, prompt: "Prompt", read: Callable[[str], Reply]) -> Request[Reply]:
        request = Request(prompt, read)
        self._queue.appendleft(request)  # Somebody is watching.
        self._stirred.set()
        return request

    def dream(self, request: Request[Reply]) -> None:
        if request.is_a_check:
            self._queue.appendleft(request)
        else:
            self._queue.append(request)
        self._stirred.set()

    def health(self) -> MuseHealth:
        now = self._clock.now()
        waiting = filter(None, (self._current, *self._queue))
        return MuseHealth(
            model=self._model,
            daily_calls=self._daily_calls,
            usage=self._today(),
            is_checking=any(request.is_a_check for request in waiting),
            rests_for=max(0.0, self._rests_until - now.stage),
        )

    async def run(self) -> None:
        while True:
            await self._stirred.wait()
            self._stirred.clear()
            await self.drain()

    async def drain(self) -> None:
        while self._queue:
            self._current = request = self._queue.popleft()
            if not request.is_done:
                # A task of its own, so that withdrawing it does not end the queue's.
                request.task = asyncio.create_task(self._answer(request))
                try:
                    await asyncio.wait([request.task])
                finally:
                    request.withdraw()
            self._current = None

    async def _answer(self, request: Request[Reply]) -> None:
        is_resting = self._clock.now().stage < self._rests_until
        if is_resting and not request.is_a_check:
            return
        failure = None
        try:
            request.reply = await self._reply_to(request)
        except RefusedError as error:
            failure, request.refusal = error, error.reason
        except asyncio.CancelledError:
            self._note(request, RefusedError("answer", "The reply did not come in time."))
            raise
        self._note(request, failure)
        if request.keep is not None and request.reply is not None:
            request.keep(request.reply)

    async def _reply_to(self, request: Request[Reply]) -> Reply:
        key = hashlib.sha256(json.dumps([self._model, request.prompt]).encode()).hexdigest()
        # A dream is also a check, which an old answer would pass for a dead model.
        may_be_cached = request.keep is None
        if may_be_cached and (cached := self._cached(key)) is not None:
            return request.read(cached)
        usage = self._today()
        if usage.calls >= self._daily_calls:
            raise RefusedError("daily_cap", f"Today's {self._daily_calls} calls have been made.")
        self._count(calls=usage.calls + 1)
        self.last_asked = self._clock.now().wall, request.prompt
        text = await self._ask(request.prompt)
        reply = request.read(text)
        self._count(passed=self._today().passed + 1)
        if may_be_cached:
            self._save("replies", _slot(key), json.dumps([key, text]))
        return reply

    def _cached(self, key: str) -> str | None:
        held = (json.loads(value or "") for _, _, value in self._shelf.load("replies"))
        return next((text for saved, text in held if saved == key), None)

    def _note(self, request: Request[Any], failure: RefusedError | None) -> None:
        now = self._clock.now()
        is_unanswered = failure is not None and failure.step in UNANSWERED
        self._failures = min(self._failures + 1, len(BACK_OFF) - 1) if is_unanswered else 0
        self._rests_until = now.stage + BACK_OFF[self._failures]
        step, reason = (failure.step, failure.reason) if failure else (None, None)
        check = Check(at=now.wall, failed=step, reason=reason)
        if request.keep is not None:
            self._count(dream=check)
        if failure is not None:
            self._count(last_failure=check)

    def _today(self) -> Usage:
        day = self._clock.now().local // 86_400
        if day != self._usage.day:
            self._usage = self._usage.model_copy(update={"day": day, "calls": 0, "passed": 0})
        return self._usage

    def _count(self, **fields: Any) -> None:
        self._usage = self._today().model_copy(update=fields)
        self._save("model", "usage", self._usage.model_dump_json())

    def _save(self, table: str, key: str, value: str) -> None:
        with carrying_on():
            self._shelf.save([(table, key, value.encode())])


def _slot(key: str) -> str:
    """A new reply takes an old one's place, so the cache never grows."""
    return str(int(key, 16) % CACHED_REPLIES)
