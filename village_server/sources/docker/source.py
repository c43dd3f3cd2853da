"""The Docker source: subscribe, list, follow the events, and start again when the stream ends."""

import asyncio
import logging
import threading
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from queue import Empty, SimpleQueue
from typing import Literal

from village_server.errors import LimitError
from village_server.signals.kinds import Signal, SourceHealth
from village_server.sources.base import Outlet, UnreadableError
from village_server.sources.docker.engine import Engine
from village_server.sources.docker.readings import Event, Row
from village_server.sources.docker.tracker import Tracker
from village_server.sources.docker.traffic import Meter, pause_between
from village_server.vocabulary import RUNNING, Fault, SourceKind

log = logging.getLogger(__name__)

LIST_EVERY = 20.0  # While watched. It finds a frozen engine, and any event that was lost.
FIRST_RETRY, LONGEST_RETRY = 0.25, 5.0
# Podman says `stop` only after `die`, so a death is held until it can be told from a crash.
PODMAN_GRACE = 0.5
CATCH_UP = (0.002, 0.004, 0.008, 0.015, 0.03, 0.06, 0.12, 0.25)
# One list this long after the last event mends anything that the engine told out of order.
CONFIRM_AFTER = 3.0

Errand = Event | UnreadableError | Literal["list", "ping", "closed"]


class DockerSource:
    kind: SourceKind = "docker"

    def __init__(self, name: str, url: str) -> None:
        self.name, self._url = name, url
        self._fault: Fault | None = "connecting"

    def check(self) -> str:
        with Engine(self._url) as engine:
            version = engine.negotiate()
            engine.subscribe()
            count = len(engine.rows())
        return f"{'Podman' if engine.is_podman else 'Docker'} API {version}, containers: {count}"

    async def run(self, outlet: Outlet) -> None:
        self._fault = "connecting"
        tracker = Tracker(self.name, outlet.containers(self.name, removed_too=True))
        # A thread of its own, so that a host that hangs holds up no other.
        worker = ThreadPoolExecutor(1, f"docker-{self.name}")
        delay = FIRST_RETRY
        while True:
            began = time.monotonic()
            try:
                await self._follow(tracker, outlet, worker)
            except UnreadableError as error:
                self._report([], error.fault, outlet)
            except LimitError:
                tracker.retell()
                self._report([], "too_many", outlet)
            # A proxy cuts a quiet stream now and then, and that is mended at once.
            if time.monotonic() - began > LONGEST_RETRY and self._fault is None:
                delay = FIRST_RETRY
            else:
                await asyncio.sleep(delay)
                delay = min(delay * 2, LONGEST_RETRY)

    async def _follow(self, tracker: Tracker, outlet: Outlet, worker: ThreadPoolExecutor) -> None:
        in_worker = partial(asyncio.get_running_loop().run_in_executor, worker)
        errands: SimpleQueue[Errand] = SimpleQueue()
        engine = Engine(self._url)
        polls: list[asyncio.Task[None]] = []
        try:
            await in_worker(engine.negotiate)
            # Subscribing first leaves no gap in which a change is in neither list nor stream.
            events = await in_worker(engine.subscribe)
            errands.put("list")
            threading.Thread(target=_pump, args=(events, errands), daemon=True).start()
            polls.append(asyncio.create_task(_list_while_watched(outlet, errands)))
            polls.append(asyncio.create_task(_ping_for_pushes(outlet, errands)))
            polls.append(asyncio.create_task(self._meter_while_watched(engine, outlet)))
            errand: Errand = "list"
            patience = None
            while errand != "closed":
                errand, news = await in_worker(_work_through, errands, engine, tracker, patience)
                self._report(news, None, outlet)
                if errand != "ping":
                    patience = CONFIRM_AFTER if isinstance(errand, Event) else None
        finally:
            for poll in polls:
                poll.cancel()
            errands.put("closed")
            engine.close()

    async def _meter_while_watched(self, engine: Engine, outlet: Outlet) -> None:
        meter = Meter()
        while True:
            if not outlet.watched.is_set():
                meter = Meter()  # An average over the hours away is not the traffic now.
                await outlet.watched.wait()
            running = [seen for seen in outlet.containers(self.name) if seen.state in RUNNING]
            meter.keep_only(running)
            if not running:
                await asyncio.sleep(pause_between(0))
            for container in running:
                if not outlet.watched.is_set():
                    break
                try:
                    stats = await asyncio.to_thread(engine.counters, container.instance)
                    outlet.record(meter.read(container, stats, time.monotonic()))
                except UnreadableError as error:
                    if error.fault == "forbidden":
                        return  # The proxy does not admit stats, so the wires stay dark.
                await asyncio.sleep(pause_between(len(running)))

    def _report(self, news: Sequence[Signal], fault: Fault | None, outlet: Outlet) -> None:
        if fault == self._fault:
            outlet.record(news)
            return
        outlet.record([*news, SourceHealth(source=self.kind, name=self.name, fault=fault)])
        self._fault = fault
        log.info("Docker host %s: %s", self.name, (fault or "connected").replace("_", " "))


def _pump(events: Iterator[Event], errands: SimpleQueue[Errand]) -> None:
    try:
        for event in events:
            errands.put(event)
    except UnreadableError as error:
        errands.put(error)
    finally:
        errands.put("closed")


async def _list_while_watched(outlet: Outlet, errands: SimpleQueue[Errand]) -> None:
    while True:
        await asyncio.sleep(LIST_EVERY)
        await outlet.watched.wait()
        errands.put("list")


async def _ping_for_pushes(outlet: Outlet, errands: SimpleQueue[Errand]) -> None:
    """A frozen engine keeps its stream open, and says nothing."""
    while outlet.check_every is not None:
        await asyncio.sleep(outlet.check_every)
        if not outlet.watched.is_set():
            errands.put("ping")


def _work_through(
    errands: SimpleQueue[Errand], engine: Engine, tracker: Tracker, patience: float | None
) -> tuple[Errand, list[Signal]]:
    """Do the next errand, or list if none comes in time. Gives the errand and the news."""
    try:
        errand = errands.get(timeout=patience)
    except Empty:
        errand = "list"
    _do(errand, engine, tracker)
    if engine.is_podman and _is_event(errand, "die"):
        time.sleep(PODMAN_GRACE)
        # A restart is told before its start, or a loop would look like one long run.
        while errand != "closed" and not _is_event(errand, "restart") and not errands.empty():
            errand = errands.get()
            _do(errand, engine, tracker)
    return errand, tracker.news()


def _is_event(errand: Errand, verb: str) -> bool:
    return isinstance(errand, Event) and errand.verb == verb


def _do(errand: Errand, engine: Engine, tracker: Tracker) -> None:
    if isinstance(errand, UnreadableError):
        raise errand
    if isinstance(errand, Event):
        tracker.take_event(errand, time.time(), partial(_row_after, errand, engine))
    elif errand == "list":
        tracker.take_list(engine.rows(), time.time())
    elif errand == "ping":
        engine.negotiate()


def _row_after(event: Event, engine: Engine, container_id: str) -> Row | None:
    """The container as listed once the list has caught up with an event."""
    for pause in CATCH_UP:
        row = next((row for row in engine.rows(container_id) if row.id == container_id), None)
        # Docker tells of a death before its list does. If it stays up, it has been restarted.
        if row is None or event.verb != "die" or row.state not in RUNNING:
            break
        time.sleep(pause)
    return row
