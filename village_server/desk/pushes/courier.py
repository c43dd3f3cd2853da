"""Sends what the outbox owes, beats the heartbeat, and knows how each last went."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable
from contextlib import suppress

from village_server.desk.desk import RETRY_AFTER, Desk
from village_server.desk.pushes.calls import call
from village_server.desk.pushes.outbox import Outbox, Push
from village_server.errors import VillageError
from village_server.model import Model

log = logging.getLogger(__name__)

HEARTBEAT_EVERY = 60.0
TEST = Push("Hear ye!", "Pushes from the Village reach you here.", "needs-you")


class Attempt(Model):
    at: float
    problem: str | None


class PushStatus(Model):
    is_set_up: bool
    has_links: bool
    waiting: int
    next_try: float | None
    last_push: Attempt | None
    last_heartbeat: Attempt | None


class Courier:
    def __init__(self, desk: Desk, shown: Callable[[str], str]) -> None:
        """`shown` puts the owner's aliases into a title, and takes hidden names out."""
        self._desk, self._shown = desk, shown
        self._stirred = asyncio.Event()
        self._outbox: Outbox | None = None
        self.retune()

    def retune(self) -> None:
        """Take up the desk's settings. `deliver` and `beat` must then be started afresh."""
        if self._outbox is not None:
            self._outbox.close()
        desk, self._settings = self._desk, self._desk.settings
        self._outbox = Outbox(desk, self._stirred.set) if self._settings.ntfy else None
        self._last: dict[str, Attempt] = {}

    def status(self) -> PushStatus:
        waiting = len(self._outbox.owed()) if self._outbox else 0
        return PushStatus(
            is_set_up=self._outbox is not None,
            has_links=self._settings.public_url is not None,
            waiting=waiting,
            next_try=self._outbox.due_at() if self._outbox and waiting else None,
            last_push=self._last.get("Pushes"),
            last_heartbeat=self._last.get("Heartbeat"),
        )

    async def send_test(self) -> None:
        if self._outbox is None:
            raise VillageError("Pushes are not set up. Give a topic in Settings.")
        if await self._send(TEST) is None:
            self._outbox.retry_now()
            self._stirred.set()

    async def deliver(self) -> None:
        while outbox := self._outbox:
            self._stirred.clear()
            try:
                pause = await self._deliver_one(outbox)
            except sqlite3.Error as error:
                log.error("Pushes: the database cannot be used: %s", error)
                pause = RETRY_AFTER
            with suppress(TimeoutError):
                await asyncio.wait_for(self._stirred.wait(), pause)

    async def _deliver_one(self, outbox: Outbox) -> float | None:
        """Gives the seconds until there may be another."""
        due, now = outbox.due_at(), self._desk.now()
        if due is None or due > now:
            return None if due is None else due - now
        if push := outbox.next_push():
            if problem := await self._send(push):
                outbox.failed(push, problem)
            else:
                outbox.sent(push)
        return 0.0

    async def beat(self) -> None:
        while url := self._settings.heartbeat:
            self._note("Heartbeat", await call("GET", url))
            await asyncio.sleep(HEARTBEAT_EVERY)

    async def _send(self, push: Push) -> str | None:
        settings = self._settings
        # As JSON, to the server's root: a title in a header could be only ASCII.
        server, _, topic = (settings.ntfy or "").rpartition("/")
        title = self._shown(push.title)
        body = {"topic": topic, "title": title, "message": push.message}
        if settings.public_url:
            body["click"] = f"{settings.public_url.removesuffix('/')}/#{push.fragment}"
        headers = {"Authorization": f"Bearer {settings.ntfy_token}"} if settings.ntfy_token else {}
        problem = await call("POST", f"{server}/", json=body, headers=headers)
        self._note("Pushes", problem)
        return problem

    def _note(self, what: str, problem: str | None) -> None:
        before = self._last.get(what)
        if problem != (before.problem if before else None):
            log.info("%s: %s", what, problem or "working again.")
        self._last[what] = Attempt(at=self._desk.now(), problem=problem)
