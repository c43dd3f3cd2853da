"""The stage: decides what each actor should be doing, from the facts, a seed and the clock."""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import get_args

from village_server.clock import Now
from village_server.facts.views import Change, JobView, SourceView, State
from village_server.sky.place import Place
from village_server.stage.bodies import Bodies, Body
from village_server.stage.book import Book
from village_server.stage.cast import Character, the_cast, turn_of
from village_server.stage.cues import Activity, Badge, Look
from village_server.stage.duties import ROBOT_PREFIX, Duty, actor_for, duty_among
from village_server.stage.layout import Spot
from village_server.stage.lighting import Lighting
from village_server.stage.news import Item, Newsdesk, job_news
from village_server.stage.routes import island_routes
from village_server.stage.spots import Spots
from village_server.stage.voices import Voices
from village_server.vocabulary import Resident

MOST_ROBOTS = 12  # With the residents, this leaves room for the rest of `limits.ACTORS`.
RETRY = 0.8
PLANS_AT_ONCE = 1  # Planning takes milliseconds, and the stream must get a turn in between.

# Where to go and what to do there. No activity means leaving the stage.
Intent = tuple[Spot, Activity | None]


@dataclass(slots=True)
class Actor:
    body: Body
    character: Character
    think_at: float
    intent: Intent | None = None  # None until it is on stage.
    arrives: float = 0.0
    unsaid: list[Item] = field(default_factory=list)

    @property
    def is_robot(self) -> bool:
        return self.body.look == "worker"


class Stage:
    def __init__(self, state: State, seed: int, now: Now, place: Place | None = None) -> None:
        """Open anywhere in time, with everyone in the middle of what they are doing."""
        routes = island_routes()
        self.book = Book()
        self._seed = seed
        self._bodies = Bodies(routes, self.book)
        self._spots = Spots(routes.layout)
        self._voices = Voices(self.book, seed)
        self._lighting = Lighting(self.book, place, seed, now)
        self._newsdesk = Newsdesk(state)
        self._actors: dict[str, Actor] = {}
        self._jobs = {job.id: job for job in state.jobs}
        self._jobs_of: defaultdict[str, dict[str, JobView]] = defaultdict(dict)
        for job in state.jobs:
            self._jobs_of[actor_for(job)][job.id] = job
        # Robots that are wanted when there is no room, in order of asking.
        self._waiting = dict.fromkeys(id for id in self._jobs_of if id.startswith(ROBOT_PREFIX))
        for resident in get_args(Resident):
            self._add(resident, resident, now)
        self._call_robots(now)
        for actor in self._actors.values():
            self._open_with(actor, now)

    def next_wake(self) -> float:
        """The stage time at which `advance` next has something to do."""
        return min(self._lighting.renew_at, *(actor.think_at for actor in self._actors.values()))

    def notice(self, changes: Iterable[Change], now: Now) -> None:
        """React with speech and badges, which start at once. Walks are left to `advance`."""
        stirred: dict[str, list[Item]] = defaultdict(list)
        for change in changes:
            item = None
            if change.table == "jobs":
                item = self._notice_job(change, stirred)
            elif change.table == "services":
                item = self._newsdesk.of_service(change.id, change.value)
            elif isinstance(change.value, SourceView):
                item = self._newsdesk.of_source(change.value)
            if item is not None:
                stirred[item.actor].append(item)
        self._waiting |= dict.fromkeys(id for id in stirred if id not in self._actors)
        self._call_robots(now)
        for id, items in stirred.items():
            if actor := self._actors.get(id):
                actor.think_at = now.stage
                actor.unsaid = items or actor.unsaid
                self._show(actor, self._duty(id, now), now)

    def _notice_job(self, change: Change, stirred: dict[str, list[Item]]) -> Item | None:
        old, new = self._jobs.pop(change.id, None), change.value
        if old is not None:
            owner = actor_for(old)
            del self._jobs_of[owner][old.id]
            if not self._jobs_of[owner]:
                del self._jobs_of[owner]
            stirred.setdefault(owner, [])
        if not isinstance(new, JobView):
            return None
        self._jobs[new.id] = self._jobs_of[actor_for(new)][new.id] = new
        stirred.setdefault(actor_for(new), [])
        return job_news(old, new)

    def advance(self, now: Now) -> None:
        """Plan for those whose time has come. Call again while `next_wake` is not ahead."""
        self._lighting.advance(now)
        due = [actor for actor in self._actors.values() if actor.think_at <= now.stage]
        due.sort(key=lambda actor: actor.think_at)
        plans = 0
        for actor in due:
            plans += self._think(actor, now)
            if plans >= PLANS_AT_ONCE:
                break

    def _add(self, id: str, look: Look, now: Now) -> None:
        character = the_cast().cast[look]
        body = Body(id, look, character.radius, character.speed)
        self._actors[id] = Actor(body, character, think_at=now.stage)

    def _call_robots(self, now: Now) -> None:
        robots = sum(actor.is_robot for actor in self._actors.values())
        while self._waiting and robots < MOST_ROBOTS:
            id = next(iter(self._waiting))
            del self._waiting[id]
            if id not in self._actors and self._duty(id, now):
                self._add(id, "worker", now)
                robots += 1

    def _duty(self, actor: str, now: Now) -> Duty | None:
        return duty_among(self._jobs_of.get(actor, {}).values(), now.wall)

    def _wish(self, actor: Actor, duty: Duty | None, now: Now) -> tuple[Intent | None, float]:
        """What an actor should do, if there is a spot for it, and for how many seconds."""
        id, home = actor.body.id, self._spots.doors[actor.character.home]
        spot: Spot | None
        activity: Activity | None
        if duty is not None:
            spot = self._spots.for_work(id, duty.job.site, actor.is_robot)
            activity = actor.character.work if duty.mark == "working" else "idle"
            seconds = duty.until - now.wall
        elif actor.is_robot:
            spot, activity, seconds = home, None, math.inf
        else:
            pastime, choice, seconds = turn_of(actor.body.look, self._seed, now)
            spot, activity = home, "sleep"
            if pastime is not None:
                spot, activity = self._spots.for_leisure(id, pastime.use, choice), pastime.activity
                if spot is None:
                    spot, activity = home, "idle"
        return (None if spot is None else (spot, activity)), seconds

    def _open_with(self, actor: Actor, now: Now) -> None:
        duty = self._duty(actor.body.id, now)
        intent, _ = self._wish(actor, duty, now)
        if intent is not None and intent[1] is not None:
            self._bodies.place(actor.body, intent[0], intent[1], now.stage)
            self._spots.claim(actor.body.id, intent[0])
            actor.intent = intent
            self._show(actor, duty, now)

    def _think(self, actor: Actor, now: Now) -> bool:
        """Bring an actor into line with its wish. Gives whether that took planning."""
        duty = self._duty(actor.body.id, now)
        has_left = (
            actor.intent is not None and actor.intent[1] is None and now.stage >= actor.arrives
        )
        if has_left or (actor.intent is None and duty is None):
            self._dismiss(actor, now)
            return False
        intent, seconds = self._wish(actor, duty, now)
        plans = intent != actor.intent
        if intent is None or (plans and not self._send(actor, intent, now)):
            self._stop_work(actor, duty, now)
            seconds = RETRY
        elif intent[1] is None:
            seconds = actor.arrives - now.stage
        actor.think_at = round(now.stage + seconds + 0.01, 3)
        self._show(actor, duty, now)
        return plans

    def _send(self, actor: Actor, intent: Intent, now: Now) -> bool:
        spot, activity = intent
        door = self._spots.doors[actor.character.home]
        arrives = self._bodies.send(actor.body, spot, activity, now.stage, door)
        if arrives is not None:
            actor.intent, actor.arrives = intent, arrives
            self._spots.claim(actor.body.id, spot if activity else None)
        return arrives is not None

    def _stop_work(self, actor: Actor, duty: Duty | None, now: Now) -> None:
        """Whoever cannot get away just yet must at least not go on working."""
        is_working = actor.intent is not None and actor.intent[1] == actor.character.work
        if actor.intent and is_working and (duty is None or duty.mark != "working"):
            self._send(actor, (actor.intent[0], "idle"), now)

    def _dismiss(self, actor: Actor, now: Now) -> None:
        self._bodies.remove(actor.body, now.stage)
        del self._actors[actor.body.id]
        self._waiting[actor.body.id] = None  # Its job may have started again as it left.
        self._call_robots(now)

    def _show(self, actor: Actor, duty: Duty | None, now: Now) -> None:
        """Bring the badge up to date and say what there is to say, once the actor is on stage."""
        if actor.intent is None:
            return
        id = actor.body.id
        worn = self.book.playing(id, "prop", now.stage)
        shown = (worn.item, worn.mark, worn.more) if isinstance(worn, Badge) else None
        if duty is None:
            self.book.cut(id, "prop", now.stage)
        elif shown != (duty.job.id, duty.mark, duty.more):
            badge = {
                "table": "jobs",
                "item": duty.job.id,
                "name": duty.job.name,
                "mark": duty.mark,
                "more": duty.more,
            }
            self.book.issue(Badge, id, now.stage, start=now.stage, end=None, **badge)
        if actor.unsaid:
            self._voices.say(actor.body.look, actor.unsaid, now)
            actor.unsaid = []
